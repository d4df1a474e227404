% A sum in letters, column by column with carries.

:- use_module(library(clpfd)).

run(All) :- findall(Ds, digits(Ds), All).
digits([D,O,N,A,L,G,E,R,B,T]) :-
    [D,O,N,A,L,G,E,R,B,T] ins 0..9, all_different([D,O,N,A,L,G,E,R,B,T]),
    foldl(column, [D,L,A,N,O,D], [D,L,A,R,E,G], [T,R,E,B,O,R], 0, 0),
    labeling([ff], [D,O,N,A,L,G,E,R,B,T]).
column(X, Y, Z, In, Out) :- Out in 0..1, X + Y + In #= Z + 10 * Out.
