% An interpreter for a small imperative language.
:- op(950, xfx, do).
:- op(940, fx, while).

run(skip, Env, Env).
run((A ; B), Env0, Env) :- run(A, Env0, Env1), run(B, Env1, Env).
run(X := E, Env0, Env) :- eval(E, Env0, V), put_assoc(X, Env0, V, Env).
run(if(C, A, B), Env0, Env) :-
    test(C, Env0, Truth), ( Truth == yes -> run(A, Env0, Env) ; run(B, Env0, Env) ).
run(while C do Body, Env0, Env) :- run(if(C, (Body ; while C do Body), skip), Env0, Env).

eval(N, _, N) :- integer(N).
eval(X, Env, V) :- atom(X), get_assoc(X, Env, V).
eval(E, Env, V) :- E =.. [Op, A, B], eval(A, Env, X), eval(B, Env, Y), F =.. [Op, X, Y], V is F.

test(C, Env, Truth) :-
    C =.. [Op, A, B], eval(A, Env, X), eval(B, Env, Y), ( call(Op, X, Y) -> Truth = yes ; Truth = no ).

collatz(Start, Values) :-
    list_to_assoc([n-Start, steps-0], Env0),
    run(while n > 1 do (if(n mod 2 =:= 0, n := n // 2, n := 3 * n + 1) ; steps := steps + 1), Env0, Env),
    assoc_to_list(Env, Values).

%% ?- collatz(27, Values).
