% Boolean constraints.

%! sat(+Formula) is timed
%  Formula is true. It is made of 0, 1, variables, atoms, `~ + * # =:= =\= =< >= < >`, `Variable^Formula`,
%  `+(List)`, `*(List)` and `card(Counts, List)`.

%! taut(+Formula, -Truth) is assumed
%  Truth is 1 if the constraints make Formula true, and 0 if they keep it from being true. Otherwise it fails.

%! sat_count(+Formula, -Count) is assumed
%  Count is how many assignments to the variables of Formula make it true, and are allowed by the constraints.

%! labeling(+Variables) is recomputed
%  Gives each of Variables the value 0 or 1, in every way that the constraints allow.
labeling(Variables) :- '$boolean_order'(Variables, Ordered), bits(Ordered).

bits([]).
bits([Bit|Bits]) :- bit(Bit), bits(Bits).

bit(0).
bit(1).

%! weighted_maximum(+Weights, +Variables, -Maximum) is assumed
%  Labels Variables in every way that gives the greatest sum, Maximum, of the Weights of those that are 1.
weighted_maximum(Weights, Variables, Maximum) :-
    must_be(list(integer), Weights),
    '$boolean_order'(Variables, Ordered),
    '$boolean_maximum'(Weights, Variables, Maximum),
    best_bits(Ordered, Weights, Variables, Maximum).

best_bits([], _, _, _).
best_bits([Bit|Bits], Weights, Variables, Maximum) :-
    ( var(Bit) -> bit(Bit), '$boolean_maximum'(Weights, Variables, Maximum) ; bit(Bit) ),
    best_bits(Bits, Weights, Variables, Maximum).

%! random_labeling(+Seed, +Variables) is assumed
%  Labels Variables in one way, of which each is as likely. It first sets the seed of the random numbers.
random_labeling(Seed, Variables) :-
    '$boolean_order'(Variables, Ordered),
    set_random(seed(Seed)),
    random_bits(Ordered).

random_bits([]).
random_bits([Bit|Bits]) :-
    (   var(Bit)
    ->  sat_count(+[1, Bit|Bits], All),
        sat_count(Bit * +[1|Bits], Ones),
        All > 0,
        ( random(All) < Ones -> Bit = 1 ; Bit = 0 )
    ;   bit(Bit)
    ),
    random_bits(Bits).
