% expect: 4000-0
% Constraints as plain arithmetic: a depth that is known only at the end, and a long countdown.

:- use_module(library(clpfd)).

depth(zero, 0).
depth(s(Inner), Depth) :- Depth #> 0, Below #= Depth - 1, depth(Inner, Below).

countdown(0, 0) :- !.
countdown(From, End) :- Next #>= 0, Next #= From - 1, countdown(Next, End).

wrap(_, Inner, s(Inner)).

run(Depth-End) :-
    numlist(1, 4000, Steps), foldl(wrap, Steps, zero, Number),
    depth(Number, Depth), countdown(50000, End).
