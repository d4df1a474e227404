% Applying the program's `term_expansion` and `goal_expansion`. The loader runs these too.
%
% Hooks is a list for each module, from the nearest, of `hook(Module, Name, Arity)`.

%! expand_goal(?Goal, -Expanded) is assumed
%  Expanded is Goal after `goal_expansion/2` has been applied to it and to the goals in it.
expand_goal(Goal, Expanded) :-
    hooks_here(goal_expansion, Module, Hooks),
    '$expanded_body'(Hooks, Module, []-Goal, _-Result),
    Expanded = Result.

% In a program that has hooks, these take the place of the clauses of expand_term/2.
expand_term_by_hooks(Term, Expanded) :- '$expand_term'(Term, Expanded).

%! '$expand_term'(?Term, -Expanded) is assumed
%  As `expand_term/2`, with the hooks.
'$expand_term'(Term, Expanded) :-
    hooks_here(term_expansion, _, Hooks),
    '$expanded_term'(Hooks, Term, Terms),
    (   is_list(Terms) -> flatten(Terms, Each), maplist(expanded_clause, Each, Result)
    ;   expanded_clause(Terms, Result)
    ),
    Expanded = Result.

expanded_clause(Term, Clause) :-
    (   var(Term) -> Clause = Term
    ;   Term = (_ --> _) -> dcg_translate_rule(Term, Rule), expanded_clause(Rule, Clause)
    ;   Term = (Head :- Body) -> expand_goal(Body, New), Clause = (Head :- New)
    ;   Term = (Head => Body) -> expand_goal(Body, New), Clause = (Head => New)
    ;   Term = (:- Body) -> expand_goal(Body, New), Clause = (:- New)
    ;   Clause = Term
    ).

hooks_here(Name, Module, Hooks) :-
    ( prolog_load_context(module, Module) -> true ; Module = user ),
    list_to_set([Module, user, user_system], Modules),
    findall(Found, ( member(Asked, Modules), findall(Hook, module_hook(Asked, Name, Hook), Found) ), Hooks).

module_hook(Module, Name, hook(Home, Name, Arity)) :-
    member(Arity, [4, 2]),
    functor(Head, Name, Arity),
    '$predicate_property'(Module:Head, implementation_module(Home)),
    ( Home == user -> Module == user ; true ).

hook_result([hook(Module, Name, 2)|_], Term, Result) :- call(Module:Name, Term, Result).
hook_result([hook(Module, Name, 4)|_], Term, Result) :- call(Module:Name, Term, _, Result, _).
hook_result([_|Hooks], Term, Result) :- hook_result(Hooks, Term, Result).

% Each module's hook is applied once to each term that the module before it has left.
'$expanded_term'([], Term, Term).
'$expanded_term'([Hooks|Later], Term, Result) :-
    terms_through(Term, Hooks, Next),
    '$expanded_term'(Later, Next, Result).

terms_through(Term, Hooks, Result) :-
    (   ( var(Term) ; Term == [] ) -> Result = Term
    ;   Term = [First|Rest]
    ->  Result = [New|Others], terms_through(First, Hooks, New), terms_through(Rest, Hooks, Others)
    ;   hook_result(Hooks, Term, New) -> Result = New
    ;   Result = Term
    ).

'$expanded_body'(Modules, Module, Head-Body, Head-Result) :-
    append(Modules, Hooks),
    goal_through(Body, in(Module, Hooks, []), Result).

% A goal is expanded until it stays, and then its parts are. One that an expansion of itself has
% brought back is left, so a hook may wrap a goal.
goal_through(Goal, In, Result) :-
    In = in(Module, Hooks, Outer),
    (   \+ callable(Goal) -> Result = Goal
    ;   Goal = Other:Inner
    ->  (   atom(Other)
        ->  include(hook_applies_in(Other), Hooks, Kept),
            goal_through(Inner, in(Other, Kept, Outer), New), Result = Other:New
        ;   Result = Goal
        )
    ;   \+ is_being_expanded(Outer, Goal), once(hook_result(Hooks, Goal, New)), New \== Goal
    ->  goal_through(New, in(Module, Hooks, [Goal|Outer]), Result)
    ;   parts_through(Goal, In, Result)
    ).

