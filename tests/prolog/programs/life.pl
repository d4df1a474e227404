% The game of life on sets of cells.
neighbour(X-Y, A-B) :- between(-1, 1, I), between(-1, 1, J), I-J \== 0-0, A is X + I, B is Y + J.

next(Cells, Next) :-
    findall(N, ( member(C, Cells), neighbour(C, N) ), All), msort(All, Sorted), clumped(Sorted, Counts),
    convlist(lives(Cells), Counts, Next).

lives(_, Cell-3, Cell).
lives(Cells, Cell-2, Cell) :- ord_memberchk(Cell, Cells).

draw(Cells) :-
    forall(between(0, 3, Y), ( forall(between(0, 3, X), ( memberchk(X-Y, Cells) -> put_char(#) ; put_char('.') )), nl )).

after(0, Cells, Cells).
after(N, Cells, Later) :- succ(M, N), next(Cells, Next), after(M, Next, Later).

%% ?- list_to_ord_set([1-0, 2-1, 0-2, 1-2, 2-2], Glider), after(4, Glider, Later), draw(Later).
