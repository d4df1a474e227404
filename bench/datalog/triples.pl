% One relation of triples with compound values: 20,000 things inherit the classes above their own.
:- dynamic stated/3.
:- table triple/3.
triple(S, P, O) :- stated(S, P, O).
triple(A, below, C) :- triple(A, below, B), triple(B, below, C).
triple(X, isa, B) :- triple(X, isa, A), triple(A, below, B).
run(N) :-
    forall((between(1, 1999, I), J is I // 2), assertz(stated(kind(I), below, kind(J)))),
    forall((between(0, 19999, I), J is I * 7 mod 2000), assertz(stated(thing(I), isa, kind(J)))),
    aggregate_all(count, triple(_, isa, _), N).
