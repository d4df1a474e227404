% expect: 1000000
% Copies of a grid whose cells are all unbound, and the variables of one.

row(Width, Row) :- length(Row, Width).

run(Count) :-
    length(Grid, 1000), maplist(row(1000), Grid),
    copy_term(Grid, Copy), findall(Copy, true, [Again]),
    term_variables(Again, Cells), length(Cells, Count).
