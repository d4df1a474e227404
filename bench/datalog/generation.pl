% The pairs of the same generation in a tree of 1,400 nodes.
:- dynamic parent/2.
:- table same/2.
same(X, Y) :- parent(X, P), parent(Y, P).
same(X, Y) :- parent(X, A), same(A, B), parent(Y, B).
run(N) :-
    forall((between(1, 1399, I), P is (I - 1) // 3), assertz(parent(I, P))),
    aggregate_all(count, same(_, _), N).
