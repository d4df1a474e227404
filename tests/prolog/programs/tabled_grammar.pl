% Left and mutual recursion, which end only because they are tabled.
:- table sum//1, product//1, even/1, odd/1, fib/2.

sum(V) --> sum(A), [-], product(B), { V is A - B }.
sum(V) --> product(V).
product(V) --> product(A), [*], [B], { V is A * B }.
product(V) --> [V], { integer(V) }.

even(0).
even(N) :- odd(M), M < 7, N is M + 1.
odd(N) :- even(M), N is M + 1.

fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y.

%% ?- phrase(sum(V), [20, -, 2, *, 3, *, 2, -, 1]).
%% ?- between(0, 9, N), odd(N).
%% ?- fib(150, F).
