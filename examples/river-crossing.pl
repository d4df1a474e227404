% The wolf, the goat and the cabbage
%
% Question: How does the farmer get all three across?
%
% The boat holds the farmer and one passenger. Left alone, the wolf eats the goat and the goat eats
% the cabbage. `length` offers longer and longer plans, so the first plan found is a shortest one.
% This is iterative deepening in one line.
%
% Try:
% - `plan(Crossings)` has a second plan of seven crossings, and then longer ones without end.
% - `plan([goat, alone, wolf, alone])` has no answer: see who gets eaten.
%
% Goal: once(plan(Crossings))
% Tags: planning, search, puzzle
% Also: farmer, ferryman, state space, iterative deepening

plan(Crossings) :-
    length(Crossings, _),
    leads(at(near, near, near, near), Crossings,
          at(far, far, far, far)).

leads(State, [], State).
leads(State, [Passenger|Later], End) :-
    cross(Passenger, State, Next),
    nobody_eaten(Next),
    leads(Next, Later, End).

% at(Farmer, Wolf, Goat, Cabbage)
cross(alone, at(A, W, G, C), at(B, W, G, C)) :- facing(A, B).
cross(wolf, at(A, A, G, C), at(B, B, G, C)) :- facing(A, B).
cross(goat, at(A, W, A, C), at(B, W, B, C)) :- facing(A, B).
cross(cabbage, at(A, W, G, A), at(B, W, G, B)) :- facing(A, B).

facing(near, far).
facing(far, near).

% The goat is with the farmer, or else on its own.
nobody_eaten(at(Bank, _, Bank, _)).
nobody_eaten(at(Bank, Bank, Goat, Bank)) :- facing(Bank, Goat).

?- once(plan(Crossings)).
