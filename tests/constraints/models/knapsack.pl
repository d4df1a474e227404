% The best loads first, then the lightest among equals.

:- use_module(library(clpfd)).

run(Best) :- findall(V-W-Xs, limit(6, load(V, W, Xs)), Best).
load(V, W, Xs) :-
    length(Xs, 5), Xs ins 0..3, scalar_product([4,3,2,7,5], Xs, #=, W), W #=< 17,
    scalar_product([15,10,7,26,17], Xs, #=, V), labeling([max(V), min(W)], Xs).
