% A picture from the runs in its lines, each an automaton.

:- use_module(library(clpfd)).

run(All) :- findall(Rows, picture([[2],[1,1],[4],[1,1],[1,1]], [[4],[1,1],[1,1],[4]], Rows), All).
picture(Across, Down, Rows) :-
    same_length(Across, Rows), maplist(same_length(Down), Rows), transpose(Rows, Columns),
    maplist(line, Across, Rows), maplist(line, Down, Columns), maplist(label, Rows).
line(Runs, Cells) :- phrase(runs(Runs, 0, End), Arcs), automaton(Cells, [source(0), sink(End)], [arc(End, 0, End)|Arcs]).
runs([R], S, End) --> [arc(S, 0, S)], ones(R, S, End).
runs([R,Q|Rs], S, End) --> [arc(S, 0, S)], ones(R, S, T), { U is T + 1 }, [arc(T, 0, U)], runs([Q|Rs], U, End).
ones(0, S, S) --> [].
ones(N, S, End) --> { N > 0, M is N - 1, T is S + 1 }, [arc(S, 1, T)], ones(M, T, End).
