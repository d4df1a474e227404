% Four ways to sort.
insertion([], []).
insertion([X|Xs], Sorted) :- insertion(Xs, Rest), insert(X, Rest, Sorted).

insert(X, [], [X]).
insert(X, [Y|Ys], [X, Y|Ys]) :- X =< Y.
insert(X, [Y|Ys], [Y|Zs]) :- X > Y, insert(X, Ys, Zs).

quick([], Sorted, Sorted).
quick([Pivot|Xs], Sorted, Rest) :-
    partition(>(Pivot), Xs, Small, Large), quick(Small, Sorted, [Pivot|Later]), quick(Large, Later, Rest).

merge_sort([], []).
merge_sort([X], [X]).
merge_sort([X, Y|Zs], Sorted) :-
    halves([X, Y|Zs], As, Bs), merge_sort(As, Left), merge_sort(Bs, Right), merge(Left, Right, Sorted).

halves([], [], []).
halves([X|Xs], [X|As], Bs) :- halves(Xs, Bs, As).

merge([], Ys, Ys).
merge([X|Xs], [], [X|Xs]).
merge([X|Xs], [Y|Ys], [Z|Zs]) :- ( X =< Y -> Z = X, merge(Xs, [Y|Ys], Zs) ; Z = Y, merge([X|Xs], Ys, Zs) ).

by_length(Order, A, B) :- atom_length(A, M), atom_length(B, N), compare(Order, M-A, N-B).

%% ?- insertion([3, 1, 4, 1, 5, 9, 2, 6], Sorted).
%% ?- quick([3, 1, 4, 1, 5, 9, 2, 6], Sorted, []).
%% ?- merge_sort([3, 1, 4, 1.5, 5, 9, 2, 6], Sorted).
%% ?- predsort(by_length, [pear, fig, banana, kiwi, fig], Sorted).
