% Prints Count random programs with cut, negation and exceptions, as one file for `oracle.pl`:
%     swipl random.pl -- Seed Count > programs/random_control.pl
% A predicate calls only those before it, so every program ends.

:- initialization(main, main).

main :-
    current_prolog_flag(argv, Arguments),
    maplist(atom_number, Arguments, [Seed, Count]),
    set_random(seed(Seed)),
    format("% Written by random.pl, with seed ~w.~n:- style_check(-singleton).~n", [Seed]),
    format("outcome(G, O) :- catch((G, O = true), Ball, (Ball = error(O, _) -> true ; O = Ball)).~n"),
    forall(between(1, Count, Program), program(Program)).

program(Program) :-
    forall(( between(1, 4, Level), random_between(1, 3, Clauses), between(1, Clauses, _) ), rule(Program, Level)),
    call_of(Program, 4, [_, _], Goal),
    \+ \+ ( numbervars(Goal, 0, _), format("%% ?- outcome(~q, Outcome).~n", [Goal]) ).

rule(Program, Level) :-
    length(Variables, 4),
    call_of(Program, Level, Variables, Head),
    goal(3, Program, Level, Variables, Body),
    \+ \+ ( numbervars(Head-Body, 0, _), format("~q.~n", [(Head :- Body)]) ).

call_of(Program, Level, Variables, Goal) :-
    format(atom(Name), "p~w_~w", [Program, Level]),
    value(Variables, A), value(Variables, B),
    Goal =.. [Name, A, B].

% Compounds are ground, so that no unification makes a cycle.
value(Variables, Value) :-
    ( maybe(0.75) -> random_member(Value, Variables) ; random_member(Value, [1, 2, 3, f(1)]) ).

goal(Depth, Program, Level, Variables, Goal) :-
    (   Depth > 0, maybe(0.8)
    ->  random_member(Goal-Parts, [
            (A, B)-[A, B], (A, B)-[A, B], (A, B, C)-[A, B, C], (A ; B)-[A, B], (A ; B)-[A, B],
            (A -> B ; C)-[A, B, C],
            (A *-> B ; C)-[A, B, C], (A -> B)-[A, B], (\+ A)-[A], call(A)-[A], once(A)-[A], ignore(A)-[A],
            forall(A, B)-[A, B], catch(A, ball(X), B)-[A, B], catch(A, error(_, _), B)-[A, B],
            (findall(X, A, Xs), member(Y, Xs))-[A], (G = A, G)-[A]
        ]),
        value(Variables, X), value(Variables, Y),
        Inner is Depth - 1,
        maplist(goal(Inner, Program, Level, Variables), Parts)
    ;   Level > 1, maybe(0.35)
    ->  Highest is Level - 1, random_between(1, Highest, Lower), call_of(Program, Lower, Variables, Goal)
    ;   value(Variables, X), value(Variables, Y),
        random_member(Goal, [
            member(X, [1, 2, 3]), member(X, [1, 2]), between(1, 2, X), between(2, 3, X), X = Y, X = Y,
            X \= Y, X == Y,
            X \== Y, !, !, true, true, fail, nonvar(X), var(X), throw(ball(X)), ( integer(X), Y is X + 1 ),
            ( integer(X) -> X < 3 ; true ), succ(X, _)
        ])
    ).
