road(a, b, 2).
road(b, c, 3).
road(c, d, 4).
closed(d).
route(X, Y, Cost) :- road(X, Y, Cost).
route(X, Z, Cost) :- road(X, Y, First), route(Y, Z, Rest), Cost is First + Rest.
size(Cost, Size) :- ( Cost > 4 -> Size = long ; Size = short ).
trip(To, Size) :- member(To, [b, c]), route(a, To, Cost), size(Cost, Size).
root(X) :- X in 1..9, X * X #= 49, label([X]).
reachable(X) :- route(a, X, _), \+ closed(X).
roads(Ends) :- findall(Y, road(_, Y, _), Ends).
toll(Cost, 0) :- Cost < 3, !.
toll(_, 1).
:- table linked/2.
linked(X, Y) :- road(X, Y, _).
linked(X, Z) :- linked(X, Y), linked(Y, Z).

?- trip(To, Size).
?- root(X).
?- reachable(X).
?- roads(Ends).
?- road(_, _, Cost), toll(Cost, Toll).
?- linked(b, X).
?- closed(a).
