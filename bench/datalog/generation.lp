% The pairs of the same generation in a tree of 1,400 nodes.
parent(I, (I - 1) / 3) :- I = 1..1399.
same(X, Y) :- parent(X, P), parent(Y, P).
same(X, Y) :- parent(X, A), same(A, B), parent(Y, B).
run(N) :- N = #count { X, Y : same(X, Y) }.
#show run/1.
