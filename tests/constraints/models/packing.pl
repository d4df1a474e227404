% Five rectangles in a 5 by 4 box.

:- use_module(library(clpfd)).

run(Count-First) :- findall(Ps, packing(Ps), All), length(All, Count), All = [First|_].
packing(Places) :- maplist(placed, [3-2, 2-3, 2-2, 3-1, 1-1], Rs, Pairs), disjoint2(Rs), append(Pairs, Places), label(Places).
placed(W-H, rect(X, W, Y, H), [X, Y]) :- X #>= 0, Y #>= 0, X + W #=< 5, Y + H #=< 4.
