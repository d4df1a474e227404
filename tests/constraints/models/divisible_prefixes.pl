% Nine digits, where each prefix is divisible by its length.

:- use_module(library(clpfd)).

run(All) :- findall(N, (length(Ds, 9), Ds ins 1..9, all_different(Ds), foldl(prefix_of, Ds, 0-0, _-N), label(Ds)), All).
prefix_of(D, K0-N0, K-N) :- K is K0 + 1, N #= 10 * N0 + D, N mod K #= 0.
