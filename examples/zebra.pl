% The zebra puzzle
%
% Question: Who keeps the zebra, and who drinks water?
%
% Five houses stand in a row. Each has its own colour, owner, pet, drink and sport. The street
% starts as five blanks, and each clue fills in part of it by unification. When a clue does not
% fit, the search goes back and tries an earlier one at another house.
%
% Try:
% - `street(Houses)` shows the whole solution. Choose the grid view for it.
% - `owners(dane, Water)` has no answer: see which clue gets in the way.
%
% Goal: owners(Zebra, Water)
% Tags: puzzle, unification, backtracking
% Also: Einstein's riddle, logic puzzle, five houses

owners(Zebra, Water) :-
    street(Houses),
    member(h(_, Zebra, zebra, _, _), Houses),
    member(h(_, Water, _, water, _), Houses).

% h(Colour, Owner, Pet, Drink, Sport)
street(Houses) :-
    Houses = [h(_, norwegian, _, _, _), _, Middle, _, _],
    Middle = h(_, _, _, milk, _),
    member(h(red, scot, _, _, _), Houses),
    member(h(_, spaniard, dog, _, _), Houses),
    member(h(green, _, _, coffee, _), Houses),
    member(h(_, dane, _, tea, _), Houses),
    left_of(h(ivory, _, _, _, _), h(green, _, _, _, _), Houses),
    member(h(_, _, snail, _, golf), Houses),
    member(h(yellow, _, _, _, judo), Houses),
    beside(h(_, _, _, _, polo), h(_, _, fox, _, _), Houses),
    beside(h(_, _, _, _, judo), h(_, _, horse, _, _), Houses),
    member(h(_, _, _, juice, rowing), Houses),
    member(h(_, greek, _, _, tennis), Houses),
    beside(h(_, norwegian, _, _, _), h(blue, _, _, _, _), Houses).

left_of(Left, Right, [Left, Right|_]).
left_of(Left, Right, [_|Houses]) :- left_of(Left, Right, Houses).

beside(One, Other, Houses) :- left_of(One, Other, Houses).
beside(One, Other, Houses) :- left_of(Other, One, Houses).

?- owners(Zebra, Water).
