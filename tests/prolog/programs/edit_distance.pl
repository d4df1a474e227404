% Dynamic programming by tabling: edit distance and the knapsack.
:- table distance/3, best/3.

distance([], Ys, D) :- length(Ys, D).
distance([X|Xs], [], D) :- length([X|Xs], D).
distance([X|Xs], [Y|Ys], D) :-
    distance(Xs, Ys, A), distance([X|Xs], Ys, B), distance(Xs, [Y|Ys], C),
    ( X == Y -> D = A ; min_list([A, B, C], Least), D is Least + 1 ).

words(A, B, D) :- atom_chars(A, Xs), atom_chars(B, Ys), distance(Xs, Ys, D).

best([], _, 0).
best([Weight-Worth|Items], Room, Total) :-
    best(Items, Room, Without),
    ( Weight > Room -> Total = Without ; Left is Room - Weight, best(Items, Left, With), Total is max(Without, With + Worth) ).

%% ?- words(intention, execution, D).
%% ?- best([12-4, 2-2, 1-1, 4-10, 1-2, 7-6], 15, Total).
