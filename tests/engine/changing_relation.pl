% Makes random changes and searches in the dynamic predicate f/4, and the same in a plain list of its clauses.
% `agrees(Seed, Steps, Sum)` throws at the first difference. Sum adds up the numbers of the clauses that were found.

:- dynamic f/4.

agrees(Seed, Steps, Sum) :-
    retractall(f(_, _, _, _)),
    nb_setval(seed, Seed),
    one_of([0, 3, 15, 40], Open), one_of([2, 5, 40], Width), one_of([0, 1, 2, 3], Depth),
    numlist(1, Steps, Numbers),
    foldl(step(style(Open, Width, Depth)), Numbers, []-0, _-Sum).

below(Bound, Value) :-
    nb_getval(seed, Old),
    New is (Old * 48271 + 11) mod 2147483647,
    nb_setval(seed, New),
    Value is (New >> 7) mod Bound.

one_of(Items, Item) :- length(Items, Length), below(Length, Place), nth0(Place, Items, Item).

% Open is the percentage of variables, and Width the number of different integers.
term(style(Open, Width, Depth), Term) :-
    below(100, Chance), below(Width, Value), below(10, Kind),
    (   Chance < Open -> true
    ;   Depth > 0, Kind < 8
    ->  one_of([p(_, _), p(_, _), [_|_], [_|_], q(_), p(_, _, _)], Shape),
        Shape =.. [_|Parts], Less is Depth - 1,
        maplist(term(style(Open, Width, Less)), Parts),
        Term = Shape
    ;   Float is Value / 4.0, Large is 1 << 70 + Value, number_string(Value, String),
        one_of([Value, Value, Value, Value, Value, [], a, Float, Large, String], Term)
    ).

new_clause(Style, Number, (f(A, B, C, Number) :- Body)) :-
    maplist(term(Style), [A, B, C]),
    one_of([true, true, Number > 0], Body).

% Most goals are the head of some clause, with parts left out.
goal(style(_, Width, Depth), Clauses, f(A, B, C, _)) :-
    one_of([0, 20, 50], Open), below(5, Kind),
    (   Kind > 0, Clauses = [_|_]
    ->  one_of(Clauses, (f(X, Y, Z, _) :- _)), maplist(blur(Open), [X, Y, Z], [A, B, C])
    ;   maplist(term(style(Open, Width, Depth)), [A, B, C])
    ).

blur(Open, Term, Blurred) :-
    below(100, Chance),
    (   ( var(Term) ; Chance < Open ) -> true
    ;   Term =.. [Name|Parts], maplist(blur(Open), Parts, New), Blurred =.. [Name|New]
    ).

% The relation grows and shrinks by turns.
change(Style, Number, Clauses, Change) :-
    new_clause(Style, Number, Clause), goal(Style, Clauses, Goal),
    (   Number mod 1000 < 700
    ->  one_of([last(Clause), last(Clause), last(Clause), first(Clause), first(Clause), one(Goal)], Change)
    ;   one_of([first(Clause), one(Goal), one(f(_, _, _, _)), one(f(_, _, _, _)), all(Goal)], Change)
    ).

step(Style, Number, Before-Sum0, After-Sum) :-
    change(Style, Number, Before, Change),
    goal(Style, Before, Goal),
    findall(Goal, member((Goal :- _), Before), Expected),
    one_of([Goal, Goal, clause(Goal, _)], Search),
    below(3, Moment),
    % The change comes in the midst of the search, which must not notice it, nor the searches that follow it.
    (   nth0(Moment, Expected, _)
    ->  Count = count(0),
        findall(Goal, (Search, at(Moment, Count, Change)), Found)
    ;   findall(Goal, Search, Found), make_change(Change)
    ),
    ( Found =@= Expected -> true ; throw(differs(Number, Goal, Found, Expected)) ),
    changed(Change, Before, After),
    foldl(add_number, Found, Sum0, Sum).

add_number(f(_, _, _, Number), Sum0, Sum) :- Sum is Sum0 + Number.

at(Moment, Count, Change) :-
    arg(1, Count, Now), Next is Now + 1, nb_setarg(1, Count, Next),
    ( Now == Moment -> make_change(Change), ignore(f(_, _, _, _)) ; true ).

make_change(last(Clause)) :- assertz(Clause).
make_change(first(Clause)) :- asserta(Clause).
make_change(one(Goal)) :- \+ \+ ignore(retract((Goal :- _))).
make_change(all(Goal)) :- retractall(Goal).

changed(last(Clause), Before, After) :- append(Before, [Clause], After).
changed(first(Clause), Before, [Clause|Before]).
changed(one(Goal), Before, After) :- ( select(Clause, Before, After), fits(Goal, Clause) -> true ; After = Before ).
changed(all(Goal), Before, After) :- exclude(fits(Goal), Before, After).

fits(Goal, (Head :- _)) :- \+ Goal \= Head.
