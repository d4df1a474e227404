% Put before a program of bench/constraints: the names that it uses, on GNU Prolog's own solver.
% That solver has no matching-based constraint, so all_distinct/1 prunes less here.

:- op(700, xfx, [in, ins]).
:- op(450, xfx, ..).
:- initialization(timed_run).

timed_run :-
    real_time(Start), run(Result), real_time(End),
    Elapsed is End - Start,
    format("~q~n~d~n", [run(Result), Elapsed]).

Variables ins Min..Max :- fd_domain(Variables, Min, Max).
Variable in Range :- [Variable] ins Range.

all_different(Variables) :- fd_all_different(Variables).
all_distinct(Variables) :- all_different(Variables).

sum(Variables, Comparison, Bound) :- added(Variables, 0, Expression), call(Comparison, Expression, Bound).

added([], Expression, Expression).
added([Variable|Variables], Partial, Expression) :- added(Variables, Partial + Variable, Expression).

labeling([min(Objective)], Variables) :- !, fd_minimize(labeling([], Variables), Objective).
labeling(Options, Variables) :- maplist(gnu_option, Options, Translated), fd_labeling(Variables, Translated).

gnu_option(ff, variable_method(first_fail)).
gnu_option(down, value_method(max)).

