% Routes in a weighted graph, by enumeration and by tabling with a mode.
road(a, b, 7). road(a, c, 9). road(a, f, 14). road(b, c, 10). road(b, d, 15).
road(c, d, 11). road(c, f, 2). road(d, e, 6). road(e, f, 9).

link(X, Y, D) :- road(X, Y, D) ; road(Y, X, D).

route(To, To, _, [To], 0).
route(From, To, Seen, [From|Path], Length) :-
    link(From, Next, D), not(member(Next, Seen)), route(Next, To, [Next|Seen], Path, Rest),
    Length is D + Rest.

:- table distance(_, _, min).
distance(X, Y, D) :- link(X, Y, D).
distance(X, Y, D) :- distance(X, Z, A), link(Z, Y, B), D is A + B.

:- table via(_, _, lattice(shorter/3)).
via(X, X, 0-[X]).
via(X, Y, D-[X|Path]) :- link(X, Z, A), via(Z, Y, Best), Best = B-Path, D is A + B.

shorter(A, B, Best) :- ( A @=< B -> Best = A ; Best = B ).

%% ?- aggregate_all(min(Length, Path), route(a, e, [a], Path, Length), Best).
%% ?- setof(Y-D, distance(a, Y, D), Distances).
%% ?- via(a, e, Best).
