% Three jobs on three machines.

:- use_module(library(clpfd)).

run(End-Starts) :-
    Starts = [A1,A2,A3,B1,B2,B3,C1,C2], [End|Starts] ins 0..30,
    A1 + 3 #=< A2, A2 + 2 #=< A3, A3 + 2 #=< End, B1 + 2 #=< B2, B2 + 1 #=< B3, B3 + 4 #=< End, C1 + 4 #=< C2, C2 + 3 #=< End,
    serialized([A1,B1], [3,2]), serialized([A2,B3,C1], [2,4,4]), serialized([A3,B2,C2], [2,1,3]),
    once(labeling([min(End)], [End|Starts])).
