% Recursion that zcompare makes deterministic.

:- use_module(library(clpfd)).

run([F, N, Orders]) :- factorial(22, F), once(factorial(N, 720)), findall(X-O, (X in 1..3, zcompare(O, X, 2), indomain(X)), Orders).
factorial(N, F) :- zcompare(Order, N, 0), factorial(Order, N, F).
factorial(=, _, 1).
factorial(>, N, F) :- F #= G * N, M #= N - 1, factorial(M, G).
