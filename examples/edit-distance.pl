% Edit distance
%
% Question: How many edits turn one word into another?
%
% The three recursive calls overlap so much that plain Prolog takes exponential time. Tabling
% solves each pair of word endings once, which turns the definition into dynamic programming. The
% proof shares its steps in the same way: a goal that is used twice is proved once.
%
% Try:
% - `distance(backtracking, bookkeeping, Edits)` is still immediate.
% - `distance(horn, thorny, Edits)` takes several times the inferences if you remove the `table` line.
%
% Goal: distance(horn, thorny, Edits)
% Tags: tabling, dynamic programming, text
% Also: Levenshtein, memoization, memoisation, strings

distance(Word, Other, Edits) :-
    atom_chars(Word, Letters),
    atom_chars(Other, OtherLetters),
    edits(Letters, OtherLetters, Edits).

:- table edits/3.

edits([], Letters, Edits) :- length(Letters, Edits).
edits([A|As], [], Edits) :- length([A|As], Edits).
edits([A|As], [B|Bs], Edits) :-
    edits(As, [B|Bs], Deleting),
    edits([A|As], Bs, Inserting),
    edits(As, Bs, Pairing),
    mismatch(A, B, Cost),
    Edits is min(min(Deleting, Inserting) + 1, Pairing + Cost).

mismatch(Letter, Letter, 0).
mismatch(Letter, Other, 1) :- Letter \== Other.

?- distance(horn, thorny, Edits).
