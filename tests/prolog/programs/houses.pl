% Who keeps the parrot? Four houses, by generate and test.
street(Houses) :-
    length(Houses, 4),
    Houses = [house(_, lena, _)|_],
    member(house(red, ines, _), Houses),
    member(house(_, omar, cat), Houses),
    left_of(house(white, _, _), house(green, _, _), Houses),
    nth1(3, Houses, house(blue, _, _)),
    beside(house(_, _, dog), house(_, piet, fish), Houses),
    member(house(_, _, parrot), Houses).

left_of(A, B, List) :- append(_, [A, B|_], List).
beside(A, B, List) :- left_of(A, B, List) ; left_of(B, A, List).

%% ?- street(Houses).
