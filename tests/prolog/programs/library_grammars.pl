% Grammar constructs, in rules and at run time, and coroutines.
:- use_module(library(dcg/basics)).

peek(X), [X] --> [X].
not_a --> \+ [a], [_].
greeting --> "hi", !, [].
either(G, H) --> G ; H.
formal(Goal, Formal) :- catch(Goal, error(Formal, _), true).

attr_unify_hook(Allowed, Value) :- memberchk(Value, Allowed).

size(0, S) => S = none.
size(N, S), N > 9 => S = large.
size(_, S) => S = small.

first_only(X) :- member(X, [a, b]), $, atom(X).

%% ?- phrase(peek(X), [a, b], Rest), phrase(not_a, [b]), \+ phrase(not_a, [a]), phrase(greeting, `hi`).
%% ?- phrase(either([a], ([b], [c])), L).
%% ?- phrase(( [a], ! ; [b] ), L).
%% ?- phrase(( [X], { X > 1 } -> [big] ; [_, small] ), [1, W]).
%% ?- formal(phrase(_, []), A), formal(phrase(1, []), B), formal(phrase([], a), C).
%% ?- phrase(( integer(I), blanks, number(F), whites, nonblanks(W), remainder(R) ), `-12 3.5e2 ab c`).
%% ?- phrase(( string(A), ",", digits(B), eos ), `x,y,12`).
%% ?- phrase(( integer(42), " ", atom(ok) ), Codes), phrase(xinteger(X), `1F`).
%% ?- dif(f(X, Y), f(1, 2)), member(X-Y, [1-2, 1-3, 0-2]).
%% ?- dif(X, Y), \+ X = Y, X = a, Y = b.
%% ?- when(?=(X, Y), Z = decided), X = a, var(Z), Y = b.
%% ?- put_attr(X, user, [a]), put_attr(X, user, [b, c]), get_attr(X, user, V), member(X, [a, b]).
%% ?- member(N, [0, 5, 50]), size(N, S).
%% ?- first_only(X).
