% expect: 100000
% A producer, and a filter that is woken for each item.

evens(Items, Count0, Count) :- freeze(Items, take(Items, Count0, Count)).

take([], Count, Count).
take([Item|Items], Count0, Count) :- Count1 is Count0 + 1 - Item mod 2, evens(Items, Count1, Count).

produce(Next, Last, Items) :-
    (   Next > Last -> Items = []
    ;   Items = [Next|Rest], After is Next + 1, produce(After, Last, Rest)
    ).

run(Count) :- evens(Items, 0, Count), produce(1, 200000, Items).
