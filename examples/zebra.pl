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

% A house is h(Colour, Owner, Pet, Drink, Sport). The clues that
% say most come first, which saves a lot of search.
street(Houses) :-
    Houses = [First, _, Middle, _, _],
    same('The Norwegian lives in the first house',
         h(_, norwegian, _, _, _), First),
    beside('The Norwegian lives beside the blue house',
           h(_, norwegian, _, _, _), h(blue, _, _, _, _), Houses),
    same('Milk is drunk in the middle house',
         h(_, _, _, milk, _), Middle),
    left_of('The ivory house is left of the green one',
            h(ivory, _, _, _, _), h(green, _, _, _, _), Houses),
    among('Coffee is drunk in the green house',
          h(green, _, _, coffee, _), Houses),
    among('The Scot lives in the red house',
          h(red, scot, _, _, _), Houses),
    among('Judo is the sport of the yellow house',
          h(yellow, _, _, _, judo), Houses),
    beside('Judo is done beside the horse',
           h(_, _, _, _, judo), h(_, _, horse, _, _), Houses),
    among('The Dane drinks tea',
          h(_, dane, _, tea, _), Houses),
    among('The rower drinks juice',
          h(_, _, _, juice, rowing), Houses),
    among('The Spaniard keeps the dog',
          h(_, spaniard, dog, _, _), Houses),
    among('The Greek plays tennis',
          h(_, greek, _, _, tennis), Houses),
    among('The golfer keeps the snail',
          h(_, _, snail, _, golf), Houses),
    beside('Polo is played beside the fox',
           h(_, _, _, _, polo), h(_, _, fox, _, _), Houses),
    among('Someone keeps the zebra', h(_, _, zebra, _, _), Houses),
    among('Someone drinks water', h(_, _, _, water, _), Houses).

% Each takes its clue along, so that proofs and failures name it.
same(_, House, House).

among(_, House, [House, _, _, _, _]).
among(_, House, [_, House, _, _, _]).
among(_, House, [_, _, House, _, _]).
among(_, House, [_, _, _, House, _]).
among(_, House, [_, _, _, _, House]).

left_of(_, Left, Right, [Left, Right, _, _, _]).
left_of(_, Left, Right, [_, Left, Right, _, _]).
left_of(_, Left, Right, [_, _, Left, Right, _]).
left_of(_, Left, Right, [_, _, _, Left, Right]).

beside(Clue, A, B, Houses) :- left_of(Clue, A, B, Houses).
beside(Clue, A, B, Houses) :- left_of(Clue, B, A, Houses).

?- owners(Zebra, Water).
