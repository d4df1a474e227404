% Noughts and crosses, by minimax.
line(1, 2, 3). line(4, 5, 6). line(7, 8, 9). line(1, 4, 7).
line(2, 5, 8). line(3, 6, 9). line(1, 5, 9). line(3, 5, 7).

opponent(x, o).
opponent(o, x).

won(Player, Board) :- line(A, B, C), nth1(A, Board, Player), nth1(B, Board, Player), nth1(C, Board, Player).

play(Player, Board, Square, Next) :- nth1(Square, Board, -, Rest), nth1(Square, Next, Player, Rest).

score(Player, Board, -1) :- opponent(Player, Other), won(Other, Board), !.
score(Player, Board, Score) :- best(Player, Board, _, Score), !.
score(_, _, 0).

best(Player, Board, Square, Score) :-
    opponent(Player, Other),
    findall(S-Q, ( play(Player, Board, Q, Next), score(Other, Next, T), S is -T ), Options),
    max_member(Score-Square, Options).

%% ?- best(x, [x, o, -, -, x, -, -, -, o], Square, Score).
%% ?- best(o, [x, -, -, -, o, -, -, -, x], Square, Score).
