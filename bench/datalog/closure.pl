% The transitive closure of a graph of 800 nodes with three edges each.
:- dynamic edge/2.
:- table path/2.
path(X, Y) :- edge(X, Y).
path(X, Y) :- path(X, Z), edge(Z, Y).
run(N) :-
    forall((between(0, 799, I), between(1, 3, K), J is (I * I * K + 31 * I + 97 * K) mod 997 mod 800), assertz(edge(I, J))),
    aggregate_all(count, path(_, _), N).
