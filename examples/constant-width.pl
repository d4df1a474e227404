% Figures of constant width
%
% Question: Can every line meet 0 or exactly W squares?
%
% Mark squares of an N by N board so that a queen on any mark sees W - 1 others along each of her
% four lines. If the marks take up K rows, they are a figure of type (N, K, W). Queens at peace are
% the case W = 1.
%
% The model first decides which lines are used, then which squares. Three more equations, which
% follow from the rest, tie the used diagonals to the used rows and columns, and so refute most
% choices of lines before any square is tried.
%
% One model runs under three strategies. `collect` and `count` speak of all the answers, which no
% proof shows, so the checker has to search for itself.
%
% Try:
% - `figures(collect, 6, 6, 2, Both)` finds the only two.
% - `figures(count, 8, 8, 1, Count)` counts the 92 placements of eight queens.
% - `figure(11, 11, 3, Squares)` gives the 168 figures of width 3, one by one.
% - Remove the three equations, and count those again.
%
% Goal: figures(first, 8, 8, 2, Squares)
% Tags: constraints, figures, search
% Also: CLP(FD), CSP, finite domains

% view: figure

:- use_module(library(clpfd)).

figures(first, N, K, W, Squares) :-
    once(figure(N, K, W, Squares)).
figures(collect, N, K, W, All) :-
    findall(Squares, figure(N, K, W, Squares), All).
figures(count, N, K, W, Count) :-
    aggregate_all(count, figure(N, K, W, _), Count).

figure(N, K, W, Squares) :-
    length(Rows, N),
    maplist(same_length(Rows), Rows),
    append(Rows, Cells),
    Cells ins 0..1,
    transpose(Rows, Columns),
    slanted(Rows, [], Rising),
    maplist(reverse, Rows, Mirrored),
    slanted(Mirrored, [], Falling),
    lines(Rows, K, W, UsedRows, Y, YY),
    lines(Columns, K, W, UsedColumns, X, XX),
    lines(Rising, K, W, UsedRising, Sum, SumSum),
    lines(Falling, K, W, UsedFalling, Gap, GapGap),
    % Add up y + x, y - x and their squares over the figure.
    Sum #= Y + X,
    Gap #= Y - X,
    SumSum + GapGap #= 2 * (YY + XX),
    append([UsedRows, UsedColumns, UsedRising, UsedFalling], Used),
    label(Used),
    label(Cells),
    marked(Cells, 0, N, Squares).

% K of these parallel lines are used. First adds up how far those
% are from the middle, and Second the squares of the distances.
lines(Lines, K, W, Used, First, Second) :-
    same_length(Lines, Used),
    Used ins 0..1,
    all_or_nothing(Lines, Used, W),
    sum(Used, #=, K),
    length(Lines, Count),
    Start is 1 - Count,
    distances(Lines, Start, Distances, Squared),
    scalar_product(Distances, Used, #=, First),
    scalar_product(Squared, Used, #=, Second).

% A line's flag, taken W times, cancels its squares.
all_or_nothing([], [], _).
all_or_nothing([Line|Lines], [Flag|Flags], W) :-
    same_length(Line, Ones),
    maplist(=(1), Ones),
    Cancel is -W,
    scalar_product([Cancel|Ones], [Flag|Line], #=, 0),
    all_or_nothing(Lines, Flags, W).

% In halves, so that they are whole numbers on any board.
distances([], _, [], []).
distances([_|Lines], D, [D|Distances], [DD|Squared]) :-
    DD is D * D,
    Next is D + 2,
    distances(Lines, Next, Distances, Squared).

% The diagonals. Each row ends one, and adds to those still open.
slanted([], Open, Open).
slanted([Row|Rows], Open0, [Ended|Diagonals]) :-
    extend(Row, Open0, [Ended|Open]),
    slanted(Rows, Open, Diagonals).

extend([], [], []).
extend([Cell|Row], [], [[Cell]|Open]) :- extend(Row, [], Open).
extend([Cell|Row], [Line|Lines], [[Cell|Line]|Open]) :-
    extend(Row, Lines, Open).

% The row and column of each 1, counted from 0.
marked([], _, _, []).
marked([0|Cells], Place, N, Squares) :-
    Next is Place + 1,
    marked(Cells, Next, N, Squares).
marked([1|Cells], Place, N, [Row-Column|Squares]) :-
    Row is Place // N,
    Column is Place mod N,
    Next is Place + 1,
    marked(Cells, Next, N, Squares).

?- figures(first, 8, 8, 2, Squares).
