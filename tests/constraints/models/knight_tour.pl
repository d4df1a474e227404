% A closed tour of a 6 by 6 board.

:- use_module(library(clpfd)).

run(Next) :- numlist(1, 36, Squares), maplist(jump, Squares, Next), circuit(Next), once(labeling([ff], Next)).
jump(From, To) :- findall(S, (between(1, 36, S), is_jump(From, S)), [S|Ss]), foldl([X, D, D\/X]>>true, Ss, S, Dom), To in Dom.
is_jump(A, B) :- abs(((A - 1) // 6 - (B - 1) // 6) * ((A - 1) mod 6 - (B - 1) mod 6)) =:= 2.
