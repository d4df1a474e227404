% The eight puzzle by A*, with a heap and an association list.
:- use_module(library(heaps)).
:- use_module(library(assoc)).

slide(Board, Direction, Next) :-
    nth0(Hole, Board, 0),
    member(Direction-Offset, [up-(-3), down-3, left-(-1), right-1]),
    To is Hole + Offset, To >= 0, To < 9,
    ( abs(Offset) =:= 3 -> true ; To // 3 =:= Hole // 3 ),
    nth0(To, Board, Tile),
    maplist(swap(Tile), Board, Next).

swap(Tile, Old, New) :- ( Old =:= Tile -> New = 0 ; Old =:= 0 -> New = Tile ; New = Old ).

estimate(Board, Total) :-
    aggregate_all(sum(abs(I // 3 - (T - 1) // 3) + abs(I mod 3 - (T - 1) mod 3)), ( nth0(I, Board, T), T > 0 ), Total).

solve(Board, Moves) :- empty_assoc(Seen), singleton_heap(Open, 0-Board, Board-[]), search(Open, Seen, Moves).

search(Open, Seen, Moves) :-
    get_from_heap(Open, _, Board-Path, Rest),
    (   estimate(Board, 0) -> reverse(Path, Moves)
    ;   get_assoc(Board, Seen, _) -> search(Rest, Seen, Moves)
    ;   put_assoc(Board, Seen, true, More),
        findall(Next-[Move|Path], slide(Board, Move, Next), Nodes),
        foldl(enqueue, Nodes, Rest, Larger),
        search(Larger, More, Moves)
    ).

enqueue(Board-Path, Open, Larger) :-
    estimate(Board, Left), length(Path, Done), Cost is Done + Left,
    add_to_heap(Open, Cost-Board, Board-Path, Larger).

%% ?- solve([4, 1, 3, 7, 2, 6, 0, 5, 8], Moves).
%% ?- solve([2, 4, 3, 7, 1, 5, 8, 0, 6], Moves).
