% The farmer, the wolf, the goat and the cabbage.
other(west, east).
other(east, west).

move(s(F, W, G, C), alone, s(T, W, G, C)) :- other(F, T).
move(s(F, F, G, C), wolf, s(T, T, G, C)) :- other(F, T).
move(s(F, W, F, C), goat, s(T, W, T, C)) :- other(F, T).
move(s(F, W, G, F), cabbage, s(T, W, G, T)) :- other(F, T).

unsafe(s(F, X, X, _)) :- other(F, X).
unsafe(s(F, _, X, X)) :- other(F, X).

cross(s(east, east, east, east), _, []).
cross(State, Seen, [Move|Moves]) :-
    move(State, Move, Next), \+ unsafe(Next), \+ member(Next, Seen),
    cross(Next, [Next|Seen], Moves).

plan(Moves) :- Start = s(west, west, west, west), cross(Start, [Start], Moves).

%% ?- plan(Moves).
