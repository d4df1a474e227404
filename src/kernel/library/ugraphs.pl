% Directed graphs, as ordered lists of Vertex-Neighbours, where Neighbours is an ordered set.

expect_graph(Graph) :- '$expect'(list(pair), Graph), pairs_values(Graph, Ends), '$expect'(list(list), Ends).

%! vertices_edges_to_ugraph(+Vertices, +Edges, -Graph) is clauses
%  Graph has the `From-To` edges, their ends, and Vertices.
:- guard(vertices_edges_to_ugraph(Vertices, Edges, _), ( must_be(list, Vertices), must_be(list(pair), Edges) )).
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    pairs_keys_values(Edges, Starts, Ends),
    append([Vertices, Starts, Ends], Named),
    sort(Named, All),
    sort(Edges, Sorted),
    group_pairs_by_key(Sorted, Groups),
    with_isolated(All, Groups, Graph).

with_isolated([], _, []).
with_isolated([Vertex|Vertices], Groups, [Vertex-Neighbours|Graph]) :-
    (   Groups = [From-Ends|Rest], From == Vertex -> Neighbours = Ends, Later = Rest
    ;   Neighbours = [], Later = Groups
    ),
    with_isolated(Vertices, Later, Graph).

%! vertices(+Graph, -Vertices) is clauses
%! edges(+Graph, -Edges) is clauses
%  The vertices of Graph, or its `From-To` edges, in order.
:- guard(vertices(Graph, _), expect_graph(Graph)).
:- guard(edges(Graph, _), expect_graph(Graph)).
vertices(Graph, Vertices) :- pairs_keys(Graph, Vertices).
edges(Graph, Edges) :- foldl(edges_from, Graph, Edges, []).

edges_from(From-Ends, Edges, Rest) :- foldl(edge_to(From), Ends, Edges, Rest).
edge_to(From, To, [From-To|Edges], Edges).

%! neighbours(+Vertex, +Graph, -Neighbours) is clauses
%! neighbors(+Vertex, +Graph, -Neighbours) is clauses
%  The ends of the edges from Vertex.
:- guard(neighbours(_, Graph, _), ( Graph \== [], expect_graph(Graph) )).
neighbours(Vertex, [First-Ends|Graph], Neighbours) :-
    ( First == Vertex -> Neighbours = Ends ; neighbours(Vertex, Graph, Neighbours) ).
neighbors(Vertex, Graph, Neighbours) :- neighbours(Vertex, Graph, Neighbours).

%! add_vertices(+Graph, +Vertices, -Larger) is clauses
%! add_edges(+Graph, +Edges, -Larger) is clauses
%! ugraph_union(+Graph, +Other, -Larger) is clauses
%  Larger is Graph with these vertices, these edges, or all of Other.
add_vertices(Graph, Vertices, Larger) :-
    vertices_edges_to_ugraph(Vertices, [], Other), ugraph_union(Graph, Other, Larger).
add_edges(Graph, Edges, Larger) :-
    vertices_edges_to_ugraph([], Edges, Other), ugraph_union(Graph, Other, Larger).

:- guard(ugraph_union(Graph, Other, _), ( expect_graph(Graph), expect_graph(Other) )).
ugraph_union(Graph, Other, Larger) :-
    append(Graph, Other, Both), vertices(Both, Vertices), edges(Both, Edges),
    vertices_edges_to_ugraph(Vertices, Edges, Larger).

%! del_vertices(+Graph, +Vertices, -Smaller) is clauses
%! del_edges(+Graph, +Edges, -Smaller) is clauses
%  Smaller is Graph without these vertices and their edges, or without these edges.
:- guard(del_vertices(Graph, _, _), expect_graph(Graph)).
del_vertices(Graph, Vertices, Smaller) :- sort(Vertices, Unwanted), convlist(kept(Unwanted), Graph, Smaller).

