% The first squares under several options.

:- use_module(library(clpfd)).

run(All) :- findall(Cells, (member(O, [[], [ff], [ffc], [min], [max, down], [ff, bisect], [ff, enum]]), once(square(O, Cells))), All).
square(Options, Cells) :-
    length(Rows, 4), maplist(same_length(Rows), Rows), append(Rows, Cells), Cells ins 1..16, all_different(Cells),
    transpose(Rows, Columns), reverse(Rows, Flipped), maplist(diagonal, [Rows, Flipped], Diagonals),
    append([Rows, Columns, Diagonals], Lines), maplist([L]>>sum(L, #=, 34), Lines), labeling(Options, Cells).
diagonal(Rows, D) :- maplist(nth1, [1, 2, 3, 4], Rows, D).
