% Inverse permutations, and ranks read through element/3.

:- use_module(library(clpfd)).

run(All) :- findall(Ws, stable(Ws), All).
stable(Wives) :-
    Men = [[1,2,3,4], [2,1,4,3], [3,4,1,2], [4,3,2,1]], Women = [[4,3,2,1], [3,4,1,2], [2,1,4,3], [1,2,3,4]],
    length(Wives, 4), length(Husbands, 4), numlist(1, 4, Is),
    maplist(inverse(Husbands), Is, Wives), maplist(inverse(Wives), Is, Husbands),
    maplist(element, Wives, Men, His), maplist(element, Husbands, Women, Hers),
    findall(M-W, (member(M, Is), member(W, Is)), Pairs), maplist(content(Men, Women, His, Hers), Pairs), label(Wives).
inverse(List, I, J) :- element(J, List, I).
content(Men, Women, His, Hers, M-W) :-
    nth1(M, Men, Row), nth1(W, Row, A), nth1(W, Women, Column), nth1(M, Column, B),
    nth1(M, His, Now), nth1(W, Hers, Then), A #< Now #==> Then #< B.
