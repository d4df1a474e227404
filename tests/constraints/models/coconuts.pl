% Remainders over an infinite domain.

:- use_module(library(clpfd)).

run(Pile) :- share(5, Pile, Left), Left mod 5 #= 0, Pile in 1..100000, once(labeling([min(Pile)], [Pile])).
share(0, Pile, Pile).
share(K, Pile, Left) :- K #> 0, Pile #= 5 * Part + 1, Part #> 0, Rest #= 4 * Part, J #= K - 1, share(J, Rest, Left).
