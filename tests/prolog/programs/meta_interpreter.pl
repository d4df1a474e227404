% An interpreter of Prolog in Prolog that builds proof trees.
:- dynamic edge/2, path/2.
edge(a, b).
edge(b, c).
path(X, Y) :- edge(X, Y).
path(X, Z) :- edge(X, Y), path(Y, Z), X \== Z.

prove(true, []) :- !.
prove((A, B), Trees) :- !, prove(A, Left), prove(B, Right), append(Left, Right, Trees).
prove(Goal, [Goal]) :- predicate_property(Goal, built_in), !, call(Goal).
prove(Goal, [Goal-Trees]) :- clause(Goal, Body), prove(Body, Trees).

show(Depth, Goal-Trees) :- !, tab(Depth), print(Goal), nl, Deeper is Depth + 2, maplist(show(Deeper), Trees).
show(Depth, Goal) :- tab(Depth), writeq(Goal), writeln(' (built in)').

explain(Goal) :- prove(Goal, [Tree]), show(0, Tree).

%% ?- explain(path(a, _)).
