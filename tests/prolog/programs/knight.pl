% A knight's tour of a 5 by 5 board, trying the most confined square first.
jump(X/Y, A/B) :-
    member(DX/DY, [1/2, 2/1, -1/2, -2/1, 1/(-2), 2/(-1), -1/(-2), -2/(-1)]),
    A is X + DX, B is Y + DY, between(1, 5, A), between(1, 5, B).

free(From, Path, To) :- jump(From, To), \+ memberchk(To, Path).

tour(Path, Path) :- length(Path, 25), !.
tour([Here|Path], Tour) :-
    setof(Exits-To, ( free(Here, Path, To), aggregate_all(count, free(To, [Here|Path], _), Exits) ), Options),
    member(_-Next, Options),
    tour([Next, Here|Path], Tour).

%% ?- once(tour([1/1], Tour)).
