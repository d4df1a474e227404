% Costs through global_cardinality/3, and through an index into a flat matrix.

:- use_module(library(clpfd)).

run([C1-Xs, C2-Ys]) :-
    Costs = [[14,5,8,7], [2,12,6,5], [7,8,3,9], [2,4,6,10]], length(Xs, 4),
    global_cardinality(Xs, [1-1, 2-1, 3-1, 4-1], [cost(C1, Costs)]), once(labeling([min(C1)], Xs)),
    append(Costs, Flat), length(Ys, 4), Ys ins 1..4, all_different(Ys), maplist(entry(Flat), [0,1,2,3], Ys, Es),
    sum(Es, #=, C2), once(labeling([ff, max(C2)], Ys)).
entry(Flat, Row, Column, E) :- I #= Row * 4 + Column, element(I, Flat, E).
