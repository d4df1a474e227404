% Primes, factors and large integers.
sieve([], []).
sieve([P|Ns], [P|Ps]) :- exclude(divides(P), Ns, Rest), sieve(Rest, Ps).

divides(D, N) :- N mod D =:= 0.
primes(Max, Primes) :- numlist(2, Max, Ns), sieve(Ns, Primes).

factors(1, _, []) :- !.
factors(N, D, [N]) :- D * D > N, !.
factors(N, D, [D|Fs]) :- divides(D, N), !, M is N // D, factors(M, D, Fs).
factors(N, D, Fs) :- succ(D, E), factors(N, E, Fs).

factorial(0, 1).
factorial(N, F) :- N > 0, M is N - 1, factorial(M, G), F is N * G.

goldbach(N, P + Q) :- primes(N, Ps), member(P, Ps), Q is N - P, P =< Q, memberchk(Q, Ps).

%% ?- primes(50, Primes).
%% ?- factors(360360, 2, Factors).
%% ?- factorial(30, F), G is gcd(F, 2 ** 100), H is F / 2 ** 26, R is sqrt(F).
%% ?- goldbach(28, Sum).
