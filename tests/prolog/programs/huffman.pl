% Huffman codes.
tree([_-Tree], Tree).
tree([A-Left, B-Right|Rest], Tree) :-
    C is A + B, keysort([C-node(Left, Right)|Rest], Sorted), tree(Sorted, Tree).

code(leaf(X), X, []).
code(node(Left, _), X, [0|Bits]) :- code(Left, X, Bits).
code(node(_, Right), X, [1|Bits]) :- code(Right, X, Bits).

weighted(X-Count, Count-leaf(X)).

huffman(Word, Letter, Code) :-
    atom_chars(Word, Letters), msort(Letters, Sorted), clumped(Sorted, Counts),
    maplist(weighted, Counts, Leaves), keysort(Leaves, Queue), tree(Queue, Tree),
    code(Tree, Letter, Bits), atomic_list_concat(Bits, Code).

%% ?- huffman(abracadabra, Letter, Code).
