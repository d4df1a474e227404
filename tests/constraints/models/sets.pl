% Domains as values.

:- use_module(library(clpfd)).

run([List, Members]) :-
    list_to_fdset([5, 1, 2, 9], A), X in 2..6, fd_set(X, B), fdset_union(A, B, U), fdset_subtract(U, A, S), fdset_to_list(S, List),
    fdset_intersection(A, B, I), findall(Y, (Y in_set I, indomain(Y)), Members).
