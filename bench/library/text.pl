% Atoms, strings, characters, and numbers as text.

case(atom_length, 20000, N) :- go(N), atom_length(hello, _).
case(atom_length_long, 5000, N) :- greek(N, A), go(N), atom_length(A, _).
case(atom_length_in_turn, 1000, N) :- greek(N, A), text(N, B), go(N), atom_length(A, _), atom_length(B, _).
case(atom_chars, 10000, N) :- go(N), atom_chars(hello, _).
case(atom_chars_make, 10000, N) :- go(N), atom_chars(_, [h, e, l, l, o]).
case(atom_chars_long, 2000, N) :- text(N, A), go(20), atom_chars(A, L), atom_chars(_, L).
case(atom_chars_greek, 2000, N) :- greek(N, A), go(10), atom_chars(A, L), atom_chars(_, L).
case(atom_codes_long, 2000, N) :- text(N, A), go(30), atom_codes(A, L), atom_codes(_, L).
case(string_codes, 10000, N) :- go(N), string_codes(S, `hello`), string_codes(S, _).
case(string_chars_long, 2000, N) :- text(N, A), go(20), string_chars(A, L), string_chars(_, L).
case(char_code, 20000, N) :- go(N), char_code(_, 0'a), char_code(b, _).
case(atom_string, 10000, N) :- go(N), atom_string(hello, S), atom_string(_, S).
case(text_to_string, 2000, N) :- text(N, A), go(500), text_to_string(A, _).
case(number_codes, 5000, N) :- go(N, I), number_codes(I, _).
case(number_codes_read, 5000, N) :- go(N), number_codes(_, `12345`).
case(atom_number, 10000, N) :- go(N), atom_number('12345', _).
case(atom_number_float, 5000, N) :- go(N), atom_number('123.45', _).
case(atom_number_fails, 10000, N) :- go(N), \+ atom_number(hello, _).
case(number_string, 5000, N) :- go(N, I), number_string(I, S), number_string(_, S).
case(float_to_atom, 2000, N) :- go(N, I), X is I / 7.0, atom_length(X, _).
case(name, 5000, N) :- go(N), name(_, `hello`).
case(atom_concat, 3000, N) :- go(N, I), atom_concat(key, I, _).
case(atom_concat_known, 10000, N) :- go(N), atom_concat(hel, lo, _).
case(atom_concat_prefix, 10000, N) :- go(N), atom_concat(hel, _, hello).
case(atom_concat_split, 1000, N) :- go(N), atom_concat(_, _, hello).
case(atom_concat_accumulate, 500, N) :- integers(N, L), go, foldl(atom_concat, L, '', _).
case(string_concat, 10000, N) :- go(N), string_concat("hel", "lo", _).
case(string_concat_accumulate, 500, N) :- integers(N, L), go, foldl(string_concat, L, "", _).
case(atomic_list_concat, 3000, N) :- go(N, I), atomic_list_concat([a, I, b], '_', _).
case(atomic_list_concat_long, 1000, N) :- atoms(N, L), go(20), atomic_list_concat(L, ', ', _).
case(atomic_list_concat_numbers, 1000, N) :- integers(N, L), go(20), atomic_list_concat(L, _).
case(atomic_list_concat_split, 5000, N) :- text(N, A), go(20), atomic_list_concat(_, ' ', A).
case(sub_atom_index, 5000, N) :- text(N, A), go(N, I), sub_atom(A, I, 1, _, _).
case(sub_atom_index_greek, 5000, N) :- greek(N, A), go(N, I), sub_atom(A, I, 1, _, _).
case(sub_atom_in_turn, 1000, N) :- greek(N, A), text(N, B), go(N, I), sub_atom(A, I, 1, _, _), sub_atom(B, I, 1, _, _).
case(sub_atom_short, 5000, N) :- greek(40, A), go(N), sub_atom(A, 30, 1, _, _).
case(sub_atom_each, 5000, N) :- text(N, A), go(2), sub_atom(A, _, 1, _, _).
case(sub_atom_search, 5000, N) :- text(N, A), go(50), sub_atom(A, _, _, _, bcd).
case(sub_atom_search_greek, 5000, N) :- greek(N, A), go(10), sub_atom(A, _, _, _, ' ').
case(sub_atom_contains, 5000, N) :- go(N), once(sub_atom(hello_world, _, _, _, wor)).
case(sub_atom_first_of_long, 1000, N) :- text(N, A), atom_concat(x, A, B), go(N), once(sub_atom(B, _, _, _, x)).
case(sub_atom_suffix, 10000, N) :- go(N), sub_atom(hello_world, _, _, 0, world).
case(sub_atom_all, 100, N) :- go(N), sub_atom(hello_world, _, _, _, _).
case(sub_string_index, 5000, N) :- greek(N, A), atom_string(A, S), go(N, I), sub_string(S, I, 1, _, _).
case(string_code, 5000, N) :- text(N, A), go(N, I), string_code(I, A, _).
case(string_code_greek, 1000, N) :- greek(N, A), atom_string(A, S), go(N, I), string_code(I, S, _).
case(get_string_code, 3000, N) :- text(N, A), go(N, I), get_string_code(I, A, _).
case(sub_atom_icasechk, 3000, N) :- go(N), sub_atom_icasechk('Hello World', _, wor).
case(split_string, 5000, N) :- text(N, A), go(20), split_string(A, " ", "", _).
case(split_string_short, 3000, N) :- go(N), split_string("a, b, c", ",", " ", _).
case(split_string_strip, 5000, N) :- go(N), split_string("  hello  ", "", " ", _).
case(string_lines, 1000, N) :- strings(N, L), go(5), string_lines(S, L), string_lines(S, _).
case(upcase_atom, 5000, N) :- go(N), upcase_atom(hello, _).
case(string_upper_long, 2000, N) :- text(N, A), go(50), string_upper(A, _).
case(normalize_space, 2000, N) :- text(N, A), go(30), normalize_space(atom(_), A).
case(char_type, 10000, N) :- go(N), char_type(a, alpha).
case(char_type_weight, 10000, N) :- go(N), char_type('7', digit(_)).
case(char_type_upper, 10000, N) :- go(N), char_type(_, upper(a)).
case(code_type, 10000, N) :- go(N), \+ code_type(0'a, space).
case(char_type_each, 1, N) :- go(N), char_type(_, digit(_)).
case(gensym, 2000, N) :- go(N), gensym(g, _).
case(tokenize_atom, 2000, N) :- text(N, A), go(5), tokenize_atom(A, _).
case(porter_stem, 500, N) :- go(N), porter_stem(relational, _).
