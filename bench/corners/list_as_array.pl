% expect: 112507500
% Each item of a list, fetched by its position.

run(Sum) :- numlist(1, 15000, List), add_items(15000, List, 0, Sum).

add_items(0, _, Sum, Sum) :- !.
add_items(Index, List, Before, Sum) :-
    nth1(Index, List, Item), After is Before + Item, Next is Index - 1, add_items(Next, List, After, Sum).
