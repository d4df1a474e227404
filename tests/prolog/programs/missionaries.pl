% Missionaries and cannibals, by iterative deepening.
boat(1, 0). boat(2, 0). boat(0, 1). boat(0, 2). boat(1, 1).

safe(M, C) :- between(0, 3, M), between(0, 3, C), ( M =:= 0 ; M =:= 3 ; M =:= C ), !.

trip(bank(M, C, Side), M1/C1, bank(M2, C2, Back)) :-
    boat(M1, C1), Back is -Side, M2 is M - Side * M1, C2 is C - Side * C1, safe(M2, C2).

trips(bank(0, 0, -1), _, []).
trips(State, Seen, [Trip|Trips]) :-
    trip(State, Trip, Next), maplist(\==(Next), Seen), trips(Next, [State|Seen], Trips).

shortest(Trips) :- length(Trips, _), trips(bank(3, 3, 1), [], Trips), !.

%% ?- shortest(Trips).
