% A magic square
%
% Question: Can 1 to 16 add up alike in every direction?
%
% Every row, every column and both diagonals must have the same total. One `sum` constraint for
% each line says so, and the same clauses serve for a square of any size.
%
% Try:
% - `magic(3, Rows)` has eight answers: one square, turned and mirrored.
% - `magic(2, Rows)` has none.
%
% Goal: magic(4, Rows)
% Tags: constraints, puzzle, grid
% Also: CLP(FD), CSP, finite domains

:- use_module(library(clpfd)).

magic(Size, Rows) :-
    length(Rows, Size),
    maplist(same_length(Rows), Rows),
    append(Rows, Cells),
    Last is Size * Size,
    Cells ins 1..Last,
    all_different(Cells),
    transpose(Rows, Columns),
    reverse(Rows, Flipped),
    diagonal(Rows, 1, Falling),
    diagonal(Flipped, 1, Rising),
    Total is Size * (Last + 1) // 2,
    maplist(adds_up_to(Total), [Falling, Rising|Rows]),
    maplist(adds_up_to(Total), Columns),
    labeling([ff], Cells).

adds_up_to(Total, Line) :- sum(Line, #=, Total).

diagonal([], _, []).
diagonal([Row|Rows], Place, [Cell|Cells]) :-
    nth1(Place, Row, Cell),
    Next is Place + 1,
    diagonal(Rows, Next, Cells).

?- once(magic(4, Rows)).
