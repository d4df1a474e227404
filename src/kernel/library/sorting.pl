% The length of a list, and sorting.

%! length(?List, ?Length) is recomputed
%  List has Length items.

% Where both are open. Each list is the one before and a cell more, so a solution costs one step.
'$lengths'([], Length, Length).
'$lengths'([_|Rest], Count, Length) :- Next is Count + 1, '$lengths'(Rest, Next, Length).

%! sort(+List, -Sorted) is timed
%  Sorted is List in the standard order, without duplicates.

%! msort(+List, -Sorted) is timed
%  Sorted is List in the standard order, with duplicates.

%! sort(+Key, +Order, +List, -Sorted) is timed
%  Sorts stably on the argument at Key, on a nested one for a list such as `[2, 1]`, or on the whole item for 0.
%  Order is `@<` or `@>`, which drop items with equal keys, or `@=<` or `@>=`.

%! keysort(+Pairs, -Sorted) is timed
%  Sorts `Key-Value` pairs stably by key.

%! predsort(3:Compare, +List, -Sorted) is clauses
%  Sorts by `call(Compare, Order, Left, Right)`, and drops an item whose Order is `=`.
:- guard(predsort(_, List, _), must_be(list, List)).
predsort(Compare, List, Sorted) :-
    length(List, Count),
    sorted_prefix(Count, Compare, List, [], Result),
    Sorted = Result.

sorted_prefix(Count, Compare, List, Rest, Sorted) :-
    (   Count >= 2
    ->  Half is Count // 2,
        Others is Count - Half,
        sorted_prefix(Half, Compare, List, Middle, Front),
        sorted_prefix(Others, Compare, Middle, Rest, Back),
        merged_by(Front, Back, Compare, Sorted)
    ;   Count =:= 1
    ->  List = [Item|Rest],
        Sorted = [Item]
    ;   List = Rest,
        Sorted = []
    ).

merged_by([], Back, _, Back).
merged_by([Left|Front], Back, Compare, Merged) :- merged_with(Back, Left, Front, Compare, Merged).

merged_with([], Left, Front, _, [Left|Front]).
merged_with([Right|Back], Left, Front, Compare, Merged) :-
    once(call(Compare, Order, Left, Right)),
    merged_in_order(Order, Left, Front, Right, Back, Compare, Merged).

merged_in_order(<, Left, Front, Right, Back, Compare, [Left|Merged]) :-
    merged_by(Front, [Right|Back], Compare, Merged).
merged_in_order(=, Left, Front, _, Back, Compare, Merged) :-
    merged_with(Back, Left, Front, Compare, Merged).
merged_in_order(>, Left, Front, Right, Back, Compare, [Right|Merged]) :-
    merged_with(Back, Left, Front, Compare, Merged).
