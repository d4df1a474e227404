% Two copies of each number K, with K items between them.

:- use_module(library(clpfd)).

run(All) :- setof(Row, langford(7, Row), All).
langford(N, Row) :-
    M is 2 * N, length(Row, M), Row ins 1..N, numlist(1, N, Ks), maplist(copies(Row), Ks, As, Bs),
    append(As, Bs, Places), all_distinct(Places), Row = [First|_], last(Row, Last), First #< Last, labeling([ff], Places).
copies(Row, K, A, B) :- B #= A + K + 1, element(A, Row, K), element(B, Row, K).
