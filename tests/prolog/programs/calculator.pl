% A calculator: characters to tokens, tokens to a tree, the tree to a value.
tokens(Ts) --> [C], { char_type(C, space) }, !, tokens(Ts).
tokens([N|Ts]) --> digit(D), !, more_digits(Ds), { number_chars(N, [D|Ds]) }, tokens(Ts).
tokens([C|Ts]) --> [C], !, tokens(Ts).
tokens([]) --> [].

digit(D) --> [D], { char_type(D, digit) }.
more_digits([D|Ds]) --> digit(D), !, more_digits(Ds).
more_digits([]) --> [].

sum(T) --> product(P), sum_rest(P, T).
sum_rest(L, T) --> [Op], { member(Op, [+, -]) }, product(R), { N =.. [Op, L, R] }, sum_rest(N, T).
sum_rest(T, T) --> [].

product(T) --> factor(F), product_rest(F, T).
product_rest(L, T) --> ( [*], factor(R), product_rest(L * R, T) | [/], factor(R), product_rest(L / R, T) ).
product_rest(T, T) --> [].

factor(N) --> [N], { number(N) }.
factor(-T) --> [-], factor(T).
factor(T) --> ['('], sum(T), [')'].

calculate(Text, Tree, Value) :-
    atom_chars(Text, Chars), phrase(tokens(Tokens), Chars), phrase(sum(Tree), Tokens),
    catch(Value is Tree, error(evaluation_error(Why), _), Value = Why).

%% ?- calculate('12 + 3 * (40 - 5) - 6', Tree, Value).
%% ?- calculate('7 / -2', Tree, Value).
%% ?- calculate('1 / (2 - 2)', Tree, Value).
