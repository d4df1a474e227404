% Packing and run-length encoding.
pack([], []).
pack([X|Xs], [[X|Same]|Groups]) :- take(X, Xs, Same, Rest), pack(Rest, Groups).

take(X, [X|Xs], [X|Same], Rest) :- !, take(X, Xs, Same, Rest).
take(_, Rest, [], Rest).

encode(List, Codes) :- pack(List, Groups), maplist(code, Groups, Codes).

code([X], X) :- !.
code([X|Xs], N*X) :- length([X|Xs], N).

decode(Codes, List) :- maplist(expand, Codes, Groups), flatten(Groups, List).

expand(N*X, Xs) :- !, length(Xs, N), maplist(=(X), Xs).
expand(X, [X]).

%% ?- atom_chars(aaabccdddde, Letters), encode(Letters, Codes), decode(Codes, Letters).
