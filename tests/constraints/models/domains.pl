% What propagation alone leaves, through the reflection predicates.

:- use_module(library(clpfd)).

run(All) :- findall(D, (narrowed(X), fd_dom(X, D0), fd_inf(X, L), fd_sup(X, H), fd_size(X, S), D = [D0, L, H, S]), All).
narrowed(X) :- X #> 3, X #\= 7.
narrowed(X) :- Y in 1..3 \/ 8..9, X #= Y + 200.
narrowed(X) :- Y in 1..3 \/ 8..9, X + Y #= 10.
narrowed(X) :- abs(X) #= Y, Y in 2..3.
narrowed(X) :- X * X #= 144.
narrowed(X) :- [Y, Z] ins -3..4, X #= Y * Z.
narrowed(X) :- Y in 10..47, X #= Y // 5.
narrowed(X) :- X // 5 #= 3.
narrowed(X) :- X #= _ mod 7.
narrowed(X) :- Y in 1..5, Z in 3..9, X #= max(Y, Z) - min(Y, Z).
narrowed(X) :- element(_, [10, 30, 2000], X).
narrowed(X) :- [Y, Z] ins 1..2, X in 1..4, all_distinct([X, Y, Z]).
narrowed(X) :- #\ X in 3..5.
narrowed(X) :- X in 0..1000, X #\= 500, X #\= 501, Y in 499..502, X = Y.
narrowed(X) :- Y in 0..10, X #= 2 ^ Y.
narrowed(X) :- X #>= 10^30, X #=< 10^30 + 5.
narrowed(X) :- X in 1..9, Y in 1..9, 3 * X + 5 * Y #=< 20.
narrowed(7).
