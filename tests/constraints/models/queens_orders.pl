% All answers for 6 and the first for 12, under each way of labeling.

:- use_module(library(clpfd)).

run(All) :- findall(Six-Twelve, (options(O), findall(Q, queens(6, O, Q), Six), once(queens(12, O, Twelve))), All).
options([S, O, B]) :- member(S, [leftmost, ff, ffc, min, max]), member(O-B, [up-step, down-enum, up-bisect]).
queens(N, Options, Qs) :- length(Qs, N), Qs ins 1..N, safe(Qs), labeling(Options, Qs).
safe([]).
safe([Q|Qs]) :- foldl(peace(Q), Qs, 1, _), safe(Qs).
peace(Q, R, D, E) :- Q #\= R, abs(Q - R) #\= D, E is D + 1.
