% A table is ht(Assoc). Backtracking undoes its changes.

%! ht_new(-Table) is assumed
%  Table is a new, empty table.
ht_new(Table) :- empty_assoc(Empty), duplicate_term(ht(Empty), Table).

%! ht_put(+Table, +Key, ?Value) is assumed
%! ht_put_new(+Table, +Key, ?Value) is assumed
%  Sets the value of Key. `ht_put_new/3` fails if it has one.
ht_put(Table, Key, Value) :-
    contents(Table, Key, Old), put_assoc(Key, Old, Value, New), setarg(1, Table, New).
ht_put_new(Table, Key, Value) :- \+ ht_get(Table, Key, _), ht_put(Table, Key, Value).

%! ht_update(+Table, +Key, ?Old, ?New) is assumed
%! ht_del(+Table, +Key, ?Value) is assumed
%  Replaces or removes the value that Key has.
ht_update(Table, Key, Old, New) :- ht_get(Table, Key, Old), ht_put(Table, Key, New).
ht_del(Table, Key, Value) :-
    contents(Table, Key, Old), del_assoc(Key, Old, Value, New), setarg(1, Table, New).

%! ht_get(+Table, +Key, ?Value) is assumed
%! ht_gen(+Table, ?Key, ?Value) is assumed
%  Key has Value.
ht_get(Table, Key, Value) :- contents(Table, Key, Assoc), get_assoc(Key, Assoc, Value).
ht_gen(Table, Key, Value) :- contents(Table, Assoc), gen_assoc(Key, Assoc, Value).

%! ht_pairs(+Table, -Pairs) is assumed
%! ht_keys(+Table, -Keys) is assumed
%! ht_size(+Table, -Size) is assumed
%  The `Key-Value` pairs or the keys in order, or their number.
ht_pairs(Table, Pairs) :- contents(Table, Assoc), assoc_to_list(Assoc, Pairs).
ht_keys(Table, Keys) :- contents(Table, Assoc), assoc_to_keys(Assoc, Keys).
ht_size(Table, Size) :- ht_keys(Table, Keys), length(Keys, Size).

contents(Table, Key, Assoc) :- ( var(Key) -> instantiation_error(Key) ; contents(Table, Assoc) ).

contents(Table, Assoc) :-
    ( var(Table) -> instantiation_error(Table) ; Table = ht(Assoc) -> true ; type_error(hashtable, Table) ).
