% Association lists, as AVL trees: `t`, or `t(Key, Value, Height, Left, Right)`.

%! empty_assoc(?Assoc) is clauses
%  Assoc has no keys.
empty_assoc(t).

%! is_assoc(?Term) is clauses
%  Term has the form of an association list.
is_assoc(Term) :- nonvar(Term), height(Term, _).

%! get_assoc(+Key, +Assoc, ?Value) is clauses
%  Assoc has Value for Key.
:- guard(get_assoc(_, Assoc, _), ( Assoc \== t, Assoc \= t(_, _, _, _, _), type_error(assoc, Assoc) )).
get_assoc(Key, Assoc, Value) :- ( var(Assoc) -> instantiation_error(Assoc) ; found(Key, Assoc, Value) ).

found(Key, t(Here, Found, _, Left, Right), Value) :-
    (   Key @< Here -> found(Key, Left, Value)
    ;   Key == Here -> Value = Found
    ;   found(Key, Right, Value)
    ).

%! get_assoc(+Key, +Assoc, ?Old, -Changed, ?New) is clauses
%  Assoc has Old for Key, and Changed has New in its place.
get_assoc(Key, Assoc, Old, Changed, New) :- get_assoc(Key, Assoc, Old), put_assoc(Key, Assoc, New, Changed).

%! gen_assoc(?Key, +Assoc, ?Value) is clauses
%  Each key and value, by increasing key.
:- guard(gen_assoc(_, Assoc, _), ( Assoc \== t, must_be(assoc, Assoc) )).
gen_assoc(Key, t(Here, Found, _, Left, Right), Value) :-
    ( gen_assoc(Key, Left, Value) ; Key = Here, Value = Found ; gen_assoc(Key, Right, Value) ).

%! put_assoc(+Key, +Assoc, ?Value, -Changed) is clauses
%  Changed is Assoc with Value for Key.
:- guard(put_assoc(_, Assoc, _, _), ( Assoc \== t, must_be(assoc, Assoc) )).
put_assoc(Key, t, Value, t(Key, Value, 1, t, t)).
put_assoc(Key, t(Here, Old, Height, Left, Right), Value, Changed) :-
    (   Key @< Here -> put_assoc(Key, Left, Value, Larger), balanced(Here, Old, Larger, Right, Changed)
    ;   Key == Here -> Changed = t(Key, Value, Height, Left, Right)
    ;   put_assoc(Key, Right, Value, Larger), balanced(Here, Old, Left, Larger, Changed)
    ).

%! del_assoc(+Key, +Assoc, ?Value, -Smaller) is clauses
%  Assoc has Value for Key, and Smaller is Assoc without Key.
:- guard(del_assoc(_, Assoc, _, _), ( Assoc \== t, must_be(assoc, Assoc) )).
del_assoc(Key, t(Here, Found, _, Left, Right), Value, Smaller) :-
    (   Key @< Here -> del_assoc(Key, Left, Value, Less), balanced(Here, Found, Less, Right, Smaller)
    ;   Key @> Here -> del_assoc(Key, Right, Value, Less), balanced(Here, Found, Left, Less, Smaller)
    ;   Right == t -> Value = Found, Smaller = Left
    ;   Value = Found, del_min_assoc(Right, Next, Moved, Less), balanced(Next, Moved, Left, Less, Smaller)
    ).

%! del_min_assoc(+Assoc, ?Key, ?Value, -Smaller) is clauses
%! del_max_assoc(+Assoc, ?Key, ?Value, -Smaller) is clauses
%  Takes out the least or the greatest key.
:- guard(del_min_assoc(Assoc, _, _, _), ( Assoc \== t, must_be(assoc, Assoc) )).
del_min_assoc(t(Here, Found, _, Left, Right), Key, Value, Smaller) :-
    (   Left == t -> Key = Here, Value = Found, Smaller = Right
    ;   del_min_assoc(Left, Key, Value, Less), balanced(Here, Found, Less, Right, Smaller)
    ).

:- guard(del_max_assoc(Assoc, _, _, _), ( Assoc \== t, must_be(assoc, Assoc) )).
del_max_assoc(t(Here, Found, _, Left, Right), Key, Value, Smaller) :-
    (   Right == t -> Key = Here, Value = Found, Smaller = Left
    ;   del_max_assoc(Right, Key, Value, Less), balanced(Here, Found, Left, Less, Smaller)
    ).

%! min_assoc(+Assoc, ?Key, ?Value) is clauses
%! max_assoc(+Assoc, ?Key, ?Value) is clauses
%  The least or the greatest key, and its value.
:- guard(min_assoc(Assoc, _, _), ( Assoc \== t, must_be(assoc, Assoc) )).
min_assoc(t(Here, Found, _, Left, _), Key, Value) :-
    ( Left == t -> Key = Here, Value = Found ; min_assoc(Left, Key, Value) ).

