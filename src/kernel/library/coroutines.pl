% Goals that wait for variables.
%
% A variable's waiting goals have the form '$wait'(Done, Goal). Answers show Goal until it is woken.

%! '$wait'(?Done, +Goal) is assumed
%  Wakes Goal only the first time, however many variables it waits for.
'$wait'(Done, Goal) :- ( var(Done) -> Done = true, woken(Goal) ; true ).

woken(dif(Left, Right)) :- dif(Left, Right).
woken(freeze(Variable, Goal)) :- freeze(Variable, Goal).
woken(when(Condition, Goal)) :- when(Condition, Goal).
woken(put_attr(Other, Module, Value)) :- call(Module:attr_unify_hook, Value, Other).
woken('$boolean'(Symbols, Diagram, Formulas)) :- '$boolean'(Symbols, Diagram, Formulas).
woken('$dormant'(Constraints)) :- clpfd:post_all(Constraints).

%! dif(?Left, ?Right) is recomputed
%  The terms differ, and will never be made the same.
dif(Left, Right) :- '$await_decision'(Left, Right, dif(Left, Right), State), State \== same.

%! freeze(?Variable, 0:Goal) is assumed
%  Calls Goal as soon as Variable is bound.
freeze(Variable, Goal) :-
    (   nonvar(Variable) -> call(Goal)
    ;   '$suspend'([Variable], freeze(Variable, Goal))
    ).

%! when(+Condition, 0:Goal) is assumed
%  Calls Goal as soon as Condition holds: `nonvar(X)`, `ground(X)`, `?=(X, Y)`, or `,` and `;` of these.
when(Condition, Goal) :-
    await(Condition, when(Condition, Goal), State),
    ( State == open -> true ; call(Goal) ).

% State is `open` if the condition does not hold yet, and then Retry waits.
await(Condition, Retry, State) :-
    (   '$await_values'(Condition, Retry, State) -> true
    ;   nonvar(Condition), Condition = ?=(Left, Right) -> '$await_decision'(Left, Right, Retry, State)
    ;   awaited(Condition, Variables),
        ( Variables == [] -> State = met ; '$suspend'(Variables, Retry), State = open )
    ).

% The condition cannot hold before one of the variables is bound. There are none if it holds now.
awaited(Condition, Variables) :-
    (   var(Condition) -> instantiation_error(Condition)
    ;   Condition = nonvar(Term) -> ( var(Term) -> Variables = [Term] ; Variables = [] )
    ;   Condition = ground(Term)
    ->  ( '$first_variable'(Term, First) -> Variables = [First] ; Variables = [] )
    ;   Condition = ?=(Left, Right)
    ->  ( '$deciding_variables'(Left, Right, Variables) -> true ; Variables = [] )
    ;   Condition = (First, Second)
    ->  awaited(First, Early), awaited(Second, Late), ( Early == [] -> Variables = Late ; Variables = Early )
    ;   Condition = (First ; Second)
    ->  awaited(First, Early), awaited(Second, Late),
        ( ( Early == [] ; Late == [] ) -> Variables = [] ; append(Early, Late, Variables) )
    ;   domain_error(when_condition, Condition)
    ).

%! frozen(?Term, -Goal) is assumed
%  Goal is the conjunction of what waits for the variables of Term, or `true`.
frozen(Term, Goal) :- '$waiting'(Term, Waiting), maplist(stated, Waiting, Goals), conjunction(Goals, Goal).

stated('$wait'(_, Goal), Stated) :- ( Goal = '$boolean'(_, _, Formulas) -> Stated = Formulas ; Stated = Goal ).

conjunction([], true).
conjunction([Goal|Goals], All) :-
    ( Goals == [] -> All = Goal ; All = (Goal, Rest), conjunction(Goals, Rest) ).

%! copy_term(?Term, -Copy, -Goals) is assumed
%  Copy is Term with fresh variables, and Goals would put its constraints on them. A module's `attribute_goals//1`
%  gives those for its attributes.
copy_term(Term, Copy, Goals) :-
    '$pending'(Term, Pending),
    (   member(Goal, Pending), has_own_goals(Goal)
    ->  restated(Term, Pending, Fresh, Lists), append(Lists, All), Copy-Goals = Fresh-All
    ;   copy_term_nat(Term-Pending, Copy-Goals)
    ).

has_own_goals(put_attr(_, Module, _)) :- '$has_attribute_goals'(Module).

% A copy of Term, and a list of goals for each pending one. What the hooks bind or remove lasts until all have run.
restated(Term, Pending, Copy, Lists) :-
    findall(Plain, once(( maplist(own_goals, Pending, Found), copy_term_nat(Term-Found, Plain) )), [Copy-Lists]).

own_goals(Goal, Goals) :-
    (   has_own_goals(Goal)
    ->  Goal = put_attr(Variable, Module, _),
        (   \+ get_attr(Variable, Module, _) -> Goals = []
        ;   call(Module:attribute_goals, Variable, Goals, []), is_list(Goals) -> true
        ;   Goals = [Goal]
        )
    ;   Goals = [Goal]
    ).

%! '$restate_attributes'(?Answer) is assumed
%  The last goal of a question. It has the answer shown with the goals of `attribute_goals//1`.
'$restate_attributes'(Answer) :-
    '$pending'(Answer, Pending),
    '$waiting'(Pending, Waits),
    include(waits_with_own_goals, Waits, Own),
    (   Own == [] -> true
    ;   maplist(arg(2), Own, Attributes),
        term_variables(Answer-Pending, Variables),
        restated(Variables, Attributes, Copies, Lists),
        ( subsumes_term(Copies, Variables) -> Copies = Variables, maplist(restate, Own, Lists) ; true )
    ).

waits_with_own_goals('$wait'(_, Goal)) :- has_own_goals(Goal).

restate(Wait, Goals) :- arg(2, Wait, Attribute), setarg(2, Wait, '$restated'(Goals, Attribute)).

%! copy_term_nat(?Term, -Copy) is clauses
%  Copy is Term with fresh variables that have no constraints.
copy_term_nat(Term, Copy) :- duplicate_term(Term, Copy).

%! attvar(?Term) is assumed
%  Term is a variable that has a constraint, a waiting goal or an attribute.
attvar(Term) :- var(Term), ( '$waiting'(Term, [_|_]) -> true ; fd_var(Term) ).

%! term_attvars(?Term, -Variables) is assumed
%  The variables of Term for which `attvar/1` holds.
term_attvars(Term, Variables) :- term_variables(Term, All), include(attvar, All, Variables).

%! put_attr(-Variable, +Module, ?Value) is assumed
%! get_attr(?Variable, +Module, ?Value) is assumed
%! del_attr(?Variable, +Module) is assumed
%  Sets, gets or removes an attribute, until backtracking. When the variable is bound to Other,
%  `Module:attr_unify_hook(Value, Other)` must hold.
put_attr(Variable, Module, Value) :-
    must_be(var, Variable),
    must_be(atom, Module),
    (   attribute(Variable, Module, _, Attribute) -> setarg(3, Attribute, Value)
    ;   '$suspend'([Variable], put_attr(Variable, Module, Value))
    ).

get_attr(Variable, Module, Value) :- attribute(Variable, Module, _, Attribute), arg(3, Attribute, Value).

del_attr(Variable, Module) :- ( attribute(Variable, Module, Done, _) -> Done = true ; true ).

attribute(Variable, Module, Done, Attribute) :-
    var(Variable),
    '$waiting'(Variable, Waiting),
    once(( member('$wait'(Done, Attribute), Waiting), Attribute = put_attr(_, Module, _) )).
