% A calculator
%
% Question: Why is 2+3*(10-4) twenty?
%
% The grammar reads characters and works out values at the same time. A sum is made of products
% and a product of factors, which is what gives `*` its precedence. Each `..._from` rule carries
% the value so far, so that `8-3-2` groups to the left.
%
% Try:
% - `calculate('8-3-2', Value)` gives 3, not 7.
% - `calculate('2+*3', Value)` has no answer: see where the parser gets stuck.
%
% Goal: calculate('2+3*(10-4)', Value)
% Tags: grammars, parsing, arithmetic
% Also: DCG, definite clause grammar, expression parser, evaluator

calculate(Text, Value) :-
    atom_chars(Text, Characters),
    phrase(total(Value), Characters).

total(Value) --> product(First), total_from(First, Value).

total_from(Left, Value) -->
    [+], product(Right), { Sum is Left + Right },
    total_from(Sum, Value).
total_from(Left, Value) -->
    [-], product(Right), { Difference is Left - Right },
    total_from(Difference, Value).
total_from(Value, Value) --> [].

product(Value) --> factor(First), product_from(First, Value).

product_from(Left, Value) -->
    [*], factor(Right), { Product is Left * Right },
    product_from(Product, Value).
product_from(Value, Value) --> [].

factor(Value) --> figure(First), numeral_from(First, Value).
factor(Value) --> ['('], total(Value), [')'].

numeral_from(Tens, Value) -->
    figure(Units), { Number is 10 * Tens + Units },
    numeral_from(Number, Value).
numeral_from(Value, Value) --> [].

figure(Value) -->
    [Character],
    { char_code(Character, Code),
      Value is Code - 0'0,
      between(0, 9, Value) }.

?- calculate('2+3*(10-4)', Value).
