% Grammar rules, their libraries, and CSV.

:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).
:- use_module(library(csv)).
:- use_module(library(utf8)).

case(phrase, 5000, N) :- go(N), phrase(greeting, [hello, world]).
case(phrase_construct, 1000, N) :- go(N), phrase(( [hello], ( [all] ; [world] ) ), [hello, world]).
case(phrase_rest, 2000, N) :- integers(N, L), go(N), phrase(greeting, [hello, world|L], _).
case(translate_rule, 500, N) :- go(N), dcg_translate_rule(( a(X) --> [X], b, { c(X) } ), _).
case(string, 1000, N) :- codes(N, L), go(30), phrase(( string(_), eos ), L).
case(string_without, 1000, N) :- codes(N, L), go(10), phrase(string_without(`,;`, _), L).
case(blanks, 1000, N) :- length(L, N), maplist(=(32), L), go(10), phrase(blanks, L).
case(digits, 1000, N) :- length(L, N), maplist(=(0'7), L), go(10), phrase(digits(_), L).
case(nonblanks, 2000, N) :- go(N), nonblanks(_, `hello world`, _).
case(integer, 2000, N) :- go(N), integer(_, `12345 `, _).
case(number, 1000, N) :- go(N), number(_, `-123.45e2 `, _).
case(xinteger, 2000, N) :- go(N), xinteger(_, `ff0a `, _).
case(generate, 2000, N) :- go(N, I), integer(I, _, Rest), atom(abc, Rest, []).
case(sequence, 1000, N) :- integers(N, L), atomic_list_concat(L, ',', A), atom_codes(A, C), go,
    once(phrase(sequence(integer, `,`, _), C)).
case(utf8_codes, 1000, N) :- greek(N, A), atom_codes(A, L), go(2), once(phrase(utf8_codes(L), _)).
case(csv_read, 300, N) :- rows(N, Rows), once(phrase(csv(Rows), L)), go, once(phrase(csv(_), L)).
case(csv_write, 300, N) :- rows(N, Rows), go, once(phrase(csv(Rows), _)).
case(csv_read_row, 300, N) :- rows(N, Rows), once(phrase(csv(Rows), L)), open_string(L, S), csv_options(O, []), go(N),
    csv_read_row(S, _, O).

greeting --> [hello], [world].
codes(N, Codes) :- text(N, Atom), atom_codes(Atom, Codes).
rows(N, Rows) :- findall(row(I, name, 'a, b', 2.5), between(1, N, I), Rows).
