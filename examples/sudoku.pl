% Sudoku
%
% Question: Which digits complete this grid?
%
% The rules are 27 `all_distinct` constraints: one for each row, column and box. Each removes
% impossible digits from its cells, which wakes the others, and `labeling` guesses only when they
% have nothing more to say. The proof is just about the finished grid.
%
% Try:
% - In the Search tab, step by Moves to watch the constraints fill cells in.
% - Replace a few clues with `_`, run again, and press All answers.
% - Change a clue to a digit that its row already has, and see why there is no answer.
%
% Goal: solved(Rows)
% Tags: constraints, puzzle, grid
% Also: CLP(FD), CSP, finite domains

:- use_module(library(clpfd)).

solved(Rows) :- clues(Rows), sudoku(Rows).

clues([ [_, 7, _, 2, _, 4, _, _, 8],
        [_, 6, _, _, _, 1, 3, _, 2],
        [_, _, _, _, 5, _, 9, 7, _],
        [_, _, _, 9, _, _, 2, 3, 5],
        [_, _, _, _, _, _, _, _, _],
        [7, 3, 4, _, _, 2, _, _, _],
        [_, 5, 6, _, 7, _, _, _, _],
        [4, _, 3, 6, _, _, _, 9, _],
        [9, _, _, 8, _, 3, _, 5, _] ]).

sudoku(Rows) :-
    append(Rows, Cells),
    Cells ins 1..9,
    maplist(all_distinct, Rows),
    transpose(Rows, Columns),
    maplist(all_distinct, Columns),
    bands(Rows),
    labeling([ff], Cells).

% Three rows at a time, then three columns of those at a time.
bands([]).
bands([Top, Middle, Bottom|Rows]) :-
    boxes(Top, Middle, Bottom),
    bands(Rows).

boxes([], [], []).
boxes([A, B, C|Top], [D, E, F|Middle], [G, H, I|Bottom]) :-
    all_distinct([A, B, C, D, E, F, G, H, I]),
    boxes(Top, Middle, Bottom).

?- solved(Rows).
