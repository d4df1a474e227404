% The strength of all_distinct: no labeling is needed.

:- use_module(library(clpfd)).

run(Rows) :-
    Rows = [[_,_,_,_,_,_,_,1,_], [4,_,_,_,_,_,_,_,_], [_,2,_,_,_,_,_,_,_], [_,_,_,_,5,_,4,_,7], [_,_,8,_,_,_,3,_,_],
            [_,_,1,_,9,_,_,_,_], [3,_,_,4,_,_,2,_,_], [_,5,_,1,_,_,_,_,_], [_,_,_,8,_,6,_,_,_]],
    append(Rows, Cells), Cells ins 1..9, transpose(Rows, Columns), boxes(Rows, Boxes),
    maplist(maplist(all_distinct), [Rows, Columns, Boxes]), ground(Rows).
boxes([], []).
boxes([[],[],[]|Rows], Boxes) :- boxes(Rows, Boxes).
boxes([[A,B,C|X], [D,E,F|Y], [G,H,I|Z]|Rows], [[A,B,C,D,E,F,G,H,I]|Boxes]) :- boxes([X,Y,Z|Rows], Boxes).
