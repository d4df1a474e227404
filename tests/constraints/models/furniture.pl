% Tasks that share three people, finished as early as possible.

:- use_module(library(clpfd)).

run(End-Starts) :-
    length(Starts, 4), Starts ins 0..60, maplist(task, Starts, [30,10,15,15], Ends, [3,1,3,2], Tasks),
    cumulative(Tasks, [limit(3)]), foldl([E, M, max(E, M)]>>true, Ends, 0, Last), End #= Last,
    once(labeling([min(End)], Starts)).
task(S, D, E, C, task(S, D, E, C, _)).
