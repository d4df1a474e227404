% Series whose neighbouring differences are all different.

:- use_module(library(clpfd)).

run(All) :- setof(Xs, series(8, Xs), All).
series(N, Xs) :-
    length(Xs, N), Xs ins 1..N, Xs = [F|Tail], append(Front, [L], Xs), maplist(gap, Front, Tail, Ds),
    M is N - 1, Ds ins 1..M, all_different(Xs), all_different(Ds), F #< L, Ds = [A, B|_], A #< B, labeling([ff], Xs).
gap(X, Y, D) :- D #= abs(X - Y).
