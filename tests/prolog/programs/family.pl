% A family tree.
parent(ada, ben). parent(ada, cleo). parent(ben, dan). parent(ben, eve).
parent(cleo, finn). parent(eve, gus). parent(hal, ben). parent(hal, cleo).
female(ada). female(cleo). female(eve).

mother(M, C) :- parent(M, C), female(M).
sibling(A, B) :- mother(M, A), mother(M, B), A \== B.
cousin(A, B) :- parent(P, A), sibling(P, Q), parent(Q, B).
ancestor(A, D) :- parent(A, D).
ancestor(A, D) :- parent(A, C), ancestor(C, D).

%% ?- sibling(A, B).
%% ?- cousin(finn, C).
%% ?- ancestor(A, gus).
