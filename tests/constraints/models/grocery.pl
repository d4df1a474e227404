% Four prices whose sum and product are both 7.11.

:- use_module(library(clpfd)).

run(Ps) :-
    Ps = [A,B,C,D], Ps ins 1..711, sum(Ps, #=, 711), A*B*C*D #= 711 * 100^3, chain(Ps, #>=),
    once(labeling([ff, bisect], Ps)).
