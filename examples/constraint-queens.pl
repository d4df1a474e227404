% Queens by constraints
%
% Question: What if every rule is stated before any choice?
%
% Each queen gets a row of its own and a variable for its column. The constraints go in first, while
% all the columns are unknown. From then on, placing a queen at once takes the squares that it
% attacks away from the others, and `ff` goes on with the queen that has fewest left.
%
% In the proof each constraint is one step, which the checker recomputes on the final numbers.
%
% Try:
% - `queens(5, Columns)` has ten answers.
% - `once(queens(50, Columns))` is far beyond plain backtracking.
% - `queens(8, [1, 5, 8, 6, 3, 7, 4, 2])` has none: see which constraint rejects it.
% - Change `[ff]` to `[]`, and compare the two in the Search tab.
%
% Goal: queens(8, Columns)
% Tags: queens, constraints, puzzle
% Also: n-queens problem, 8 queens, chess, CLP(FD), CSP, finite domains

:- use_module(library(clpfd)).

queens(Size, Columns) :-
    length(Columns, Size),
    Columns ins 1..Size,
    all_distinct(Columns),
    off_diagonals(Columns),
    labeling([ff], Columns).

off_diagonals([]).
off_diagonals([Queen|Below]) :-
    misses(Below, Queen, 1),
    off_diagonals(Below).

% A queen Gap rows down must not also be Gap columns across.
misses([], _, _).
misses([Other|Below], Queen, Gap) :-
    Other #\= Queen + Gap,
    Other #\= Queen - Gap,
    Wider is Gap + 1,
    misses(Below, Queen, Wider).

?- once(queens(8, Columns)).
