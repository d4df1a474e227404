% Bounds on one goal. The machine looks at the global variables '$inference_bound' and '$time_bound'
% every few thousand inferences, and backtracking puts the outer bounds back.

%! call_with_time_limit(+Seconds, 0:Goal) is assumed
%  Calls Goal once. Throws `time_limit_exceeded` if that takes more than Seconds.
call_with_time_limit(Seconds, Goal) :-
    ( Seconds > 0 -> true ; throw(time_limit_exceeded) ),
    statistics(cputime, Now),
    Last is ceiling(min((Now + Seconds) * 1000, 1.0e15)),
    once(within('$time_bound', Last, Goal)).

within(Name, Last, Goal) :-
    bound(Name, Outer),
    Inner is min(Last, Outer),
    b_setval(Name, Inner),
    call(Goal),
    b_setval(Name, Outer).

bound(Name, Last) :- ( nb_current(Name, Last), integer(Last) -> true ; Last is 1 << 58 ).

%! call_with_inference_limit(0:Goal, +Limit, -Result) is assumed
%  Result is `!` for the last solution of Goal, `true` for one that may have others, or
%  `inference_limit_exceeded` once Goal has taken more than Limit inferences in all.
call_with_inference_limit(Goal, Limit, Result) :-
    must_be(nonneg, Limit),
    statistics(inferences, Now),
    Last is Now + Limit,
    catch(counted(Goal, Last, Outcome), inference_limit_exceeded, exceeded(Outcome)),
    Result = Outcome.

% The machine may not have looked since the bound was passed. Its own calls here are allowed for.
counted(Goal, Last, Outcome) :-
    Allowed is Last + 12,
    (   '$level'(Before),
        within('$inference_bound', Allowed, Goal),
        '$level'(After),
        not_past(Allowed),
        ( After =:= Before -> !, Outcome = ! ; Outcome = true )
    ;   not_past(Allowed),
        fail
    ).

not_past(Last) :- statistics(inferences, Now), ( Now > Last -> throw(inference_limit_exceeded) ; true ).

exceeded(inference_limit_exceeded) :- bound('$inference_bound', Outer), not_past(Outer).

%! call_with_depth_limit(0:Goal, +Limit, -Result) is assumed
%  Goal holds with calls nested at most Limit deep, and Result is the deepest that was tried. If the
%  limit was met and there is no other solution, Result is `depth_limit_exceeded`. A call of a tabled
%  predicate counts as one level.
call_with_depth_limit(Goal, Limit, Result) :-
    must_be(integer, Limit),
    functor(Search, search, 2),
    arg(1, Search, Limit),
    nb_setarg(2, Search, 0),
    (   deep(Goal, 1, Search),
        arg(2, Search, Deepest),
        nb_setarg(2, Search, 1),
        Result = Deepest
    ;   arg(2, Search, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

deep(Goal, Depth, Search) :- '$level'(Level), '$control_tree'(Goal, Tree), deep(Tree, Level, Depth, Search).

deep(goal(Goal), _, Depth, Search) :- must_be(callable, Goal), deep_goal(Goal, Depth, Search).
deep(cut, Level, _, _) :- '$cut'(Level).
deep(and(A, B), Level, Depth, Search) :- deep(A, Level, Depth, Search), deep(B, Level, Depth, Search).
deep(or(A, B), Level, Depth, Search) :- ( deep(A, Level, Depth, Search) ; deep(B, Level, Depth, Search) ).
deep(if(If, Then), Level, Depth, Search) :-
    ( deep_condition(If, Depth, Search) -> deep(Then, Level, Depth, Search) ).
deep(if(If, Then, Else), Level, Depth, Search) :-
    ( deep_condition(If, Depth, Search) -> deep(Then, Level, Depth, Search) ; deep(Else, Level, Depth, Search) ).
deep(soft(If, Then), Level, Depth, Search) :- deep_condition(If, Depth, Search), deep(Then, Level, Depth, Search).
deep(soft(If, Then, Else), Level, Depth, Search) :-
    ( deep_condition(If, Depth, Search) *-> deep(Then, Level, Depth, Search) ; deep(Else, Level, Depth, Search) ).

deep_condition(Tree, Depth, Search) :- '$level'(Level), deep(Tree, Level, Depth, Search).

deep_goal(Goal, Depth, Search) :-
    strip_module(Goal, Module, Plain),
    (   nonvar(Plain), Plain = (\+ Inner) -> \+ deep(Module:Inner, Depth, Search)
    ;   compound(Plain), functor(Plain, call, _), Plain =.. [_, Closure|Extra]
    ->  applied(Module:Closure, Extra, Inner), deep(Inner, Depth, Search)
    ;   Search = search(Limit, Deepest),
        ( Depth > Deepest -> nb_setarg(2, Search, Depth) ; true ),
        Depth =< Limit,
        Next is Depth + 1,
        '$goal_form'(Goal, Form),
        deep_form(Form, Next, Search)
    ).

applied(Closure, Extra, Goal) :-
    strip_module(Closure, Module, Plain),
    must_be(callable, Plain),
    Plain =.. Parts, append(Parts, Extra, Longer), Whole =.. Longer,
    ( Module == user -> Goal = Whole ; Goal = Module:Whole ).

deep_form(own(Goal), Depth, Search) :- '$level'(Level), clause(user:Goal, Body), deep_body(Body, Level, Depth, Search).
deep_form(library(Goal), Depth, Search) :-
    '$level'(Level), '$library_clause'(Goal, Body), deep_body(Body, Level, Depth, Search).
deep_form(around(Call, Inner), Depth, Search) :- maplist(bounded:bounded_goal(Depth, Search), Inner), call(Call).

deep_body(Body, Level, Depth, Search) :-
    ( Body == true -> true ; '$control_tree'(Body, Tree), deep(Tree, Level, Depth, Search) ).

bounded_goal(Depth, Search, Bounded-Goal) :-
    (   nonvar(Goal), Goal = Variables^Inner
    ->  Bounded = Variables^Rest, bounded_goal(Depth, Search, Rest-Inner)
    ;   Bounded = bounded:deep(Goal, Depth, Search)
    ).

%! $(0:Goal) is clauses
%  Calls Goal. It is an error if Goal fails, or leaves a choice.
$(Goal) :- ( call(Goal) -> true ; throw(error(determinism_error(Goal, det, fail, guard), _)) ).
