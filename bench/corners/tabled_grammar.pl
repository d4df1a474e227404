% expect: 4316
% A left-recursive tabled grammar, whose calls and answers are the tails of one long list.

:- table sum//1, product//1.

sum(Value) --> sum(Left), [+], product(Right), { Value is Left + Right }.
sum(Value) --> product(Value).

product(Value) --> product(Left), [*], [Right], { Value is Left * Right }.
product(Value) --> [Value], { integer(Value) }.

tokens(0, [1]) :- !.
tokens(Count, [Digit, Operator|Rest]) :-
    Digit is Count mod 9 + 1,
    ( Count mod 3 =:= 0 -> Operator = (*) ; Operator = (+) ),
    Fewer is Count - 1,
    tokens(Fewer, Rest).

run(Value) :- tokens(500, Tokens), phrase(sum(Value), Tokens).
