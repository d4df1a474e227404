% Fibonacci numbers, remembered in the database.
:- dynamic known/2.
known(0, 0).
known(1, 1).

fib(N, F) :- known(N, F), !.
fib(N, F) :- A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y, asserta(known(N, F)).

%% ?- fib(120, F).
%% ?- aggregate_all(count, known(_, _), Count).
%% ?- retractall(known(_, _)), \+ known(0, _).
