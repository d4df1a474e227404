% A first course defines the list predicates itself, in its own way.
member(X, [_|T]) :- member(X, T).
member(X, [X|_]).

append(nothing, Like, the, Like).

last(X, [X]).
last(X, [_|T]) :- last(X, T).

select(List, X, Rest) :- append(Front, [X|Back], List), append(Front, Back, Rest).

reverse([], []).
reverse([H|T], R) :- reverse(T, S), append(S, [H], R).

%% ?- member(X, [a, b, c]).
%% ?- last(X, [a, b, c]).
%% ?- select([1, 2], X, Rest).
%% ?- permutation([1, 2, 3], P), reverse(P, [1|_]).
%% ?- lists:member(X, [a, b]).
