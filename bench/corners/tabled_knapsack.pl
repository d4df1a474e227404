% expect: 586
% Many small tables, each called with the items that are left.

:- table best/3.

best([], _, 0).
best([item(Weight, Value)|Items], Room, Best) :-
    best(Items, Room, Without),
    (   Weight =< Room
    ->  Left is Room - Weight, best(Items, Left, With), Best is max(Without, With + Value)
    ;   Best = Without
    ).

item(Number, item(Weight, Value)) :- Weight is Number * 7 mod 13 + 1, Value is Number * 11 mod 17.

run(Best) :- numlist(1, 150, Numbers), maplist(item, Numbers, Items), best(Items, 200, Best).
