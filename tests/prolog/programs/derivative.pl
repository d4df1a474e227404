% Symbolic differentiation, with simplification.
d(X, X, 1) :- !.
d(C, _, 0) :- atomic(C).
d(U + V, X, A + B) :- d(U, X, A), d(V, X, B).
d(U - V, X, A - B) :- d(U, X, A), d(V, X, B).
d(U * V, X, A * V + U * B) :- d(U, X, A), d(V, X, B).
d(U ^ N, X, N * U ^ M * A) :- integer(N), M is N - 1, d(U, X, A).
d(sin(U), X, cos(U) * A) :- d(U, X, A).
d(cos(U), X, -sin(U) * A) :- d(U, X, A).

simplify(E, S) :-
    E =.. [F|Args], maplist(simplify, Args, Simpler), T =.. [F|Simpler], ( law(T, S) -> true ; S = T ).

law(0 + X, X). law(X + 0, X). law(X - 0, X). law(0 * _, 0). law(_ * 0, 0). law(1 * X, X). law(X * 1, X).
law(X ^ 1, X).
law(E, V) :- E =.. [_, A, B], number(A), number(B), V is E.

derivative(E, S) :- d(E, x, D), simplify(D, S).

%% ?- derivative(3 * x ^ 2 + 2 * x - 7, D).
%% ?- derivative(cos(x * x) * (x - 1) ^ -2, D).
