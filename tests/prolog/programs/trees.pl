% Binary search trees.
add(X, nil, t(nil, X, nil)).
add(X, t(L, X, R), t(L, X, R)).
add(X, t(L, Y, R), t(M, Y, R)) :- X @< Y, add(X, L, M).
add(X, t(L, Y, R), t(L, Y, M)) :- X @> Y, add(X, R, M).

in_order(nil) --> [].
in_order(t(L, X, R)) --> in_order(L), [X], in_order(R).

depth(nil, 0).
depth(t(L, _, R), D) :- depth(L, A), depth(R, B), D is max(A, B) + 1.

balanced(0, nil).
balanced(N, t(L, x, R)) :-
    N > 0, M is N - 1, between(0, M, A), B is M - A, abs(A - B) =< 1, balanced(A, L), balanced(B, R).

%% ?- foldl(add, [m, c, x, a, e, c], nil, Tree), phrase(in_order(Tree), Items), depth(Tree, Depth).
%% ?- balanced(4, Tree).
