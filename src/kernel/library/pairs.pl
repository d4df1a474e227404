% Lists of Key-Value pairs.

%! pairs_keys_values(?Pairs, ?Keys, ?Values) is clauses
%! pairs_keys(?Pairs, ?Keys) is clauses
%! pairs_values(?Pairs, ?Values) is clauses
%  Keys are the left sides of Pairs, and Values the right sides.
pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :- pairs_keys_values(Pairs, Keys, Values).

pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :- pairs_keys(Pairs, Keys).

pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :- pairs_values(Pairs, Values).

%! group_pairs_by_key(+Pairs, -Groups) is clauses
%  Groups has `Key-Values` for each run of pairs with identical keys.
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    same_key(Pairs, Key, Values, Rest), group_pairs_by_key(Rest, Groups).

same_key([], _, [], []).
same_key([Next-Value|Pairs], Key, Values, Rest) :-
    (   Next == Key -> Values = [Value|Others], same_key(Pairs, Key, Others, Rest)
    ;   Values = [], Rest = [Next-Value|Pairs]
    ).

%! transpose_pairs(+Pairs, -Transposed) is clauses
%  Transposed has `Value-Key` for each pair, sorted by value.
transpose_pairs(Pairs, Transposed) :-
    pairs_keys_values(Pairs, Keys, Values), pairs_keys_values(Flipped, Values, Keys),
    keysort(Flipped, Transposed).

%! map_list_to_pairs(2:Function, +List, -Pairs) is clauses
%  Pairs has `Key-Item` for each item of List, where `call(Function, Item, Key)`.
map_list_to_pairs(Function, List, Pairs) :-
    maplist(Function, List, Keys), pairs_keys_values(Pairs, Keys, List).