hook_applies_in(Module, hook(Home, _, _)) :- memberchk(Home, [Module, user, user_system]).

is_being_expanded([Outer|Others], Goal) :- ( Outer =@= Goal -> true ; is_being_expanded(Others, Goal) ).

parts_through(Goal, In, Result) :-
    In = in(Module, _, _),
    (   Goal = (Left ; Right), \+ is_if_then(Left)
    ->  goal_through(Left, In, New), goal_through(Right, In, NewRight),
        % The disjunction must not become an if-then-else.
        ( is_if_then(New) -> Result = (New, true ; NewRight) ; Result = (New ; NewRight) )
    ;   joined_goals(Goal, Left, Right, Result, NewLeft, NewRight)
    ->  goal_through(Left, In, NewLeft), goal_through(Right, In, NewRight)
    ;   Goal = (\+ Negated) -> Result = (\+ New), goal_through(Negated, In, New)
    ;   '$predicate_property'(Module:Goal, meta_predicate(Head))
    ->  Goal =.. [Name|Arguments], Head =.. [_|Roles],
        arguments_through(Roles, Arguments, In, New),
        Result =.. [Name|New]
    ;   Result = Goal
    ).

is_if_then(Goal) :- nonvar(Goal), ( Goal = (_ -> _) -> true ; Goal = (_ *-> _) ).

joined_goals((A, B), A, B, (C, D), C, D).
joined_goals((A ; B), A, B, (C ; D), C, D).
joined_goals((A -> B), A, B, (C -> D), C, D).

arguments_through([], [], _, []).
arguments_through([Role|Roles], [Argument|Arguments], In, [New|Others]) :-
    argument_through(Role, Argument, In, New),
    arguments_through(Roles, Arguments, In, Others).

argument_through(Role, Argument, In, Result) :-
    (   \+ callable(Argument) -> Result = Argument
    ;   Role == (^), Argument = Variable^Goal -> Result = Variable^New, argument_through(^, Goal, In, New)
    ;   integer(Role), Argument = Parameters>>Goal, lambda_names(Parameters, Names), length(Names, Role)
    ->  Result = Parameters>>New, goal_through(Goal, In, New)
    ;   ( Role == 0 ; Role == (^) ) -> goal_through(Argument, In, Result)
    ;   integer(Role), Argument \= _:_ -> closure_through(Argument, Role, In, Result)
    ;   Result = Argument
    ).

lambda_names(Parameters, Names) :- ( nonvar(Parameters), Parameters = _/Names -> true ; Names = Parameters ), is_list(Names).

% A closure is expanded as the goal that it will be. If that is no longer a closure, it becomes a lambda.
closure_through(Closure, Count, In, Result) :-
    length(Extra, Count),
    Closure =.. Parts, append(Parts, Extra, Whole), Goal =.. Whole,
    goal_through(Goal, In, New),
    (   New == Goal -> Result = Closure
    ;   term_variables(Extra, Distinct), Distinct == Extra,
        compound(New), New \= _:_, New =.. NewWhole, length(Last, Count), append([Name|Front], Last, NewWhole),
        Last == Extra, \+ ( member(Variable, Extra), sub_var(Variable, Front) )
    ->  Result =.. [Name|Front]
    ;   term_variables(Closure, Free), Result = Free/Extra>>New
    ).

%! compile_aux_clauses(+Clauses) is assumed
%  In a hook: adds the clauses to the program, unexpanded. Raises an error elsewhere.
compile_aux_clauses(Clauses) :- permission_error(compile, 'clauses while running', Clauses).

%! prolog_load_context(?Key, ?Value) is assumed
%  In a hook or a directive: the `module`, `source`, `file`, `directory`, `dialect`, `term` or `variable_names`
%  of what is being loaded. Fails elsewhere.
prolog_load_context(_, _) :- fail.

%! source_location(?File, ?Line) is assumed
%  In a hook or a directive: where the term that is being loaded begins. Fails elsewhere.
source_location(_, _) :- fail.
