% Trees, sets, heaps, tables and graphs.

case(put_assoc, 1000, N) :- scrambled(N, L), empty_assoc(A), go, foldl(put, L, A, _).
case(put_assoc_atoms, 1000, N) :- atoms(N, L), empty_assoc(A), go, foldl(put, L, A, _).
case(get_assoc, 1000, N) :- assoc(N, A), go(5), between(1, N, I), get_assoc(I, A, _).
case(get_assoc_atoms, 1000, N) :- atoms(N, L), assoc_of(L, A), go(3), member(K, L), get_assoc(K, A, _).
case(get_assoc_records, 1000, N) :- records(N, L), assoc_of(L, A), go(2), member(K, L), get_assoc(K, A, _).
case(get_assoc_5, 1000, N) :- assoc(N, A), go(N, I), get_assoc(I, A, _, _, new).
case(del_assoc, 1000, N) :- assoc(N, A), go(N, I), del_assoc(I, A, _, _).
case(del_min_assoc, 1000, N) :- assoc(N, A), go(N), del_min_assoc(A, _, _, _).
case(max_assoc, 2000, N) :- assoc(N, A), go(N), max_assoc(A, _, _).
case(gen_assoc, 1000, N) :- assoc(N, A), go(10), gen_assoc(_, A, _).
case(gen_assoc_known, 200, N) :- assoc(N, A), go(N, I), gen_assoc(I, A, _).
case(list_to_assoc, 1000, N) :- pairs(N, L), go(5), list_to_assoc(L, _).
case(assoc_to_keys, 1000, N) :- assoc(N, A), go(20), assoc_to_keys(A, _).
case(map_assoc, 1000, N) :- assoc(N, A), go(10), map_assoc(double, A, _).
case(rb_insert, 1000, N) :- tree(N, T), go(N, I), rb_insert(T, I, new, _).
case(rb_insert_new, 1000, N) :- scrambled(N, L), rb_new(T), go, foldl(insert, L, T, _).
case(rb_lookup, 1000, N) :- tree(N, T), go(3), between(1, N, I), rb_lookup(I, _, T).
case(rb_update, 1000, N) :- tree(N, T), go(N, I), rb_update(T, I, new, _).
case(rb_delete, 1000, N) :- tree(N, T), go(N, I), rb_delete(T, I, _).
case(rb_next, 1000, N) :- tree(N, T), go(N, I), rb_next(T, I, _, _).
case(rb_in_known, 200, N) :- tree(N, T), go(N, I), rb_in(I, _, T).
case(rb_size, 1000, N) :- tree(N, T), go(20), rb_size(T, _).
case(rb_fold, 1000, N) :- tree(N, T), go(10), rb_fold(add_value, T, 0, _).
case(ord_memberchk, 1000, N) :- integers(N, L), go(100), ord_memberchk(N, L).
case(ord_add_element, 1000, N) :- integers(N, L), go(30), ord_add_element(L, N, _).
case(ord_del_element, 1000, N) :- integers(N, L), go(30), ord_del_element(L, N, _).
case(ord_union, 1000, N) :- sets(N, L, M), go(20), ord_union(L, M, _).
case(ord_union_4, 1000, N) :- sets(N, L, M), go(10), ord_union(L, M, _, _).
case(ord_union_sets, 1000, N) :- sets(N, L, M), go(5), ord_union([L, M, L, M], _).
case(ord_subtract, 1000, N) :- sets(N, L, M), go(20), ord_subtract(L, M, _).
case(ord_intersection, 1000, N) :- sets(N, L, M), go(20), ord_intersection(L, M, _).
case(ord_symdiff, 1000, N) :- sets(N, L, M), go(10), ord_symdiff(L, M, _).
case(ord_subset, 1000, N) :- integers(N, L), go(20), ord_subset(L, L).
case(ord_intersect_early, 200, N) :- integers(N, L), go(N), ord_intersect(L, L).
case(is_ordset, 1000, N) :- integers(N, L), go(20), is_ordset(L).
case(list_to_heap, 1000, N) :- pairs(N, L), go(10), list_to_heap(L, _).
case(heap_to_list, 1000, N) :- pairs(N, L), list_to_heap(L, H), go, heap_to_list(H, _).
case(delete_from_heap, 200, N) :- pairs(N, L), list_to_heap(L, H), go(20), once(delete_from_heap(H, _, 5, _)).
case(ht_put, 1000, N) :- scrambled(N, L), ht_new(T), go, maplist(enter(T), L).
case(ht_get, 1000, N) :- atoms(N, L), ht_new(T), maplist(enter(T), L), go(2), member(K, L), ht_get(T, K, _).
case(ht_size, 200, N) :- integers(N, L), ht_new(T), maplist(enter(T), L), go(N), ht_size(T, _).
case(add_nb_set, 1000, N) :- empty_nb_set(S), go(N, I), add_nb_set(f(I), S).
case(add_nb_set_known, 1000, N) :- empty_nb_set(S), go(N, I), K is I mod 50, add_nb_set(K, S, _).
case(edges_to_ugraph, 1000, N) :- tree_edges(N, E), go(2), vertices_edges_to_ugraph([], E, _).
case(ugraph_edges, 1000, N) :- graph(N, G), go(10), edges(G, _).
case(neighbours, 1000, N) :- graph(N, G), go(30), neighbours(N, G, _).
case(add_edges, 500, N) :- graph(N, G), go(20), add_edges(G, [1-3], _).
case(del_vertices, 200, N) :- graph(N, G), sets(N, _, M), go, del_vertices(G, M, _).
case(transpose_ugraph, 1000, N) :- graph(N, G), go, transpose_ugraph(G, _).
case(reachable, 100, N) :- graph(N, G), go, reachable(1, G, _).
case(top_sort, 100, N) :- graph(N, G), go, top_sort(G, _).
case(transitive_closure, 20, N) :- graph(N, G), go, transitive_closure(G, _).
case(option, 5000, N) :- go(N), option(c(_), [a(1), b(2), c(3)], 0).
case(select_option, 3000, N) :- go(N), select_option(c(_), [a(1), b(2), c(3)], _).
case(merge_options, 1000, N) :- go(N), merge_options([a(1), b(2)], [b(3), c(4)], _).
case(random, 10000, N) :- go(N), random(_).
case(random_between, 10000, N) :- go(N), random_between(1, 6, _).
case(random_member, 1000, N) :- integers(N, L), go(200), random_member(_, L).
case(random_select, 1000, N) :- integers(N, L), go(50), random_select(_, L, _).
case(random_permutation, 1000, N) :- integers(N, L), go(3), random_permutation(L, _).
case(randseq, 500, N) :- go(3), randseq(N, N, _).

put(Key, Old, New) :- put_assoc(Key, Old, Key, New).
insert(Key, Old, New) :- rb_insert_new(Old, Key, Key, New).
enter(Table, Key) :- ht_put(Table, Key, Key).
add_value(_-Value, Before, After) :- After is Before + Value.

assoc(N, Assoc) :- integers(N, Keys), assoc_of(Keys, Assoc).
assoc_of(Keys, Assoc) :- pairs_keys_values(Pairs, Keys, Keys), list_to_assoc(Pairs, Assoc).
tree(N, Tree) :- pairs(N, Pairs), list_to_rbtree(Pairs, Tree).
sets(N, All, Evens) :- integers(N, All), maplist(double, All, Evens).
tree_edges(N, Edges) :- findall(From-To, ( between(2, N, To), From is To // 2 ), Edges).
graph(N, Graph) :- tree_edges(N, Edges), vertices_edges_to_ugraph([], Edges, Graph).
