% Search strategies as values
%
% Question: Can one solver collect, count, or stop at the first?
%
% `amb` offers a choice by suspending the rest of the program with `shift`. `explore` receives that
% rest from `reset`, and resumes it once for each alternative. The solver reads as straight-line
% code, and a strategy, which is an ordinary term, decides what becomes of its answers.
%
% The board is marked in place with `setarg`. Backtracking undoes that, so it unmarks itself.
% A checker cannot redo `reset` or a mutation, so the verdict lists obligations.
%
% Try:
% - `solve(count, 8, Total)` keeps no boards.
% - `solve(collect, 6, Boards)` gathers all four.
% - `solve(first(3), 8, Boards)` never explores the rest of the tree.
%
% Goal: solve(first, 8, Board)
% Tags: queens, continuations, amb, mutable state
% Also: n-queens problem, 8 queens, chess, delimited continuations, effects

amb(Choices, Choice) :- shift(choose(Choices, Choice)).

explore(Goal) :-
    reset(Goal, choose(Choices, Choice), Rest),
    (   Rest == 0
    ->  true
    ;   member(Choice, Choices),
        explore(Rest)
    ).

% under(Strategy, Answer, Goal, Result)
under(first, Answer, Goal, Answer) :-
    once(explore(Goal)).
under(first(Count), Answer, Goal, Answers) :-
    findall(Answer, limit(Count, explore(Goal)), Answers).
under(collect, Answer, Goal, Answers) :-
    findall(Answer, explore(Goal), Answers).
under(count, _, Goal, Total) :-
    aggregate_all(count, explore(Goal), Total).

solve(Strategy, Size, Result) :-
    under(Strategy, Board, queens(Size, Board), Result).

queens(Size, Board) :-
    numlist(1, Size, Columns),
    Lines is 5 * Size,
    findall(free, between(1, Lines, _), Marks),
    State =.. [lines|Marks],
    maplist(place(Size, Columns, State), Columns, Board).

% State has a mark for each column, then for each diagonal.
place(Size, Columns, State, Row, Column) :-
    amb(Columns, Column),
    Rising is Size + Row + Column,
    Falling is 4 * Size + Row - Column,
    maplist(occupy(State), [Column, Rising, Falling]).

occupy(State, Line) :-
    arg(Line, State, free),
    setarg(Line, State, taken).

?- solve(first, 8, Board).
