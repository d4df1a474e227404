% Merge sort
%
% Question: What does the proof of a computation look like?
%
% The list is dealt into two halves, which are sorted and merged. The proof has the shape of that
% recursion, and each if-then-else shows which comparison chose its branch.
%
% Try:
% - Fold the arithmetic away, and follow one number through the merges.
% - `sorted([2, 1, 3], [1, 3, 2])` has no answer: see which merge disagrees.
%
% Goal: sorted([5, 2, 7, 1, 8, 3, 6, 4], Sorted)
% Tags: lists, recursion, if-then-else, first steps
% Also: sorting, divide and conquer

sorted([], []).
sorted([Only], [Only]).
sorted([A, B|Items], Sorted) :-
    dealt([A, B|Items], Left, Right),
    sorted(Left, SortedLeft),
    sorted(Right, SortedRight),
    merged(SortedLeft, SortedRight, Sorted).

% Items go to the two hands in turn.
dealt([], [], []).
dealt([Item|Items], [Item|Hand], Other) :-
    dealt(Items, Other, Hand).

merged([], Items, Items).
merged([A|As], [], [A|As]).
merged([A|As], [B|Bs], [Least|Rest]) :-
    (   A =< B
    ->  Least = A,
        merged(As, [B|Bs], Rest)
    ;   Least = B,
        merged([A|As], Bs, Rest)
    ).

?- sorted([5, 2, 7, 1, 8, 3, 6, 4], Sorted).
