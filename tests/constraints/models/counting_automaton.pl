% Counters that follow an automaton, and a template that reads its items.

:- use_module(library(clpfd)).

run(A-B) :- findall(Xs, peaks(Xs, 2), A), findall(Bs, chosen(Bs, 9), B).
peaks(Xs, N) :-
    length(Xs, 5), Xs ins 0..1, Xs = [_|Tail], append(Front, [_], Xs), maplist([X, Y, S]>>(S #= Y - X), Front, Tail, Steps),
    automaton(Steps, _, Steps, [source(low), sink(low), sink(high)],
        [arc(low, 0, low), arc(low, -1, low), arc(low, 1, high), arc(high, 0, high), arc(high, 1, high), arc(high, -1, low, [C+1])],
        [C], [0], [N]),
    label(Xs).
chosen(Bs, Total) :-
    length(Bs, 5), automaton([w(2), w(3), w(4), w(5), w(7)], w(W), Bs, [source(s), sink(s)], [arc(s, 0, s), arc(s, 1, s, [T+W])], [T], [0], [Total]),
    label(Bs).
