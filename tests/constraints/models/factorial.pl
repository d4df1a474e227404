% One definition, used in every direction.

:- use_module(library(clpfd)).

run([F, N, None, Pairs]) :-
    factorial(30, F), once(factorial(N, 15511210043330985984000000)), findall(K, factorial(K, 100), None),
    findall(A-B, limit(5, factorial(A, B)), Pairs).
factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).
