% Truth tables and conjunctive normal form.
:- op(200, fy, ~).
:- op(400, yfx, and).
:- op(500, yfx, or).
:- op(600, xfy, implies).

value(t, t).
value(f, f).
value(~A, V) :- value(A, X), ( X = t -> V = f ; V = t ).
value(A and B, V) :- value(A, X), ( X = t -> value(B, V) ; V = f ).
value(A or B, V) :- value(~(~A and ~B), V).
value(A implies B, V) :- value(~A or B, V).

assignment(Formula) :- term_variables(Formula, Vs), maplist([V]>>member(V, [t, f]), Vs).
tautology(Formula) :- forall(assignment(Formula), value(Formula, t)).

rewrite(A implies B, ~A or B).
rewrite(~ ~A, A).
rewrite(~(A or B), ~A and ~B).
rewrite(~(A and B), ~A or ~B).
rewrite(A or B and C, (A or B) and (A or C)).
rewrite(A and B or C, (A or C) and (B or C)).
rewrite(F, G) :- F =.. [Op|Args], select(A, Args, B, New), rewrite(A, B), G =.. [Op|New].

cnf(F, Normal) :- ( rewrite(F, G) -> cnf(G, Normal) ; Normal = F ).

%% ?- tautology(((P implies Q) implies P) implies P).
%% ?- assignment(P or Q implies P and Q), value(P or Q implies P and Q, V).
%% ?- cnf((p implies q) implies ~(r or s), Normal).
