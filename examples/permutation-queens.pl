% Queens by permutation
%
% Question: What if we only say what a solution is?
%
% A solution is an arrangement of the columns in which no two queens share a diagonal. This program
% says just that: `arrangement` proposes a whole board, and `peaceful` tests it afterwards.
%
% It finds the same boards as the first example, in the same order, but does far more work. A clash
% between the first two queens is noticed only after all the others have been placed.
%
% Try:
% - `queens(4, Board)` is small enough to watch in the Search tab.
% - `queens(6, Board)` has four answers.
% - `queens(5, [1, 3, 5, 4, 2])` has none: see which two queens clash.
%
% Goal: queens(8, Board)
% Tags: queens, generate and test, lists
% Also: n-queens problem, 8 queens, chess, brute force

queens(Size, Board) :-
    numlist(1, Size, Columns),
    arrangement(Columns, Board),
    peaceful(Board).

% The second list has the items of the first, in any order.
arrangement([], []).
arrangement(Items, [First|Rest]) :-
    select(First, Items, Others),
    arrangement(Others, Rest).

% No queen threatens one in a later row.
peaceful([]).
peaceful([Queen|Later]) :-
    spares(Queen, Later, 1),
    peaceful(Later).

spares(_, [], _).
spares(Queen, [Rival|Further], Gap) :-
    abs(Queen - Rival) =\= Gap,
    Wider is Gap + 1,
    spares(Queen, Further, Wider).

?- once(queens(8, Board)).
