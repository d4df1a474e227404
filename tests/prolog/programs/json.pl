% Reading JSON with the basic grammar rules.
:- use_module(library(dcg/basics)).

value(V) --> blanks, bare(V), blanks.

bare(object(Pairs)) --> "{", items(pair, Pairs), "}".
bare(Values) --> "[", items(value, Values), "]".
bare(S) --> "\"", string_without(`"`, Codes), "\"", { string_codes(S, Codes) }.
bare(N) --> number(N).
bare(true) --> "true".
bare(null) --> "null".

pair(Key = V) --> value(S), ":", value(V), { string(S), atom_string(Key, S) }.

items(Item, [X|Xs]) --> call(Item, X), ( "," -> items(Item, Xs) ; { Xs = [] } ).
items(_, []) --> blanks.

json(Text, Value) :- atom_codes(Text, Codes), phrase(value(Value), Codes).

%% ?- json('{"a": [1, -2.5e3, true], "b c": {}, "d": [null, "x"]}', Value).
