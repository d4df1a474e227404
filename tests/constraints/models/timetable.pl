% Journeys through a table of connections.

:- use_module(library(clpfd)).

run(All) :- findall(Legs, journey(Legs), All).
journey(Legs) :-
    Legs = [[1,B,_,T1], [B,C,T2,T3], [C,5,T4,_]], T2 #> T1, T4 #> T3,
    tuples_in(Legs, [[1,2,0,2], [1,3,1,2], [2,3,3,4], [2,4,2,5], [3,4,3,6], [3,5,5,7], [4,5,7,9], [4,5,6,8]]),
    append(Legs, Vs), label(Vs).
