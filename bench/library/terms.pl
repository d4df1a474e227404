% Taking terms apart, comparing them, and checking their types.

case(functor, 20000, N) :- go(N, I), functor(f(I, b), _, _).
case(functor_make, 20000, N) :- go(N), functor(_, f, 3).
case(arg, 20000, N) :- wide(N, T), go(N, I), arg(I, T, _).
case(arg_each, 1000, N) :- wide(N, T), go(30), arg(_, T, _).
case(arg_search, 1000, N) :- wide(N, T), go(50), arg(_, T, N).
case(univ, 10000, N) :- go(N, I), f(I, b, c) =.. _.
case(univ_make, 10000, N) :- go(N, I), _ =.. [f, I, b].
case(univ_wide, 1000, N) :- wide(N, T), go(100), T =.. L, _ =.. L.
case(compound_name_arguments, 10000, N) :- go(N, I), compound_name_arguments(_, f, [I, b]).
case(unify, 1000, N) :- records(N, L), records(N, M), go(30), L = M.
case(identical, 1000, N) :- records(N, L), records(N, M), go(30), L == M.
case(compare_atoms, 1000, N) :- atoms(N, L), go(10), member(X, L), compare(_, X, word5).
case(compare_records, 1000, N) :- records(N, L), go(10), member(X, L), X @< r(5, f(5), a).
case(not_unify, 20000, N) :- go(N, I), f(_, I) \= f(a, 0).
case(occurs_check, 1000, N) :- records(N, L), go(20), unify_with_occurs_check(f(_), f(L)).
case(variant, 1000, N) :- length(L, N), length(M, N), go(20), L =@= M.
case(variant_short, 10000, N) :- go(N, I), f(_, I, X, X) =@= f(_, I, Y, Y).
case(variant_early, 200, N) :- integers(N, L), go(N), [a|L] \=@= [b|L].
case(subsumes, 10000, N) :- go(N, I), subsumes_term(f(_, I), f(g(_), I)).
case(subsumes_early, 200, N) :- integers(N, L), go(N), \+ subsumes_term(f(_), g(L)).
case(subsumes_long, 1000, N) :- length(L, N), records(N, M), go(10), subsumes_term(L, M).
case(unifiable, 5000, N) :- go(N, I), unifiable(f(_, I), f(a, _), _).
case(ground, 1000, N) :- records(N, L), go(30), ground(L).
case(ground_short, 20000, N) :- go(N, I), ground(f(I, g(a))).
case(acyclic_term, 1000, N) :- records(N, L), go(20), acyclic_term(L).
case(term_variables, 1000, N) :- length(L, N), go(30), term_variables(L, _).
case(term_variables_short, 10000, N) :- go(N), term_variables(f(X, g(_, X)), _).
case(term_singletons, 1000, N) :- length(L, N), go(5), term_singletons(L, _).
case(numbervars, 1000, N) :- length(L, N), go(20), numbervars(L, 0, _).
case(varnumbers, 1000, N) :- length(L, N), numbervars(L, 0, _), go, varnumbers(L, _).
case(term_hash, 5000, N) :- go(N, I), term_hash(f(I, abc), _).
case(term_hash_long, 1000, N) :- records(N, L), go(5), term_hash(L, _).
case(sub_term, 500, N) :- records(N, L), go(3), sub_term(_, L).
case(occurrences_of_var, 500, N) :- records(N, L), go(2), occurrences_of_var(a, L, _).
case(mapargs, 1000, N) :- wide(N, T), go(10), mapargs(double, T, _).
case(mapsubterms, 500, N) :- records(N, L), go, mapsubterms(renamed, L, _).
case(foldsubterms, 500, N) :- records(N, L), go, foldsubterms(counted, L, 0, _).
case(comma_list, 1000, N) :- integers(N, L), go(10), once(comma_list(_, L)).
case(between, 50000, N) :- go(N).
case(between_test, 20000, N) :- go(N, I), between(1, N, I).
case(succ, 20000, N) :- go(N, I), succ(_, I).
case(plus, 20000, N) :- go(N, I), plus(1, _, I).
case(divmod, 10000, N) :- go(N, I), divmod(I, 7, _, _).
case(must_be, 10000, N) :- go(N, I), must_be(positive_integer, I).
case(must_be_list, 1000, N) :- integers(N, L), go(20), must_be(list(integer), L).
case(is_of_type, 10000, N) :- go(N), is_of_type(oneof([a, b, c]), c).
case(type_error, 2000, N) :- go(N), catch(must_be(integer, a), _, true).
case(current_op, 3000, N) :- go(N), current_op(_, _, mod).
case(current_prolog_flag, 3000, N) :- go(N), current_prolog_flag(double_quotes, _).
case(stamp_date_time, 2000, N) :- go(N, I), stamp_date_time(I, _, 'UTC').
case(format_time, 500, N) :- go(N), format_time(atom(_), '%Y-%m-%d', date(2020, 2, 3, 4, 5, 6, 0, -, -)).

wide(N, Term) :- integers(N, Arguments), Term =.. [f|Arguments].
renamed(a, b).
counted(X, Before, After) :- integer(X), After is Before + 1.
