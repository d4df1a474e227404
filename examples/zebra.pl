% The zebra puzzle
%
% Question: Who keeps the zebra, and who drinks water?
%
% Five houses stand in a row. Each has its own colour, owner, pet, drink and sport. The street
% starts as five blanks, and each clue fills in part of it by unification. When a clue does not
% fit, the search goes back and tries an earlier one at another house.
%
% Try:
% - `street(Houses)` gives the whole solution. Choose Grid to see it with a house on each row.
% - `owners(dane, Water)` has no answer: see which clue stops the furthest attempt.
%
% Goal: owners(Zebra, Water)
% Tags: puzzle, unification, backtracking
% Also: Einstein's riddle, logic puzzle, five houses

owners(Zebra, Water) :-
    Houses = [_, _, _, _, _],
    member(h(_, Zebra, zebra, _, _), Houses),
    member(h(_, Water, _, water, _), Houses),
    street(Houses).

% The clues that say most come first, which saves a lot of search.
street(Houses) :-
    Houses = [_, _, _, _, _],
    clue(norwegian_is_first, Houses),
    clue(norwegian_is_beside_blue, Houses),
    clue(milk_is_in_the_middle, Houses),
    clue(ivory_is_left_of_green, Houses),
    clue(green_drinks_coffee, Houses),
    clue(scot_lives_in_red, Houses),
    clue(yellow_does_judo, Houses),
    clue(judo_is_beside_the_horse, Houses),
    clue(dane_drinks_tea, Houses),
    clue(rower_drinks_juice, Houses),
    clue(spaniard_keeps_the_dog, Houses),
    clue(greek_plays_tennis, Houses),
    clue(golfer_keeps_the_snail, Houses),
    clue(polo_is_beside_the_fox, Houses),
    clue(someone_keeps_the_zebra, Houses),
    clue(someone_drinks_water, Houses).

% h(Colour, Owner, Pet, Drink, Sport)
clue(norwegian_is_first, [h(_, norwegian, _, _, _)|_]).
clue(norwegian_is_beside_blue, Houses) :-
    beside(h(_, norwegian, _, _, _), h(blue, _, _, _, _), Houses).
clue(milk_is_in_the_middle, [_, _, h(_, _, _, milk, _), _, _]).
clue(ivory_is_left_of_green, Houses) :-
    left_of(h(ivory, _, _, _, _), h(green, _, _, _, _), Houses).
clue(green_drinks_coffee, Houses) :-
    member(h(green, _, _, coffee, _), Houses).
clue(scot_lives_in_red, Houses) :-
    member(h(red, scot, _, _, _), Houses).
clue(yellow_does_judo, Houses) :-
    member(h(yellow, _, _, _, judo), Houses).
clue(judo_is_beside_the_horse, Houses) :-
    beside(h(_, _, _, _, judo), h(_, _, horse, _, _), Houses).
clue(dane_drinks_tea, Houses) :-
    member(h(_, dane, _, tea, _), Houses).
clue(rower_drinks_juice, Houses) :-
    member(h(_, _, _, juice, rowing), Houses).
clue(spaniard_keeps_the_dog, Houses) :-
    member(h(_, spaniard, dog, _, _), Houses).
clue(greek_plays_tennis, Houses) :-
    member(h(_, greek, _, _, tennis), Houses).
clue(golfer_keeps_the_snail, Houses) :-
    member(h(_, _, snail, _, golf), Houses).
clue(polo_is_beside_the_fox, Houses) :-
    beside(h(_, _, _, _, polo), h(_, _, fox, _, _), Houses).
clue(someone_keeps_the_zebra, Houses) :-
    member(h(_, _, zebra, _, _), Houses).
clue(someone_drinks_water, Houses) :-
    member(h(_, _, _, water, _), Houses).

left_of(Left, Right, [Left, Right|_]).
left_of(Left, Right, [_|Houses]) :- left_of(Left, Right, Houses).

beside(One, Other, Houses) :- left_of(One, Other, Houses).
beside(One, Other, Houses) :- left_of(Other, One, Houses).

?- owners(Zebra, Water).