:- guard(max_assoc(Assoc, _, _), ( Assoc \== t, must_be(assoc, Assoc) )).
max_assoc(t(Here, Found, _, _, Right), Key, Value) :-
    ( Right == t -> Key = Here, Value = Found ; max_assoc(Right, Key, Value) ).

%! list_to_assoc(+Pairs, -Assoc) is clauses
%! ord_list_to_assoc(+Pairs, -Assoc) is clauses
%  Assoc holds the `Key-Value` pairs, whose keys must differ.
list_to_assoc(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    sort(1, @<, Sorted, Unique),
    ( Unique == Sorted -> true ; domain_error(unique_key_pairs, Pairs) ),
    length(Sorted, Count),
    tree_of(Count, Sorted, [], Assoc).

ord_list_to_assoc(Pairs, Assoc) :- list_to_assoc(Pairs, Assoc).

tree_of(Count, Pairs, Rest, Tree) :-
    (   Count =:= 0 -> Tree = t, Rest = Pairs
    ;   Before is Count // 2, After is Count - Before - 1,
        tree_of(Before, Pairs, [Key-Value|Later], Left),
        tree_of(After, Later, Rest, Right),
        node(Key, Value, Left, Right, Tree)
    ).

%! assoc_to_list(+Assoc, -Pairs) is clauses
%! assoc_to_keys(+Assoc, -Keys) is clauses
%! assoc_to_values(+Assoc, -Values) is clauses
%  The contents of Assoc, by increasing key.
assoc_to_list(Assoc, Pairs) :- in_order(Assoc, Pairs, []).
assoc_to_keys(Assoc, Keys) :- in_order(Assoc, Pairs, []), pairs_keys(Pairs, Keys).
assoc_to_values(Assoc, Values) :- in_order(Assoc, Pairs, []), pairs_values(Pairs, Values).

:- guard(in_order(Assoc, _, _), ( Assoc \== t, must_be(assoc, Assoc) )).
in_order(t, Pairs, Pairs).
in_order(t(Key, Value, _, Left, Right), Pairs, Rest) :-
    in_order(Left, Pairs, [Key-Value|Later]), in_order(Right, Later, Rest).

%! map_assoc(1:Goal, +Assoc) is clauses
%! map_assoc(2:Goal, +Assoc, ?Mapped) is clauses
%  Goal holds for each value, or relates it to the value of the same key in Mapped.
map_assoc(Goal, Assoc) :- assoc_to_values(Assoc, Values), maplist(Goal, Values).

:- guard(map_assoc(_, Assoc, _), ( Assoc \== t, must_be(assoc, Assoc) )).
map_assoc(_, t, t).
map_assoc(Goal, t(Key, Value, Height, Left, Right), t(Key, New, Height, NewLeft, NewRight)) :-
    map_assoc(Goal, Left, NewLeft), call(Goal, Value, New), map_assoc(Goal, Right, NewRight).

height(t, 0).
height(t(_, _, Height, _, _), Height).

node(Key, Value, Left, Right, t(Key, Value, Height, Left, Right)) :-
    height(Left, OnLeft), height(Right, OnRight), Height is max(OnLeft, OnRight) + 1.

% A node for two trees whose heights differ by at most 2.
balanced(Key, Value, Left, Right, Tree) :-
    height(Left, OnLeft), height(Right, OnRight),
    (   OnLeft > OnRight + 1 -> turned_right(Left, Key, Value, Right, Tree)
    ;   OnRight > OnLeft + 1 -> turned_left(Right, Key, Value, Left, Tree)
    ;   Height is max(OnLeft, OnRight) + 1, Tree = t(Key, Value, Height, Left, Right)
    ).

turned_right(t(K, V, _, Outer, Inner), Key, Value, Right, Tree) :-
    height(Outer, Outside), height(Inner, Inside),
    (   Outside >= Inside -> node(Key, Value, Inner, Right, Lower), node(K, V, Outer, Lower, Tree)
    ;   Inner = t(TopKey, TopValue, _, A, B),
        node(K, V, Outer, A, First), node(Key, Value, B, Right, Second),
        node(TopKey, TopValue, First, Second, Tree)
    ).

turned_left(t(K, V, _, Inner, Outer), Key, Value, Left, Tree) :-
    height(Outer, Outside), height(Inner, Inside),
    (   Outside >= Inside -> node(Key, Value, Left, Inner, Lower), node(K, V, Lower, Outer, Tree)
    ;   Inner = t(TopKey, TopValue, _, A, B),
        node(Key, Value, Left, A, First), node(K, V, B, Outer, Second),
        node(TopKey, TopValue, First, Second, Tree)
    ).
