% Lists, pairs and sorting.

case(member_each, 1000, N) :- integers(N, L), go(50), member(_, L).
case(member_last, 1000, N) :- integers(N, L), go(50), member(N, L).
case(memberchk_integer, 1000, N) :- integers(N, L), go(200), memberchk(N, L).
case(memberchk_atom, 500, N) :- atoms(N, L), go(300), \+ memberchk(none, L).
case(memberchk_pair, 500, N) :- pairs(N, L), go(200), memberchk(1-_, L).
case(memberchk_string, 500, N) :- strings(N, L), go(100), \+ memberchk("none", L).
case(memberchk_short, 10000, N) :- go(N), memberchk(d, [a, b, c, d, e]).
case(append, 1000, N) :- integers(N, L), go(100), append(L, [x], _).
case(append_split, 1000, N) :- integers(N, L), go(30), append(_, _, L).
case(append_last, 1000, N) :- integers(N, L), go(30), append(_, [_], L).
case(append_lists, 1000, N) :- length(L, N), maplist(=([a, b]), L), go(20), append(L, _).
case(prefix, 1000, N) :- integers(N, L), go(30), prefix(_, L).
case(select, 1000, N) :- integers(N, L), go(30), select(_, L, _).
case(select_4, 1000, N) :- integers(N, L), go(30), select(N, L, x, _).
case(selectchk, 1000, N) :- integers(N, L), go(30), selectchk(N, L, _).
case(nextto, 1000, N) :- integers(N, L), go(30), nextto(_, _, L).
case(delete, 1000, N) :- pairs(N, L), go(20), delete(L, 1-_, _).
case(nth0, 1000, N) :- integers(N, L), go(200), nth0(N, [0|L], _).
case(nth1, 1000, N) :- integers(N, L), go(200), nth1(N, L, _).
case(nth1_short, 10000, N) :- go(N), nth1(3, [a, b, c, d], _).
case(nth1_each, 1000, N) :- integers(N, L), go(20), nth1(_, L, _).
case(nth1_search, 1000, N) :- integers(N, L), go(20), nth1(_, L, N).
case(nth1_4, 1000, N) :- integers(N, L), go(30), nth1(N, L, _, _).
case(nth0_4_each, 1000, N) :- integers(N, L), go(20), nth0(_, L, _, _).
case(last, 1000, N) :- integers(N, L), go(100), last(L, _).
case(length, 1000, N) :- integers(N, L), go(300), length(L, _).
case(length_short, 20000, N) :- go(N), length([a, b, c], _).
case(length_make, 1000, N) :- go(200), length(_, N).
case(length_generate, 5000, N) :- go, once(( length(_, K), K >= N )).
case(length_generate_partial, 5000, N) :- go, once(( length([a|_], K), K >= N )).
case(is_list, 1000, N) :- integers(N, L), go(300), is_list(L).
case(same_length, 1000, N) :- integers(N, L), go(100), same_length(L, _).
case(proper_length, 1000, N) :- integers(N, L), go(200), proper_length(L, _).
case(reverse, 1000, N) :- integers(N, L), go(50), reverse(L, _).
case(permutation, 50, N) :- go(N), permutation([a, b, c, d, e], _).
case(flatten, 1000, N) :- length(L, N), maplist(=([a, [b]]), L), go(5), flatten(L, _).
case(clumped, 1000, N) :- integers(N, L), go(20), clumped(L, _).
case(numlist, 1000, N) :- go(50), numlist(1, N, _).
case(numlist_short, 5000, N) :- go(N), numlist(1, 4, _).
case(sum_list, 1000, N) :- integers(N, L), go(50), sum_list(L, _).
case(sum_list_floats, 1000, N) :- floats(N, L), go(30), sum_list(L, _).
case(max_list, 1000, N) :- scrambled(N, L), go(50), max_list(L, _).
case(max_member, 1000, N) :- scrambled(N, L), go(20), max_member(_, L).
case(min_member, 1000, N) :- records(N, L), go(10), min_member(_, L).
case(max_member_3, 1000, N) :- scrambled(N, L), go(10), max_member(@=<, _, L).
case(list_to_set, 1000, N) :- atoms(N, L), go(3), list_to_set(L, _).
case(is_set, 1000, N) :- scrambled(N, L), go(10), is_set(L).
case(subtract, 1000, N) :- integers(N, L), integers(200, M), go, subtract(L, M, _).
case(intersection, 1000, N) :- atoms(N, L), atoms(200, M), go, intersection(L, M, _).
case(union, 1000, N) :- pairs(N, L), pairs(100, M), go, union(L, M, _).
case(subset, 1000, N) :- length(L, N), maplist(=(200), L), integers(200, M), go, subset(L, M).
case(pairs_keys_values, 1000, N) :- pairs(N, L), go(30), pairs_keys_values(L, _, _).
case(pairs_zip, 1000, N) :- integers(N, L), go(30), pairs_keys_values(_, L, L).
case(pairs_values, 1000, N) :- pairs(N, L), go(50), pairs_values(L, _).
case(group_pairs_by_key, 1000, N) :- pairs(N, L), go(20), group_pairs_by_key(L, _).
case(transpose_pairs, 1000, N) :- pairs(N, L), go(10), transpose_pairs(L, _).
case(map_list_to_pairs, 1000, N) :- integers(N, L), go(20), map_list_to_pairs(double, L, _).
case(sort_integers, 1000, N) :- scrambled(N, L), go(10), sort(L, _).
case(sort_sorted, 1000, N) :- integers(N, L), go(50), sort(L, _).
case(sort_atoms, 1000, N) :- atoms(N, L), go(5), sort(L, _).
case(sort_strings, 1000, N) :- strings(N, L), go(3), sort(L, _).
case(sort_floats, 1000, N) :- floats(N, L), go(5), msort(L, _).
case(sort_records, 1000, N) :- records(N, L), go(3), msort(L, _).
case(sort_variables, 1000, N) :- length(L, N), go(30), sort(L, _).
case(sort_short, 5000, N) :- go(N), msort([c, a, d, b], _).
case(sort_4, 1000, N) :- records(N, L), go(3), sort(2, @>=, L, _).
case(keysort, 1000, N) :- pairs(N, L), go(10), keysort(L, _).
case(predsort, 1000, N) :- scrambled(N, L), go, predsort(compare, L, _).
