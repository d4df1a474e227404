% The libraries of trees, heaps and graphs.
:- use_module(library(ugraphs)).
:- use_module(library(heaps)).

squares(N, Assoc) :- numlist(1, N, Is), empty_assoc(Empty), foldl(square, Is, Empty, Assoc).
square(I, Assoc, Larger) :- Key is I * 37 mod 101, put_assoc(Key, Assoc, I, Larger).
without(Key, Assoc, Smaller) :- del_assoc(Key, Assoc, _, Smaller).

thinned(Pairs, Min, Max) :-
    squares(100, Full), numlist(5, 96, Keys), foldl(without, Keys, Full, Thin),
    del_min_assoc(Thin, Min, _, Less), max_assoc(Less, Max, _), map_assoc(succ, Less, More),
    assoc_to_list(More, Pairs).

entry(Key, Value) :- list_to_assoc([b-2, a-1, c-3], Assoc), gen_assoc(Key, Assoc, Value).

heap_sorted(Pairs, Sorted, Size) :-
    list_to_heap(Pairs, Heap), heap_size(Heap, Size), heap_to_list(Heap, Sorted).

graph(G) :- vertices_edges_to_ugraph([z], [a-b, b-c, a-d, d-c], G).

tree_summary(Pairs, Size, Least) :-
    list_to_rbtree([b-2, a-1], A), rb_insert_new(A, c, 3, B), \+ rb_insert_new(B, c, 0, _),
    rb_update(B, b, 20, C), rb_del_min(C, Least, _, D), rb_visit(D, Pairs), rb_size(D, Size).

%% ?- thinned(Pairs, Min, Max).
%% ?- entry(Key, Value).
%% ?- heap_sorted([3-c, 1-a, 5-e, 2-b, 4-d], Sorted, Size).
%% ?- graph(G), edges(G, E), neighbours(a, G, N), reachable(b, G, R).
%% ?- graph(G), transitive_closure(G, C), transpose_ugraph(G, T).
%% ?- graph(G), del_vertices(G, [d, z], H), top_sort(H, S), add_edges(H, [c-a], I), \+ top_sort(I, _).
%% ?- tree_summary(Pairs, Size, Least).
%% ?- option(a(X), [b(1), a = 2]), option(c(Y), [], 3).
%% ?- occurrences_of_var(X, f(X, g(X, Y)), N), contains_term(g(_), f(g(1))), free_of_var(Y, f(X)).
