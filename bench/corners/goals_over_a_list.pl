% expect: [60000,60000]
% Solution sequences and foreach/2, whose goals hold a long list.

run([Greatest, Count]) :-
    numlist(1, 60000, List),
    once(order_by([desc(Greatest)], member(Greatest, List))),
    aggregate_all(count, distinct(member(_, List)), Count),
    foreach(member(Item, List), differs(Item, List)).

differs(Item, List) :- Item \== List.
