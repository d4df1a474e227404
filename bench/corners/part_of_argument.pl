% expect: 3600060000
% Facts that are found by a part of a compound, by an item of a list, and by three columns together.

:- dynamic at/2, route/2, cell/4.

run(Sum) :-
    forall(key(I, A, B, C), (assertz(at(point(I, A), I)), assertz(route([home, I|_], A)), assertz(cell(A, B, C, I)))),
    aggregate_all(sum(X + Y), (key(I, A, B, C), at(point(I, _), X), route([home, I, work], _), cell(A, B, C, Y)), Sum).

key(I, A, B, C) :- between(1, 60000, I), A is I mod 40, B is I // 40 mod 40, C is I // 1600.
