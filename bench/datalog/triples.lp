% One relation of triples with compound values: 20,000 things inherit the classes above their own.
triple(kind(I), below, kind(I / 2)) :- I = 1..1999.
triple(thing(I), isa, kind((I * 7) \ 2000)) :- I = 0..19999.
triple(A, below, C) :- triple(A, below, B), triple(B, below, C).
triple(X, isa, B) :- triple(X, isa, A), triple(A, below, B).
run(N) :- N = #count { X, C : triple(X, isa, C) }.
#show run/1.
