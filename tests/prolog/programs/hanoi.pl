% The towers of Hanoi, told move by move.
hanoi(N) :- move(N, left, right, middle).

move(0, _, _, _) :- !.
move(N, From, To, Via) :-
    M is N - 1,
    move(M, From, Via, To),
    write('disc '), write(N), write(': '), write(From -> To), nl,
    move(M, Via, To, From).

%% ?- hanoi(3).
