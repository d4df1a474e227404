% Each item counts the occurrences of its own index, by reification and by cardinality.

:- use_module(library(clpfd)).

run(A-B) :- findall(S, by_truths(7, S), A), findall(S, by_cardinality(12, S), B).
series(N, S, Is) :- length(S, N), M is N - 1, S ins 0..M, numlist(0, M, Is).
by_truths(N, S) :- series(N, S, Is), maplist(occurs(S), Is, S), label(S).
occurs(S, I, Count) :- maplist(is_value(I), S, Bs), sum(Bs, #=, Count).
is_value(I, X, B) :- B #<==> X #= I.
by_cardinality(N, S) :-
    series(N, S, Is), pairs_keys_values(Ps, Is, S), global_cardinality(S, Ps),
    scalar_product(Is, S, #=, N), labeling([ff], S).
