% Queens as zeros and ones
%
% Question: Can sums alone place the queens?
%
% This is the model that an integer programming solver would be given. Each square is a variable: 1
% with a queen on it, 0 without. Each row and column adds up to 1, and each diagonal to at most 1.
%
% The `auto` strategy looks for the sum with the fewest ways left to be met, and starts afresh when
% it is stuck. That keeps a board of 10,000 variables easy.
%
% Try:
% - `queens(6, Rows)` has four answers, each given once.
% - `once(queens(32, Rows))` has 1,024 variables.
% - Change `[auto]` to `[down]`, and see how large a board it can still fill.
%
% Goal: queens(8, Rows)
% Tags: queens, constraints, integer programming
% Also: n-queens problem, 8 queens, chess, CLP(FD), ILP, boolean

:- use_module(library(clpfd)).

queens(Size, Rows) :-
    length(Rows, Size),
    maplist(same_length(Rows), Rows),
    append(Rows, Squares),
    Squares ins 0..1,
    transpose(Rows, Columns),
    maplist(holds(#=), Rows),
    maplist(holds(#=), Columns),
    diagonals(Rows, Rising),
    maplist(holds(#=<), Rising),
    reverse(Rows, Flipped),
    diagonals(Flipped, Falling),
    maplist(holds(#=<), Falling),
    labeling([auto], Squares).

holds(Relation, Line) :- sum(Line, Relation, 1).

% A row joins the diagonals of the rows below, one place along.
diagonals([], []).
diagonals([Row|Rows], Diagonals) :-
    diagonals(Rows, Below),
    join(Row, [[]|Below], Diagonals).

join([], Lines, Lines).
join([Square|Row], [], [[Square]|Joined]) :-
    join(Row, [], Joined).
join([Square|Row], [Line|Lines], [[Square|Line]|Joined]) :-
    join(Row, Lines, Joined).

?- once(queens(8, Rows)).
