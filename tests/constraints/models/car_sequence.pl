% Demands by cardinality, and windows by sums.

:- use_module(library(clpfd)).

run(Count-First) :- findall(Cs, line(Cs), All), length(All, Count), All = [First|_].
line(Cars) :-
    length(Cars, 8), global_cardinality(Cars, [1-2, 2-2, 3-3, 4-1]),
    maplist(option(Cars), [[1,0,0,1]-2-1, [0,1,1,0]-3-2]), labeling([ff], Cars).
option(Cars, Needs-Width-Most) :- maplist(needs(Needs), Cars, Bs), windows(Bs, Width, Most).
needs(Needs, Car, B) :- element(Car, Needs, B).
windows(Bs, Width, Most) :-
    length(W, Width), ( append(W, _, Bs) -> sum(W, #=<, Most), Bs = [_|Rest], windows(Rest, Width, Most) ; true ).
