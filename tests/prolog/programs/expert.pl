% A forward-chaining expert system over the database.
:- op(800, fx, if), op(700, xfx, then), op(300, xfy, or), op(200, xfy, and).
:- dynamic(fact/1).

if feathers or lays_eggs and flies then bird.
if fur then mammal.
if bird and swims and black_and_white then penguin.
if penguin or mammal then warm_blooded.

true_now(A and B) :- !, true_now(A), true_now(B).
true_now(A or B) :- !, ( true_now(A) ; true_now(B) ).
true_now(Fact) :- fact(Fact).

forward :-
    if Condition then Conclusion, \+ fact(Conclusion), true_now(Condition), !,
    format("derived ~w from ~w~n", [Conclusion, Condition]),
    assert(fact(Conclusion)),
    forward.
forward :- write('nothing more'), nl.

:- forall(member(Fact, [feathers, swims, black_and_white]), assertz(fact(Fact))).

%% ?- forward, findall(F, fact(F), Facts).
