% Priority queues, as pairing heaps: `heap(Tree, Size)`, a tree being `nil` or `t(Key, Priority, Trees)`.

%! empty_heap(?Heap) is clauses
%! singleton_heap(?Heap, ?Priority, ?Key) is clauses
%  Heap is empty, or holds only Key.
empty_heap(heap(nil, 0)).
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%! heap_size(+Heap, -Size) is clauses
%  Heap holds Size keys.
:- guard(heap_size(Heap, _), must_be(heap, Heap)).
heap_size(heap(_, Size), Size).

%! add_to_heap(+Heap, +Priority, ?Key, -Larger) is clauses
%  Larger is Heap with Key at Priority.
add_to_heap(Heap, Priority, Key, Larger) :- merge_heaps(Heap, heap(t(Key, Priority, []), 1), Larger).

%! merge_heaps(+Left, +Right, -Both) is clauses
%  Both holds what the two heaps hold.
:- guard(merge_heaps(Heap, _, _), must_be(heap, Heap)).
merge_heaps(heap(Left, Some), heap(Right, More), heap(Tree, Size)) :-
    Size is Some + More, melded(Left, Right, Tree).

%! min_of_heap(+Heap, ?Priority, ?Key) is clauses
%! get_from_heap(+Heap, ?Priority, ?Key, -Smaller) is clauses
%  Key has the least Priority in the standard order, and Smaller is Heap without it.
:- guard(min_of_heap(Heap, _, _), must_be(heap, Heap)).
min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).

:- guard(get_from_heap(Heap, _, _, _), must_be(heap, Heap)).
get_from_heap(heap(t(Key, Priority, Trees), Size), Priority, Key, heap(Tree, Fewer)) :-
    Fewer is Size - 1, paired(Trees, Tree).

%! min_of_heap(+Heap, ?Priority1, ?Key1, ?Priority2, ?Key2) is clauses
%  The two keys of least priority, in order.
min_of_heap(Heap, Priority1, Key1, Priority2, Key2) :-
    get_from_heap(Heap, Priority1, Key1, Smaller), min_of_heap(Smaller, Priority2, Key2).

%! delete_from_heap(+Heap, ?Priority, ?Key, -Smaller) is clauses
%  Smaller is Heap without the first entry that unifies.
delete_from_heap(Heap, Priority, Key, Smaller) :-
    heap_to_list(Heap, Pairs), selectchk(Priority-Key, Pairs, Rest), list_to_heap(Rest, Smaller).

%! list_to_heap(+Pairs, -Heap) is clauses
%! heap_to_list(+Heap, -Pairs) is clauses
%  Heap holds the `Priority-Key` pairs. They come out by increasing priority.
:- guard(list_to_heap(Pairs, _), must_be(list(pair), Pairs)).
list_to_heap(Pairs, Heap) :- foldl(with_pair, Pairs, heap(nil, 0), Heap).

with_pair(Priority-Key, Heap, Larger) :- add_to_heap(Heap, Priority, Key, Larger).

:- guard(heap_to_list(Heap, _), must_be(heap, Heap)).
heap_to_list(heap(Tree, _), Pairs) :- drained(Tree, Pairs).

drained(nil, []).
drained(t(Key, Priority, Trees), [Priority-Key|Pairs]) :- paired(Trees, Tree), drained(Tree, Pairs).

melded(nil, Tree, Tree).
melded(t(Key, Priority, Trees), Other, Tree) :-
    (   Other = t(OtherKey, OtherPriority, Others)
    ->  (   Priority @< OtherPriority -> Tree = t(Key, Priority, [Other|Trees])
        ;   Tree = t(OtherKey, OtherPriority, [t(Key, Priority, Trees)|Others])
        )
    ;   Tree = t(Key, Priority, Trees)
    ).

paired([], nil).
paired([First|Trees], Tree) :-
    (   Trees = [Second|Rest] -> melded(First, Second, Pair), paired(Rest, Others), melded(Pair, Others, Tree)
    ;   Tree = First
    ).
