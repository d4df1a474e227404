% A planner for the blocks world, with add and delete lists.
action(stack(X, Y), [clear(X), clear(Y), on(X, table)], [on(X, Y)], [clear(Y), on(X, table)]).
action(unstack(X, Y), [clear(X), on(X, Y), clear(table)], [on(X, table), clear(Y)], [on(X, Y)]).

holds([], _).
holds([Fact|Facts], State) :- member(Fact, State), holds(Facts, State).

plan(State, Goals, []) :- subset(Goals, State).
plan(State, Goals, [Action|Actions]) :-
    action(Action, Needs, Adds, Deletes), holds(Needs, State),
    Action =.. [_, X, Y], X \== Y, X \== (table), Y \== (table),
    subtract(State, Deletes, Kept), union(Adds, Kept, Next),
    plan(Next, Goals, Actions).

anomaly(Plan) :-
    between(0, 5, Length), length(Plan, Length),
    plan([on(c, a), on(a, table), on(b, table), clear(c), clear(b), clear(table)], [on(a, b), on(b, c)], Plan).

%% ?- once(anomaly(Plan)).
