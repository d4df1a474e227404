% Inclusion-based points-to analysis of 200 variables.
:- dynamic address/2, copy/2, load/2, store/2.
:- table points/2.
points(P, O) :- address(P, O).
points(P, O) :- copy(P, Q), points(Q, O).
points(P, O) :- load(P, Q), points(Q, R), points(R, O).
points(R, O) :- store(P, Q), points(P, R), points(Q, O).
state(Name, Left, Right) :- A is Left mod 200, B is Right mod 200, Fact =.. [Name, A, B], assertz(Fact).
run(N) :-
    forall(between(0, 79, I), state(address, (I * I + 3 * I) mod 211, (7 * I * I + I) mod 223)),
    forall(between(0, 159, I), state(copy, (5 * I * I + I) mod 227, (3 * I * I + 11 * I) mod 229)),
    forall(between(0, 39, I), state(load, (11 * I * I + I) mod 233, (I * I + 17 * I) mod 239)),
    forall(between(0, 39, I), state(store, (13 * I * I + I) mod 241, (I * I + 19 * I) mod 251)),
    aggregate_all(count, points(_, _), N).
