% Compiling expressions for a stack machine, and running the code.
code(N) --> { number(N) }, [push(N)].
code(X) --> { atom(X) }, [load(X)].
code(A + B) --> code(A), code(B), [add].
code(A * B) --> code(A), code(B), [mul].
code(let(X, E, Body)) --> code(E), [store(X)], code(Body).

execute(push(N), Stack/Env, [N|Stack]/Env).
execute(load(X), Stack/Env, [V|Stack]/Env) :- memberchk(X = V, Env).
execute(store(X), [V|Stack]/Env, Stack/[X = V|Env]).
execute(add, [B, A|Stack]/Env, [C|Stack]/Env) :- C is A + B.
execute(mul, [B, A|Stack]/Env, [C|Stack]/Env) :- C is A * B.

run(Expression, Code, Value) :- phrase(code(Expression), Code), foldl(execute, Code, []/[], [Value]/_).

%% ?- run(let(x, 2 + 3, x * (x + 1)), Code, Value).
