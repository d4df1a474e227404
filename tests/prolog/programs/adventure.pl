% A text adventure that keeps its world in the database.
:- dynamic here/1, at/2, holding/1.
here(hall).
at(key, cellar).
at(gold, vault).

door(hall, down, cellar).
door(cellar, up, hall).
door(hall, north, vault) :- holding(key).

go(Way) :- here(Room), door(Room, Way, Next), !, retract(here(Room)), assert(here(Next)), look.
go(_) :- write('You can''t go that way.'), nl.

take(Thing) :- here(Room), retract(at(Thing, Room)), !, assert(holding(Thing)), writeln("Taken.").
take(Thing) :- format("There is no ~w here.~n", Thing).

look :- here(Room), format('You are in the ~w.~n', [Room]), at(Thing, Room), tab(2), write(Thing), nl, fail.
look.

%% ?- go(north), take(key), go(down), take(key), go(up), go(north), take(gold).
%% ?- holding(Thing).
%% ?- listing(holding/1).
