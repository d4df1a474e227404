% Random choices. Each run starts from the same seed.

%! random(-Float) is assumed
%  Float is between 0 and 1.
random(Float) :- Float is random_float.

%! random(+Low, +High, -Number) is assumed
%  Number is at least Low and less than High: an integer if both are.
random(Low, High, Number) :-
    (   integer(Low), integer(High)
    ->  ( Low < High -> true ; domain_error(random_range, Low-High) ),
        Number is Low + random(High - Low)
    ;   Number is Low + (High - Low) * random_float
    ).

%! random_between(+Low, +High, -Integer) is assumed
%  Integer is from Low to High.
random_between(Low, High, Integer) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    Integer is Low + random(High - Low + 1).

%! random_member(-Item, +List) is assumed
%  Item is an item of List.
random_member(Item, List) :- random_position(List, Position), nth1(Position, List, Item).

random_position(List, Position) :- must_be(list, List), length(List, Count), random_between(1, Count, Position).

%! random_select(-Item, +List, -Rest) is assumed
%  Item is an item of List, and Rest has the others.
random_select(Item, List, Rest) :- random_position(List, Position), nth1(Position, List, Item, Rest).

%! random_permutation(+List, -Shuffled) is assumed
%  Shuffled has the items of List in any order.
random_permutation(List, Shuffled) :-
    must_be(list, List),
    randomly_keyed(List, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Shuffled).

randomly_keyed([], []).
randomly_keyed([Item|Items], [Key-Item|Pairs]) :- Key is random(1 << 59), randomly_keyed(Items, Pairs).

%! randseq(+Count, +High, -List) is assumed
%! randset(+Count, +High, -Set) is assumed
%  Count different integers from 1 to High, in any order or sorted.
randseq(Count, High, List) :- randset(Count, High, Set), random_permutation(Set, List).
randset(Count, High, Set) :-
    must_be(nonneg, Count),
    Count =< High,
    First is High - Count + 1,
    (   integer(High), High =< min(8 * Count, 1000000)
    ->  functor(Slots, slots, High), slotted(First, High, Slots),
        Slots =.. [_|All], include(nonvar, All, Members), Set = Members
    ;   empty_assoc(None), sampled(First, High, None, Chosen), assoc_to_keys(Chosen, Set)
    ).

% Floyd's method: one draw for each member, however large High is.
sampled(Bound, High, Chosen0, Chosen) :-
    (   Bound > High
    ->  Chosen = Chosen0
    ;   random_between(1, Bound, Drawn),
        ( get_assoc(Drawn, Chosen0, _) -> Member = Bound ; Member = Drawn ),
        put_assoc(Member, Chosen0, true, Chosen1),
        Next is Bound + 1,
        sampled(Next, High, Chosen1, Chosen)
    ).

% The same draws, where a slot for each integer is cheaper than a tree.
slotted(Bound, High, Slots) :-
    (   Bound > High
    ->  true
    ;   Drawn is 1 + random(Bound),
        arg(Drawn, Slots, Slot),
        ( var(Slot) -> Slot = Drawn ; arg(Bound, Slots, Bound) ),
        Next is Bound + 1,
        slotted(Next, High, Slots)
    ).

%! maybe is assumed
%! maybe(+Probability) is assumed
%  Succeeds half of the time, or with Probability.
maybe :- maybe(0.5).
maybe(Probability) :- must_be(between(0.0, 1.0), Probability), random_float < Probability.

%! maybe(+Times, +OutOf) is assumed
%  Succeeds so many Times OutOf so many.
maybe(Times, OutOf) :- must_be(nonneg, OutOf), must_be(between(0, OutOf), Times), Times > 0, random(OutOf) < Times.

%! set_random(+Option) is assumed
%  Starts afresh from `seed(Integer)`, or from the clock for `seed(random)`.

%! random_subseq(+List, -Chosen, -Rest) is assumed
%  Each item of List is in Chosen or else in Rest, with equal chances.
random_subseq(List, Chosen, Rest) :- must_be(list, List), partition(by_chance(0.5), List, Chosen, Rest).

%! random_numlist(+Probability, +Low, +High, -List) is assumed
%  List has each integer from Low to High with Probability.
random_numlist(Probability, Low, High, List) :-
    findall(Number, ( between(Low, High, Number), maybe(Probability) ), List).

by_chance(Probability, _) :- maybe(Probability).
