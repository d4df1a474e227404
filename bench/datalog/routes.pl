% Negation and arithmetic: the costs up to 24 of routes that avoid closed towns, and the pairs with no such route.
:- dynamic town/1, road/3.
:- table closed/1, route/3, linked/2, apart/2.
closed(X) :- town(X), X mod 17 =:= 3.
route(X, Y, C) :- road(X, Y, C), \+ closed(Y).
route(X, Y, C) :- route(X, Z, A), road(Z, Y, B), \+ closed(Y), C is A + B, C =< 24.
linked(X, Ys) :- findall(Y, route(X, Y, _), All), sort(All, Ys).
apart(X, Y) :- town(X), linked(X, Ys), town(Y), X < Y, \+ memberchk(Y, Ys).
run(N) :-
    forall(between(0, 399, I), assertz(town(I))),
    forall((town(I), between(1, 3, K), J is (I * I * K + 13 * I + 7 * K) mod 499 mod 400, C is (I + K * K) mod 5 + 2), assertz(road(I, J, C))),
    aggregate_all(count, apart(_, _), N).
