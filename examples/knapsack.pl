% Packing a rucksack
%
% Question: What is the most useful load within 15 kg?
%
% Each item is taken (1) or left (0). The option `max(Worth)` makes `labeling` give the best load
% first, by branch and bound.
%
% The proof shows that this load fits and is worth what it claims. To confirm that no better one
% exists, the checker goes through the whole search again.
%
% Try:
% - `load(8, Packed, Worth)` packs for a shorter walk, best first.
% - `load(15, _, 40)` has no answer: see which constraint rules it out.
%
% Goal: once(load(15, Packed, Worth))
% Tags: constraints, optimisation
% Also: knapsack problem, backpack, optimization, CLP(FD), CSP, finite domains

:- use_module(library(clpfd)).

items([tent, stove, rope, camera, book, water, blanket],
      [7, 3, 2, 1, 1, 4, 3],     % kilograms
      [12, 6, 3, 4, 1, 10, 5]).  % usefulness

load(Capacity, Packed, Worth) :-
    items(Names, Weights, Values),
    same_length(Names, Taken),
    Taken ins 0..1,
    scalar_product(Weights, Taken, #=<, Capacity),
    scalar_product(Values, Taken, #=, Worth),
    labeling([max(Worth)], Taken),
    chosen(Taken, Names, Packed).

chosen([], [], []).
chosen([0|Taken], [_|Names], Packed) :-
    chosen(Taken, Names, Packed).
chosen([1|Taken], [Name|Names], [Name|Packed]) :-
    chosen(Taken, Names, Packed).

?- once(load(15, Packed, Worth)).
