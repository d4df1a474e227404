% The program that the tests of each interface and each package share.

queens(N, Columns) :- numlist(1, N, Free), place(Free, [], Columns).

place([], _, []).
place(Free, Above, [Column|Below]) :-
    select(Column, Free, Left),
    unattacked(Above, 1, Column),
    place(Left, [Column|Above], Below).

unattacked([], _, _).
unattacked([Other|Others], Distance, Column) :-
    abs(Column - Other) =\= Distance,
    Further is Distance + 1,
    unattacked(Others, Further, Column).
