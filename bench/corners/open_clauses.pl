% expect: 8000
% Half the clauses are open in the first argument, and half in the second.

:- dynamic allows/2.

run(Count) :-
    forall(between(1, 4000, I), (assertz(allows(I, _)), assertz(allows(_, I)))),
    aggregate_all(count, (between(1, 4000, I), allows(I, I)), Count).
