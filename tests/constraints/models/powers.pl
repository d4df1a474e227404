% Triples, cubes and exponents.

:- use_module(library(clpfd)).

run([Triples, Cubes, Swapped, Root]) :-
    findall([A,B,C], ([A,B,C] ins 1..30, A #< B, A^2 + B*B #= C^2, label([A,B,C])), Triples),
    findall([A,B], ([A,B] ins 1..sup, A #=< B, A^3 + B^3 #= 1729, label([A,B])), Cubes),
    findall([A,B], (A #> 1, B #> 1, A^B #= 4096, label([A,B])), Swapped),
    Root #> 0, Root^2 #= 10^40.
