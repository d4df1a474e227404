% The Fano plane, with rows and columns in dictionary order.

:- use_module(library(clpfd)).

run(All) :- findall(Rows, design(Rows), All).
design(Rows) :-
    length(Rows, 7), maplist(same_length(Rows), Rows), append(Rows, Cells), Cells ins 0..1, transpose(Rows, Columns),
    maplist([L]>>sum(L, #=, 3), Rows), maplist([L]>>sum(L, #=, 3), Columns), meet(Rows),
    lex_chain(Rows), lex_chain(Columns), label(Cells).
meet([]).
meet([Row|Rows]) :- maplist(meet_once(Row), Rows), meet(Rows).
meet_once(A, B) :- maplist([X, Y, Z]>>(Z #= X * Y), A, B, Both), sum(Both, #=, 1).
