% Writing and reading.

case(write_atom, 10000, N) :- open_null_stream(S), go(N), write(S, hello).
case(write_integer, 10000, N) :- open_null_stream(S), go(N, I), write(S, I).
case(write_term, 3000, N) :- open_null_stream(S), go(N, I), write(S, f(I, [a, b], x + 1)).
case(write_long, 1000, N) :- records(N, L), open_null_stream(S), go(3), write(S, L).
case(writeq, 3000, N) :- open_null_stream(S), go(N, I), writeq(S, f('A b', "s", I)).
case(write_canonical, 2000, N) :- open_null_stream(S), go(N), write_canonical(S, f(X, _, X)).
case(write_options, 3000, N) :- open_null_stream(S), go(N, I), write_term(S, f(I), [quoted(true), max_depth(5)]).
case(write_to_depth, 200, N) :- integers(N, L), open_null_stream(S), go(N), write_term(S, L, [max_depth(5)]).
case(portray_clause, 200, N) :- open_null_stream(S), go(N), portray_clause(S, ( p(X) :- q(X, Y), \+ r(Y) )).
case(put_char, 20000, N) :- open_null_stream(S), go(N), put_char(S, a).
case(nl_and_tab, 10000, N) :- open_null_stream(S), go(N), nl(S), tab(S, 2).
case(format, 3000, N) :- open_null_stream(S), go(N, I), format(S, 'item ~w is ~a~n', [I, good]).
case(format_numbers, 2000, N) :- open_null_stream(S), go(N, I), format(S, '~d ~2f ~D', [I, 3.14159, I]).
case(format_exponent, 2000, N) :- open_null_stream(S), go(N), format(S, '~e ~16r', [3.14159, 255]).
case(format_columns, 2000, N) :- open_null_stream(S), go(N, I), format(S, '~w~t~10|~t~w~8+~n', [a, I]).
case(format_atom, 2000, N) :- go(N, I), format(atom(_), 'k~w', [I]).
case(format_codes, 2000, N) :- text(N, A), atom_codes(A, L), go(20), format(codes(_), '~s', [L]).
case(with_output_to, 2000, N) :- go(N, I), with_output_to(string(_), write(I)).
case(with_output_to_long, 5000, N) :- go, with_output_to(string(_), forall(between(1, N, I), writeln(I))).
case(term_to_atom, 2000, N) :- go(N, I), term_to_atom(f(I, _, 'A'), _).
case(term_from_atom, 1000, N) :- go(N), term_to_atom(_, 'f(X, [1, 2], a + b)').
case(term_from_long_atom, 1000, N) :- records(N, L), term_to_atom(L, A), go, term_to_atom(_, A).
case(atom_to_term, 1000, N) :- go(N), atom_to_term('p(X, Y, X)', _, _).
case(read_term_from_atom, 1000, N) :- go(N), read_term_from_atom('p(X, 1)', _, []).
case(read, 1000, N) :- clauses(N, T), open_string(T, S), go(N), read(S, _).
case(read_names, 1000, N) :- clauses(N, T), open_string(T, S), go(N), read_term(S, _, [variable_names(_)]).
case(get_char, 10000, N) :- text(N, T), open_string(T, S), go(N), get_char(S, _).
case(peek_code_greek, 10000, N) :- greek(N, T), open_string(T, S), go(N), peek_code(S, _), get_code(S, _).
case(at_end_of_stream, 10000, N) :- open_string("a", S), go(N), \+ at_end_of_stream(S).
case(read_line_to_string, 2000, N) :- clauses(N, T), open_string(T, S), go(N), read_line_to_string(S, _).
case(read_line_to_codes, 2000, N) :- clauses(N, T), open_string(T, S), go(N), read_line_to_codes(S, _).
case(read_string, 3000, N) :- clauses(N, T), open_string(T, S), go(N), read_string(S, 5, _).
case(read_stream_to_codes, 5000, N) :- text(N, T), go(10), open_string(T, S), read_stream_to_codes(S, _), close(S).
case(open_string, 1000, N) :- go(N), open_string("hello", S), close(S).
case(open_many, 200, N) :- go, findall(S, ( between(1, N, _), open_string("a", S) ), L), maplist(close, L).
case(line_count, 5000, N) :- clauses(N, T), open_string(T, S), go(N), get_code(S, _), line_count(S, _).
case(skip, 1000, N) :- clauses(N, T), open_string(T, S), go(N), skip(S, 10).
case(stream_position, 1000, N) :- text(N, T), open_string(T, S), go(N), get_code(S, _), stream_property(S, position(_)).
case(copy_stream_data, 5000, N) :- text(N, T), open_null_stream(O), go(10), open_string(T, S), copy_stream_data(S, O).
case(memory_file, 500, N) :- go(N), in_memory(1, F), memory_file_to_atom(F, _), free_memory_file(F).
case(memory_file_long, 5000, N) :- go, in_memory(N, F), memory_file_to_string(F, _), free_memory_file(F).
case(memory_file_append, 300, N) :- new_memory_file(F), go(N, I), open_memory_file(F, append, S), write(S, I), close(S).

clauses(N, Text) :- with_output_to(string(Text), forall(between(1, N, I), format('p(~d, X, [a, "b"]).~n', [I]))).

in_memory(N, File) :-
    new_memory_file(File), open_memory_file(File, write, S), forall(between(1, N, I), writeln(S, I)), close(S).
