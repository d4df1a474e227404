% Roman numerals, and making change.
numeral(1000, 'M'). numeral(900, 'CM'). numeral(500, 'D'). numeral(400, 'CD'). numeral(100, 'C').
numeral(90, 'XC'). numeral(50, 'L'). numeral(40, 'XL'). numeral(10, 'X'). numeral(9, 'IX').
numeral(5, 'V'). numeral(4, 'IV'). numeral(1, 'I').

roman(0, '') :- !.
roman(N, Text) :- numeral(V, Sign), V =< N, !, M is N - V, roman(M, Rest), atom_concat(Sign, Rest, Text).

change(0, [], []).
change(Amount, [Coin|Coins], [Count*Coin|Rest]) :-
    Most is Amount // Coin, between(0, Most, Count), Left is Amount - Count * Coin, change(Left, Coins, Rest).

%% ?- member(N, [4, 1994, 2048]), roman(N, Text).
%% ?- change(12, [10, 5, 2], Coins).
