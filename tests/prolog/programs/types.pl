% Type inference for the simply typed lambda calculus.
type(Env, v(X), T) :- memberchk(X:Known, Env), unify_with_occurs_check(Known, T).
type(Env, fn(X, Body), A -> B) :- type([X:A|Env], Body, B).
type(Env, ap(F, X), B) :- type(Env, F, T), type(Env, X, A), unify_with_occurs_check(T, (A -> B)).

term(k, fn(x, fn(y, v(x)))).
term(s, fn(f, fn(g, fn(x, ap(ap(v(f), v(x)), ap(v(g), v(x))))))).
term(omega, fn(x, ap(v(x), v(x)))).
term(twice, fn(f, fn(x, ap(v(f), ap(v(f), v(x)))))).

typed(Name, Type) :- term(Name, Term), type([], Term, Type).

%% ?- typed(Name, Type).
