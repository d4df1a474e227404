% A small Lisp with closures, whose errors are exceptions.
eval(N, _, N) :- number(N), !.
eval(X, Env, V) :- atom(X), !, ( memberchk(X-Found, Env) -> V = Found ; throw(unbound(X)) ).
eval([quote, X], _, X) :- !.
eval([if, C, A, B], Env, V) :- !, ( eval(C, Env, 0) -> eval(B, Env, V) ; eval(A, Env, V) ).
eval([lambda, Names, Body], Env, closure(Names, Body, Env)) :- !.
eval([Op, A, B], Env, V) :-
    memberchk(Op, [+, -, *]), !, eval(A, Env, X), eval(B, Env, Y), E =.. [Op, X, Y], V is E.
eval([F|Args], Env, V) :-
    eval(F, Env, closure(Names, Body, Saved)),
    maplist(argument(Env), Args, Values),
    pairs_keys_values(Frame, Names, Values),
    append(Frame, Saved, Inner),
    eval(Body, Inner, V).

argument(Env, Expression, Value) :- eval(Expression, Env, Value).

program(factorial, [[lambda, [f], [f, f, 10]], [lambda, [f, n], [if, n, [*, n, [f, f, [-, n, 1]]], 1]]]).
program(broken, [+, 1, y]).

result(Name, Value) :- program(Name, Program), catch(eval(Program, [], Value), Error, Value = Error).

%% ?- result(Name, Value).
