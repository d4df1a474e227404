% A day in the workshop
%
% Question: How soon can four pieces of furniture be finished?
%
% Each piece goes from machine to machine in its own order, and a machine works on one piece at a
% time. The unknowns are the hours at which the steps start. The option `min(End)` makes `labeling`
% give the shortest plan first, and the list of tasks is drawn as a Gantt chart.
%
% A harder plan takes a while. The page then shows the best end so far, and a bound that no plan can
% beat. Stop keeps the best plan so far, though a better one may exist.
%
% Try:
% - `plan([desk, chair], Tasks, End)` is done sooner.
% - `plan([desk, chair, shelf, stool], _, 12)` has no answer: 13 hours is the least.
% - `rush(4, Tasks, End)` plans four made-up pieces on four machines. Make it 15 to watch the search,
%   or 20 for one so long that you will want to press Stop.
% - Swap the chart's rows and columns to follow each piece.
%
% Goal: once(plan([desk, chair, shelf, stool], Tasks, End))
% Tags: constraints, optimisation, scheduling
% Also: job shop, jobshop, Gantt chart, makespan, timetable, project, optimization, CLP(FD), serialized

:- use_module(library(clpfd)).

% The machines that a piece needs, and for how many hours.
steps(desk, [saw-3, drill-2, paint-4]).
steps(chair, [saw-2, paint-1, drill-4]).
steps(shelf, [drill-3, saw-4, paint-2]).
steps(stool, [paint-3, saw-2, drill-3]).

plan(Pieces, Tasks, End) :-
    maplist(steps, Pieces, Steps),
    schedule(Pieces, Steps, [saw, drill, paint], Tasks, End).

schedule(Pieces, Steps, Machines, Tasks, End) :-
    End in 0..10000,
    maplist(in_order(0, End), Pieces, Steps, TaskLists),
    append(TaskLists, Tasks),
    maplist(one_at_a_time(Tasks), Machines),
    maplist(start, Tasks, Starts),
    append(Starts, [End], Unknowns),
    labeling([min, min(End)], Unknowns).

% A step starts once the one before it is done.
in_order(Ready, End, _, [], []) :-
    Ready #=< End.
in_order(Ready, End, Piece, [Machine-Hours|Steps], [Task|Tasks]) :-
    Task = task(Piece, Machine, Start, Hours, Done),
    Start #>= Ready,
    Done #= Start + Hours,
    in_order(Done, End, Piece, Steps, Tasks).

one_at_a_time(Tasks, Machine) :-
    once(on(Tasks, Machine, Starts, Hours)),
    serialized(Starts, Hours).

% The starts and the hours of the tasks on one machine.
on([], _, [], []).
on([task(_, Machine, S, H, _)|Tasks], Machine, [S|Ss], [H|Hs]) :-
    on(Tasks, Machine, Ss, Hs).
on([task(_, Other, _, _, _)|Tasks], Machine, Ss, Hs) :-
    Other \== Machine,
    on(Tasks, Machine, Ss, Hs).

start(task(_, _, Start, _, _), Start).

% Size pieces that each need Size machines, in a scrambled order.
rush(Size, Tasks, End) :-
    numlist(1, Size, Numbers),
    maplist(made_up(Numbers), Numbers, Steps),
    once(schedule(Numbers, Steps, Numbers, Tasks, End)).

made_up(Machines, Piece, Steps) :-
    maplist(made_up_step(Piece), Machines, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Steps).

made_up_step(Piece, Machine, Key-(Machine-Hours)) :-
    Key is (Piece * 101 + Machine * 37) ^ 3 mod 1009,
    Hours is (Piece * 53 + Machine * 89) ^ 3 mod 97 + 1.

?- once(plan([desk, chair, shelf, stool], Tasks, End)).
