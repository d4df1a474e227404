% Permutations whose differences at each distance are all different.

:- use_module(library(clpfd)).

run(Count-First) :- findall(Xs, costas(6, Xs), All), length(All, Count), All = [First|_].
costas(N, Xs) :- length(Xs, N), Xs ins 1..N, all_distinct(Xs), Xs = [_|Rest], rows(Rest, Xs), labeling([ff, down], Xs).
rows([], _).
rows([Y|Ys], Xs) :- gaps([Y|Ys], Xs, Ds), all_different(Ds), rows(Ys, Xs).
gaps([], _, []).
gaps([Y|Ys], [X|Xs], [D|Ds]) :- #(D) #= #(Y) - ?(X), gaps(Ys, Xs, Ds).
