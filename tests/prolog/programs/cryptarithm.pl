% TO + GO = OUT and AS + A = MOM, digit by digit.
distinct_digits([], _).
distinct_digits([Digit|Digits], Pool) :- select(Digit, Pool, Rest), distinct_digits(Digits, Rest).

digits(Digits) :- numlist(0, 9, Pool), distinct_digits(Digits, Pool).
value(Digits, Value) :- foldl([Digit, Before, After]>>(After is Before * 10 + Digit), Digits, 0, Value).

out(A + B = C) :-
    digits([T, O, G, U]), T > 0, G > 0, O > 0,
    value([T, O], A), value([G, O], B), value([O, U, T], C), A + B =:= C.
mom(X + A = Y) :- digits([A, S, M, O]), M > 0, value([A, S], X), value([M, O, M], Y), X + A =:= Y.

%% ?- out(Sum).
%% ?- mom(Sum).
