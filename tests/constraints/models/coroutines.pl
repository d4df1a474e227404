% Constraints together with dif, freeze and unification.

:- use_module(library(clpfd)).

run([A, B, C]) :-
    findall([X,Y], ([X,Y] ins 1..3, dif(X, Y), freeze(X, X mod 2 =:= 1), label([X,Y])), A),
    findall([X,Y,Z], (X in 1..5, Y in 3..8, Z #= X + Y, X = Y, label([Z, X])), B),
    findall([X,Y], ([X,Y] ins 0..5, X #< Y, member([X,Y], [[1,1], [2,4], [4,2], [0,9], [0,_]]), label([Y])), C).
