% A Turing machine that adds one to a binary number.
rule(scan, 0, 0, right, scan).
rule(scan, 1, 1, right, scan).
rule(scan, blank, blank, left, carry).
rule(carry, 1, 0, left, carry).
rule(carry, 0, 1, left, done).
rule(carry, blank, 1, left, done).

head([], blank, []).
head([Symbol|Rest], Symbol, Rest).

shift(right, Left, Symbol, Right, [Symbol|Left], Right).
shift(left, Left, Symbol, Right, Rest, [Before, Symbol|Right]) :- head(Left, Before, Rest).

run(done, Left, Right, Tape) :- reverse(Left, Front), append(Front, Right, All), delete(All, blank, Tape).
run(State, Left, Right, Tape) :-
    head(Right, Read, Rest), rule(State, Read, Written, Direction, Next),
    shift(Direction, Left, Written, Rest, NewLeft, NewRight), run(Next, NewLeft, NewRight, Tape).

%% ?- run(scan, [], [1, 0, 1, 1], Tape).
%% ?- run(scan, [], [1, 1, 1], Tape).
