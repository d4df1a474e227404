% The libraries of lists and sets, predicate by predicate.
formal(Goal, Formal) :- catch(Goal, error(Formal, _), true).

%% ?- append(X, [c], [a, b, c]), append([[a], [], [b]], Y), prefix([a|P], Y).
%% ?- select(b, [a, b, c, b], R), selectchk(b, [a, b, c, b], S).
%% ?- select(b, [a, b, b], x, R), selectchk(b, [a, b, b], x, S).
%% ?- select(x, L, [a]).
%% ?- nextto(X, Y, [1, 2, 3]), last([1, 2], Z).
%% ?- delete([f(1), g, f(_)], f(2), R).
%% ?- nth0(I, [a, b], X), nth1(J, [a, b], X).
%% ?- nth1(3, L, x), \+ nth1(0, [a], _), \+ nth0(2, [a], _).
%% ?- nth0(I, L, x, [a, b]), ( I == 2 -> ! ; true ).
%% ?- nth1(2, [a, b, c], X, R).
%% ?- formal(nth0(a, [x], _), E).
%% ?- once(reverse(X, [1, 2])), proper_length(X, N), same_length(X, Y).
%% ?- permutation([1, 2, 3], P).
%% ?- flatten([a, [B, [[], c]], "s"|T], F), flatten(x, G).
%% ?- numlist(2, 4, L), \+ numlist(2, 1, _), formal(numlist(1, a, _), E).
%% ?- sum_list([1, 2.5], S), sumlist([], Z), max_list([1, 3, 2], A), min_list([2, 1.0], B).
%% ?- max_member(A, [1, f(x), b]), min_member(B, [1, f(x), 0.5]), max_member(@=<, C, [1, 3, 2]).
%% ?- list_to_set([b, A, a, b, A, 1, 1.0], S), is_set(S), \+ is_set([a, a]).
%% ?- subtract([a, b, c, a], [a], S), intersection([a, b, c], [c, a], I), union([a, b], [b, c], U).
%% ?- subset([a, c], [c, b, a]), memberchk(f(X), [g, f(1), f(2)]), memberchk(a, L).
%% ?- pairs_keys_values(P, [b, a], [2, 1]), transpose_pairs(P, T), map_list_to_pairs(atom_length, [ab], M).
%% ?- group_pairs_by_key([a-1, a-2, b-3, a-4], G).
%% ?- ord_union([a, c], [b, c, d], U, N), ord_union([[b], [a, b]], V), ord_subtract(U, V, S).
%% ?- ord_intersection([a, b, d], [b, c, d], I), ord_symdiff([a, b], [b, c], D), ord_del_element(I, b, E).
%% ?- ord_subset([b], [a, b]), \+ ord_subset([c], [a, b]), ord_disjoint([a], [b]), ord_intersect([a], [a]).
%% ?- foldl([X, Y, A, B]>>(B is A + X * Y), [1, 2], [3, 4], 0, Dot), scanl(plus, [1, 2, 3], 0, Sums).
%% ?- partition([X, O]>>compare(O, X, 2), [1, 2, 3], L, E, G), maplist(plus, [1], Y, [3]).
%% ?- N = 5, maplist({N}/[X, Y]>>(Y is X + N), [1, 2], L).
%% ?- foreach(member(X, [1, 2]), member(X, [2, 1, Y])).
%% ?- sub_term(S, f(a, g(b))).
%% ?- offset(1, member(X, [a, b, c])), call_nth(member(Y, [a, b, c]), 2).
%% ?- aggregate_all(max(X), member(X, [1, 3, 2]), A), aggregate_all(bag(X), member(X, [b, a]), B).
%% ?- aggregate(count, member(X, [a, b, a]), N).
%% ?- gensym(g, A), gensym(g, B), reset_gensym(g), gensym(g, C).
%% ?- \+ nth0(-1, [a], _), \+ nth1(-1, _, _), formal(append(_, [a]), E), formal(get_assoc(a, _, _), F).
