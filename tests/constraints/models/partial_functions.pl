% A relation with a side that has no value is false.

:- use_module(library(clpfd)).

run(All) :- findall([X,Y,A,B,C], truths(X, Y, A, B, C), All).
truths(X, Y, A, B, C) :-
    X in -2..2, Y in -1..1, A #<==> X // Y #= X, B #<==> X mod Y #\= 1, C #<==> (X in -1 \/ 2 #/\ 4 rem X #= 0), label([X,Y,A,B,C]).
