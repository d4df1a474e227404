% Generators and state from delimited continuations.
yield(X) :- shift(yield(X)).

leaves(leaf(X)) :- yield(X).
leaves(Left + Right) :- leaves(Left), leaves(Right).

collect(Goal, Items) :-
    reset(Goal, yield(X), Rest), ( Rest == 0 -> Items = [] ; Items = [X|Later], collect(Rest, Later) ).

with_state(Goal, Before, After) :-
    reset(Goal, Request, Rest),
    (   Rest == 0 -> After = Before
    ;   Request = get(Before) -> with_state(Rest, Before, After)
    ;   Request = put(New), with_state(Rest, New, After)
    ).

tick :- shift(get(N)), M is N + 1, shift(put(M)).

%% ?- collect(leaves(leaf(a) + (leaf(b) + leaf(c))), Items).
%% ?- with_state(( tick, tick, tick ), 0, Count).
