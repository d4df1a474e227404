% A nondeterministic automaton, made deterministic by the subset construction.
delta(0, a, 0). delta(0, b, 0). delta(0, a, 1). delta(1, b, 2).

accepts(2, []).
accepts(State, [Symbol|Word]) :- delta(State, Symbol, Next), accepts(Next, Word).

successor(Set, Symbol, Next) :- setof(T, S^( member(S, Set), delta(S, Symbol, T) ), Next).

subsets([], _, []).
subsets([Set|Sets], Seen, Arcs) :-
    (   ord_memberchk(Set, Seen) -> subsets(Sets, Seen, Arcs)
    ;   findall(arc(Set, Symbol, Next), successor(Set, Symbol, Next), Own),
        findall(Next, member(arc(_, _, Next), Own), Targets),
        append(Sets, Targets, Pending), ord_add_element(Seen, Set, More),
        append(Own, Later, Arcs), subsets(Pending, More, Later)
    ).

%% ?- length(Word, 4), accepts(0, Word).
%% ?- subsets([[0]], [], Arcs).
