% The interface of red-black trees. The trees are association lists.

%! rb_new(-Tree) is clauses
%! rb_empty(?Tree) is clauses
%  Tree has no keys.
rb_new(Tree) :- empty_assoc(Tree).
rb_empty(Tree) :- empty_assoc(Tree).

%! rb_lookup(+Key, ?Value, +Tree) is clauses
%! rb_in(?Key, ?Value, +Tree) is clauses
%  Tree has Value for Key. `rb_in/3` goes through the keys in order.
rb_lookup(Key, Value, Tree) :- get_assoc(Key, Tree, Value).
rb_in(Key, Value, Tree) :- gen_assoc(Key, Tree, Value).

%! rb_insert(+Tree, +Key, ?Value, -Changed) is clauses
%! rb_insert_new(+Tree, +Key, ?Value, -Changed) is clauses
%! rb_update(+Tree, +Key, ?Value, -Changed) is clauses
%! rb_update(+Tree, +Key, ?Old, ?Value, -Changed) is clauses
%  Changed is Tree with Value for Key. `rb_insert_new/4` needs a new key, and `rb_update` a known one.
rb_insert(Tree, Key, Value, Changed) :- put_assoc(Key, Tree, Value, Changed).
rb_insert_new(Tree, Key, Value, Changed) :- \+ get_assoc(Key, Tree, _), put_assoc(Key, Tree, Value, Changed).
rb_update(Tree, Key, Value, Changed) :- get_assoc(Key, Tree, _, Changed, Value).
rb_update(Tree, Key, Old, Value, Changed) :- get_assoc(Key, Tree, Old, Changed, Value).

%! rb_delete(+Tree, +Key, -Smaller) is clauses
%! rb_delete(+Tree, +Key, ?Value, -Smaller) is clauses
%! rb_del_min(+Tree, ?Key, ?Value, -Smaller) is clauses
%! rb_del_max(+Tree, ?Key, ?Value, -Smaller) is clauses
%  Takes out this key, or the least, or the greatest.
rb_delete(Tree, Key, Smaller) :- del_assoc(Key, Tree, _, Smaller).
rb_delete(Tree, Key, Value, Smaller) :- del_assoc(Key, Tree, Value, Smaller).
rb_del_min(Tree, Key, Value, Smaller) :- del_min_assoc(Tree, Key, Value, Smaller).
rb_del_max(Tree, Key, Value, Smaller) :- del_max_assoc(Tree, Key, Value, Smaller).

%! rb_min(+Tree, ?Key, ?Value) is clauses
%! rb_max(+Tree, ?Key, ?Value) is clauses
%  The least or the greatest key, and its value.
rb_min(Tree, Key, Value) :- min_assoc(Tree, Key, Value).
rb_max(Tree, Key, Value) :- max_assoc(Tree, Key, Value).

%! list_to_rbtree(+Pairs, -Tree) is clauses
%! ord_list_to_rbtree(+Pairs, -Tree) is clauses
%! rb_visit(+Tree, -Pairs) is clauses
%! rb_keys(+Tree, -Keys) is clauses
%! rb_size(+Tree, -Size) is clauses
%  Tree holds these `Key-Value` pairs, these keys, or so many.
list_to_rbtree(Pairs, Tree) :- sort(Pairs, Sorted), list_to_assoc(Sorted, Tree).
ord_list_to_rbtree(Pairs, Tree) :- list_to_assoc(Pairs, Tree).
rb_visit(Tree, Pairs) :- assoc_to_list(Tree, Pairs).
rb_keys(Tree, Keys) :- assoc_to_keys(Tree, Keys).
rb_size(Tree, Size) :- assoc_to_list(Tree, Pairs), length(Pairs, Size).

%! rb_map(+Tree, 2:Goal, -Mapped) is clauses
%! rb_fold(3:Goal, +Tree, ?Start, ?End) is clauses
%  As `maplist/3` on the values, and `foldl/4` on the pairs.
rb_map(Tree, Goal, Mapped) :- map_assoc(Goal, Tree, Mapped).
rb_fold(Goal, Tree, Start, End) :- assoc_to_list(Tree, Pairs), foldl(Goal, Pairs, Start, End).

%! rb_apply(+Tree, +Key, 2:Goal, -Changed) is clauses
%  Changed has the result of `call(Goal, Old, New)` in place of the value that Tree has for Key.
rb_apply(Tree, Key, Goal, Changed) :-
    get_assoc(Key, Tree, Old), call(Goal, Old, New), put_assoc(Key, Tree, New, Changed).

%! rb_next(+Tree, +Key, -Next, -Value) is clauses
%! rb_previous(+Tree, +Key, -Previous, -Value) is clauses
%  The key after or before one that Tree has, and its value.
rb_next(Tree, Key, Next, Value) :- get_assoc(Key, Tree, _), neighbour(Tree, <, Key, none, Next-Value).
rb_previous(Tree, Key, Previous, Value) :- get_assoc(Key, Tree, _), neighbour(Tree, >, Key, none, Previous-Value).

neighbour(t, _, _, Nearest, Nearest).
neighbour(t(Here, Value, _, Left, Right), Side, Key, Best, Nearest) :-
    ( Side == (<) -> Inner = Left, Outer = Right ; Inner = Right, Outer = Left ),
    (   compare(Side, Key, Here) -> neighbour(Inner, Side, Key, Here-Value, Nearest)
    ;   neighbour(Outer, Side, Key, Best, Nearest)
    ).

%! is_rbtree(?Term) is clauses
%  Term has the form of a tree.
is_rbtree(Term) :- is_assoc(Term).
