% expect: 100002
% Deterministic loops whose clauses differ only below the roots of their arguments, or by a comparison there.

run(Largest) :-
    numbers(100003, Numbers),
    sorted(Numbers, Sorted, []),
    final(Sorted, Largest).

numbers(N, [X|Xs]) :- N > 0, X is N * 7919 mod 100003, M is N - 1, numbers(M, Xs).
numbers(0, []).

sorted([], Rest, Rest).
sorted([Pivot|Xs], Sorted, Rest) :-
    split(Xs, Pivot, Low, High),
    sorted(Low, Sorted, [Pivot|Middle]),
    sorted(High, Middle, Rest).

split([], _, [], []).
split([X|Xs], Pivot, [X|Low], High) :- X =< Pivot, split(Xs, Pivot, Low, High).
split([X|Xs], Pivot, Low, [X|High]) :- X > Pivot, split(Xs, Pivot, Low, High).

final([_, Y|Ys], Last) :- final([Y|Ys], Last).
final([X], X).