kept(Unwanted, Vertex-Ends, Vertex-Rest) :-
    ord_disjoint([Vertex], Unwanted), ord_subtract(Ends, Unwanted, Rest).

del_edges(Graph, Edges, Smaller) :-
    sort(Edges, Unwanted), edges(Graph, All), ord_subtract(All, Unwanted, Rest),
    vertices(Graph, Vertices), vertices_edges_to_ugraph(Vertices, Rest, Smaller).

%! transpose_ugraph(+Graph, -Transposed) is clauses
%  Transposed has the edges of Graph, turned round.
transpose_ugraph(Graph, Transposed) :-
    vertices(Graph, Vertices), edges(Graph, Edges), transpose_pairs(Edges, Turned),
    vertices_edges_to_ugraph(Vertices, Turned, Transposed).

%! complement(+Graph, -Complement) is clauses
%  Complement has an edge from a vertex to another wherever Graph has none.
complement(Graph, Complement) :- vertices(Graph, Vertices), maplist(unlinked(Vertices), Graph, Complement).

unlinked(Vertices, Vertex-Ends, Vertex-Others) :-
    ord_add_element(Ends, Vertex, Linked), ord_subtract(Vertices, Linked, Others).

%! compose(+First, +Second, -Composed) is clauses
%  Composed has an edge for each edge of First that is followed by one of Second.
compose(First, Second, Composed) :-
    vertices(Second, Vertices), add_vertices(First, Vertices, Whole), list_to_assoc(Second, Index),
    maplist(followed(Index), Whole, Composed).

followed(Index, Vertex-Middles, Vertex-Ends) :- convlist(ends_in(Index), Middles, Sets), ord_union(Sets, Ends).
ends_in(Index, Vertex, Ends) :- get_assoc(Vertex, Index, Ends).

%! reachable(+Vertex, +Graph, -Vertices) is clauses
%  Vertices is the ordered set of Vertex and all that paths from it lead to.
reachable(Vertex, Graph, Vertices) :-
    list_to_assoc(Graph, Index), reached([Vertex], Index, [Vertex], Vertices).

reached([], _, Seen, Seen).
reached([Vertex|Vertices], Index, Seen, All) :-
    get_assoc(Vertex, Index, Ends), ord_union(Seen, Ends, More, New), append(New, Vertices, Pending),
    reached(Pending, Index, More, All).

%! transitive_closure(+Graph, -Closure) is clauses
%  Closure has an edge wherever Graph has a path of one or more edges.
:- guard(transitive_closure(Graph, _), expect_graph(Graph)).
transitive_closure(Graph, Closure) :- list_to_assoc(Graph, Index), maplist(closed(Index), Graph, Closure).

closed(Index, Vertex-Ends, Vertex-All) :- reached(Ends, Index, Ends, All).

%! top_sort(+Graph, -Sorted) is clauses
%  Sorted lists the vertices so that every edge points forward. Fails if Graph has a cycle.
top_sort(Graph, Sorted) :-
    transpose_ugraph(Graph, Transposed),
    maplist(in_degree, Transposed, Degrees),
    convlist(source, Degrees, Sources),
    list_to_assoc(Graph, Index),
    list_to_assoc(Degrees, Waiting),
    same_length(Graph, Sorted),
    released(Sources, Index, Waiting, Sorted).

in_degree(Vertex-Starts, Vertex-Degree) :- length(Starts, Degree).
source(Vertex-0, Vertex).

released([], _, _, []).
released([Vertex|Vertices], Index, Waiting, [Vertex|Sorted]) :-
    get_assoc(Vertex, Index, Ends), foldl(one_less, Ends, Waiting-Vertices, Later-Ready),
    released(Ready, Index, Later, Sorted).

one_less(Vertex, Waiting-Vertices, Later-Ready) :-
    get_assoc(Vertex, Waiting, Degree, Later, Less), Less is Degree - 1,
    ( Less =:= 0 -> Ready = [Vertex|Vertices] ; Ready = Vertices ).
