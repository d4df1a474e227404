% Negation and arithmetic: the costs up to 24 of routes that avoid closed towns, and the pairs with no such route.
town(0..399).
road(I, ((I * I * K + 13 * I + 7 * K) \ 499) \ 400, (I + K * K) \ 5 + 2) :- town(I), K = 1..3.
closed(X) :- town(X), X \ 17 = 3.
route(X, Y, C) :- road(X, Y, C), not closed(Y).
route(X, Y, C) :- route(X, Z, A), road(Z, Y, B), not closed(Y), C = A + B, C <= 24.
apart(X, Y) :- town(X), town(Y), X < Y, not route(X, Y, _).
run(N) :- N = #count { X, Y : apart(X, Y) }.
#show run/1.
