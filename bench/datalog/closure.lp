% The transitive closure of a graph of 800 nodes with three edges each.
edge(I, ((I * I * K + 31 * I + 97 * K) \ 997) \ 800) :- I = 0..799, K = 1..3.
path(X, Y) :- edge(X, Y).
path(X, Y) :- path(X, Z), edge(Z, Y).
run(N) :- N = #count { X, Y : path(X, Y) }.
#show run/1.
