% Three fractions of distinct digits that add up to 1: products of variables.

:- use_module(library(clpfd)).

run(All) :- findall(Ds, fractions(Ds), All).
fractions(Ds) :-
    Ds = [A,B,C,D,E,F,G,H,I], Ds ins 1..9, all_different(Ds),
    X #= 10*B + C, Y #= 10*E + F, Z #= 10*H + I,
    A*Y*Z + D*X*Z + G*X*Y #= X*Y*Z, A*Y #>= D*X, D*Z #>= G*Y,
    label(Ds).
