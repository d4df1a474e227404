% Implications between pairs, and counting by truth values.

:- use_module(library(clpfd)).

run(Count) :- aggregate_all(count, (length(Xs, 5), Xs ins 0..4, apart(Xs), zeros(Xs, 2), label(Xs)), Count).
apart([]).
apart([X|Xs]) :- maplist(apart(X), Xs), apart(Xs).
apart(X, Y) :- X #\= 0 #/\ Y #\= 0 #==> X #\= Y.
zeros([], 0).
zeros([X|Xs], N) :- X #= 0 #<==> B, N #= M + B, zeros(Xs, M).
