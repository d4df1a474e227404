% expect: 150000
% A queue and a counter that are kept in the database.

:- dynamic waiting/1, served/1.

run(Count) :-
    assertz(served(0)),
    forall(between(1, 20000, I), assertz(waiting(I))),
    forall(between(1, 150000, _), serve),
    served(Count).

serve :-
    once(retract(waiting(Job))),
    assertz(waiting(Job)),
    retract(served(Old)),
    New is Old + 1,
    assertz(served(New)).
