% Mutable state, files, bounds on a goal, and dates.

case(nb_setval, 10000, N) :- go(N, I), nb_setval(counter, I), nb_getval(counter, _).
case(nb_setval_term, 5000, N) :- go(N, I), nb_setval(counter, f(I, [a, b])).
case(b_setval, 10000, N) :- go(N, I), b_setval(counter, I), b_getval(counter, _).
case(flag, 5000, N) :- flag(counter, _, 0), go(N), flag(counter, Old, Old + 1).
case(setarg, 10000, N) :- functor(T, f, N), go(N, I), setarg(I, T, a).
case(nb_setarg, 10000, N) :- functor(T, f, N), go(N, I), nb_setarg(I, T, I).
case(nb_setarg_term, 3000, N) :- functor(T, f, N), go(N, I), nb_setarg(I, T, g(I)).
case(inference_limit, 2000, N) :- go(N), call_with_inference_limit(even(2), 100, _).
case(depth_limit, 1000, N) :- go(N), \+ \+ call_with_depth_limit(even(2), 10, _).
case(assertion, 5000, N) :- go(N, I), assertion(I > 0).
case(op, 1000, N) :- go(N), op(700, xfx, likes).
case(set_prolog_flag, 2000, N) :- go(N), set_prolog_flag(occurs_check, false).
case(statistics, 2000, N) :- go(N), \+ \+ statistics(inferences, _).
case(file_write, 3000, N) :- tmp_file(sweep, F), go, written(N, F), delete_file(F).
case(file_to_terms, 1000, N) :- tmp_file(sweep, F), written(N, F), go, read_file_to_terms(F, _, []), delete_file(F).
case(file_to_codes, 3000, N) :- tmp_file(sweep, F), written(N, F), go, read_file_to_codes(F, _, []), delete_file(F).
case(get_byte, 10000, N) :- tmp_file(sweep, F), written(N, F), open(F, read, S, [type(binary)]), go(N), get_byte(S, _).
case(put_byte, 10000, N) :- tmp_file(sweep, F), open(F, write, S, [type(binary)]), go(N), put_byte(S, 7).
case(file_base_name, 2000, N) :- go(N), file_base_name('one/two/three.pl', _).
case(file_name_extension, 2000, N) :- go(N), file_name_extension(_, _, 'three.pl').
case(date_time_stamp, 2000, N) :- go(N, I), date_time_stamp(date(2020, 1, I, 0, 0, 0, 0, -, -), _).
case(day_of_the_week, 1000, N) :- go(N), day_of_the_week(date(2020, 2, 3), _).
case(parse_time, 500, N) :- go(N), parse_time('2020-02-03T04:05:06Z', _).
case(integer_root, 2000, N) :- go(N, I), nth_integer_root_and_remainder(2, I, _, _).

written(N, File) :- open(File, write, S), forall(between(1, N, I), format(S, 'p(~d, a).~n', [I])), close(S).
