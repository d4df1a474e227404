% Figures by construction
%
% Question: Why search for a figure that can be built?
%
% In a figure of type (N, K, W), marks take up K rows of an N by N board, and a line through any mark
% holds W of them. Search runs out at small widths, but Hernández and Robert found a recipe.
%
% Composing puts a copy of one figure in each square of another, and multiplies their widths. The
% copied figure must be extended: its width holds even when diagonals wrap around the board. Peeling
% takes away one square from each used line, and lowers the width by one.
%
% `has_type` confirms each result. It shares no clause with the builders.
%
% Try:
% - `figure(20, K, W, Squares)` gives the widths 4, 3, 2 and 1.
% - `figure(100, 64, 6, Squares)` is a figure of width six.
% - `seed(five, N, Squares), is_extended(Squares, N)` holds, and does not for `four`.
%
% Goal: figure(20, 16, 3, Squares)
% Tags: figures, construction, lists
% Also: constant width

% view: figure

figure(N, K, W, Squares) :-
    plan(N, Recipe, Peels),
    build(Recipe, N, Whole),
    peeled(Peels, Whole, Squares),
    has_type(Squares, N, K, W).

% plan(BoardSize, Recipe, how many times it may be peeled)
plan(20, compose(five, four), 3).
plan(100, compose(five, compose(five, four)), 2).

% Squares are Row-Column, counted from 0.
seed(four, 4, [0-1, 0-2, 1-0, 1-3, 2-0, 2-3, 3-1, 3-2]).
seed(five, 5, [0-1, 0-3, 1-0, 1-4, 3-0, 3-4, 4-1, 4-3]).

% The builders

build(Name, N, Squares) :- seed(Name, N, Squares).
build(compose(Inner, Outer), N, Squares) :-
    build(Inner, M, Small),
    build(Outer, L, Large),
    N is M * L,
    maplist(copy_at(M, Small), Large, Copies),
    append(Copies, Unsorted),
    msort(Unsorted, Squares).

copy_at(M, Small, Block, Copy) :-
    maplist(shifted(M, Block), Small, Copy).

shifted(M, Down-Across, Row0-Column0, Row-Column) :-
    Row is Row0 + M * Down,
    Column is Column0 + M * Across.

peeled(_, Squares, Squares).
peeled(Peels, Squares0, Squares) :-
    Peels > 0,
    peel(Squares0, Squares1),
    Fewer is Peels - 1,
    peeled(Fewer, Squares1, Squares).

peel(Squares, Rest) :-
    by_row(Squares, Rows),
    once(transversal(Rows, [], Left)),
    append(Left, Rest).

by_row([], []).
by_row([Square|Squares], [[Square|Same]|Rows]) :-
    rest_of_row(Squares, Square, Same, Later),
    by_row(Later, Rows).

rest_of_row([], _, [], []).
rest_of_row([R-C|Squares], R-_, [R-C|Same], Later) :-
    rest_of_row(Squares, R-C, Same, Later).
rest_of_row([R-C|Squares], Row-_, [], [R-C|Squares]) :- R > Row.

% Takes from each row a square in line with none taken before.
transversal([], _, []).
transversal([Row|Rows], Taken, [Rest|Left]) :-
    select(Square, Row, Rest),
    out_of_line(Taken, Square),
    transversal(Rows, [Square|Taken], Left).

out_of_line([], _).
out_of_line([R-C|Taken], Row-Column) :-
    C =\= Column,
    abs(C - Column) =\= Row - R,
    out_of_line(Taken, Row-Column).

% The type test

has_type(Squares, N, K, W) :-
    sort(Squares, Distinct),
    length(Distinct, Count),
    length(Squares, Count),
    on_board(Squares, N),
    has_width(Squares, W, row),
    has_width(Squares, W, column),
    has_width(Squares, W, rising),
    has_width(Squares, W, falling),
    K is Count // W.

is_extended(Squares, N) :-
    has_type(Squares, N, _, W),
    has_width(Squares, W, wrapped(rising, N)),
    has_width(Squares, W, wrapped(falling, N)).

on_board([], _).
on_board([Row-Column|Squares], N) :-
    min(Row, Column) >= 0,
    max(Row, Column) < N,
    on_board(Squares, N).

has_width(Squares, W, Direction) :-
    lines(Squares, Direction, Lines),
    msort(Lines, [First|Sorted]),
    runs(Sorted, First, 1, W).

lines([], _, []).
lines([Square|Squares], Direction, [Line|Lines]) :-
    line(Direction, Square, Line),
    lines(Squares, Direction, Lines).

line(row, Row-_, Row).
line(column, _-Column, Column).
line(rising, Row-Column, Line) :- Line is Row + Column.
line(falling, Row-Column, Line) :- Line is Row - Column.
line(wrapped(Direction, N), Square, Line) :-
    line(Direction, Square, Straight),
    Line is Straight mod N.

% Each run of equal lines is W long. This one is Seen long so far.
runs([], _, W, W).
runs([Line|Lines], Line, Seen, W) :-
    More is Seen + 1,
    runs(Lines, Line, More, W).
runs([Line|Lines], Last, W, W) :-
    Line > Last,
    runs(Lines, Line, 1, W).

?- figure(20, 16, 3, Squares).
