% Goals as arguments: apply, lambdas, control, and collecting solutions.

case(maplist_2, 1000, N) :- integers(N, L), go(20), maplist(integer, L).
case(maplist_3, 1000, N) :- integers(N, L), go(20), maplist(double, L, _).
case(maplist_4, 1000, N) :- integers(N, L), go(20), maplist(add, L, L, _).
case(maplist_closure, 1000, N) :- integers(N, L), go(20), maplist(plus(1), L, _).
case(foldl, 1000, N) :- integers(N, L), go(20), foldl(add, L, 0, _).
case(scanl, 1000, N) :- integers(N, L), go(20), scanl(add, L, 0, _).
case(include, 1000, N) :- integers(N, L), go(20), include(even, L, _).
case(exclude, 1000, N) :- integers(N, L), go(20), exclude(==(3), L, _).
case(partition_6, 1000, N) :- integers(N, L), go(10), partition(side, L, _, _, _).
case(convlist, 1000, N) :- integers(N, L), go(20), convlist(double, L, _).
case(foreach, 2000, N) :- go, foreach(between(1, N, I), integer(I)).
case(lambda, 2000, N) :- integers(N, L), go, maplist([X, Y]>>(Y is X + 1), L, _).
case(lambda_body, 1000, N) :- integers(N, L), go, foldl([X, A, B]>>(X > 3 -> B is A + X ; B = A), L, 0, _).
case(lambda_free, 2000, N) :- integers(N, L), go, maplist({Z}/[X]>>(X > 0, Z = a), L).
case(lambda_capture, 2000, N) :- integers(N, L), integers(50, M), go, include([X]>>memberchk(X, M), L, _).
case(call_1, 20000, N) :- G = even(2), go(N), call(G).
case(call_3, 20000, N) :- G = add(1), go(N), call(G, 2, _).
case(call_qualified, 20000, N) :- G = lists:append([]), go(N), call(G, [], _).
case(call_conjunction, 5000, N) :- G = ( even(2), double(1, X), X > 0 ), go(N), call(G).
case(call_conditional, 5000, N) :- G = ( even(1) -> fail ; \+ even(3) ), go(N), call(G).
case(call_long_search, 10000, N) :- G = ( between(1, N, I), J is I * 2, J mod 3 =:= 0, J > 4 ), go, call(G).
case(apply, 5000, N) :- go(N), apply(add, [1, 2, _]).
case(ignore, 10000, N) :- go(N, I), ignore(even(I)).
case(forall, 20000, N) :- go, forall(between(1, N, I), I > 0).
case(catch, 10000, N) :- go(N), catch(even(2), _, true).
case(throw, 3000, N) :- go(N, I), catch(throw(ball(I)), ball(_), true).
case(catch_error, 2000, N) :- go(N), catch(atom_length(_, _), error(_, _), true).
case(call_cleanup, 3000, N) :- go(N), setup_call_cleanup(true, even(2), true).
case(reset_shift, 3000, N) :- go(N), reset(shifting, _, Rest), call(Rest).
case(findall, 1000, N) :- integers(N, L), go(10), findall(X, member(X, L), _).
case(findall_records, 1000, N) :- records(N, L), go(10), findall(X, member(X, L), _).
case(findall_short, 5000, N) :- go(N), findall(X, member(X, [a, b]), _).
case(findnsols, 3000, N) :- go, findnsols(100, I, between(1, N, I), _).
case(bagof, 1000, N) :- integers(N, L), go(10), bagof(X, member(X, L), _).
case(bagof_groups, 1000, N) :- pairs(N, L), go(3), bagof(X, member(_-X, L), _).
case(bagof_short, 2000, N) :- go(N), bagof(X, member(X, [a, b]), _).
case(setof, 1000, N) :- records(N, L), go(5), setof(X, K^A^member(r(K, X, A), L), _).
case(setof_groups, 1000, N) :- records(N, L), go(3), setof(X, member(r(_, X, _), L), _).
case(aggregate_count, 10000, N) :- go, aggregate_all(count, between(1, N, _), _).
case(aggregate_sum, 10000, N) :- go, aggregate_all(sum(I), between(1, N, I), _).
case(aggregate_max, 10000, N) :- go, aggregate_all(max(I, f(I)), between(1, N, I), _).
case(aggregate_set, 5000, N) :- go, aggregate_all(set(I), between(1, N, I), _).
case(aggregate_several, 3000, N) :- go, aggregate_all(r(count, sum(I), max(I)), between(1, N, I), _).
case(aggregate_short, 3000, N) :- go(N), aggregate_all(count, member(_, [a, b]), _).
case(aggregate_conjunction, 5000, N) :- go, aggregate_all(count, ( between(1, N, I), I mod 3 =:= 0 ), _).
case(aggregate_groups, 1000, N) :- pairs(N, L), go, aggregate(sum(X), member(_-X, L), _).
case(aggregate_distinct, 2000, N) :- go, aggregate_all(count, I, between(1, N, I), _).
case(limit, 10000, N) :- go, limit(N, repeat).
case(offset, 10000, N) :- go, offset(5, between(1, N, _)).
case(call_nth, 10000, N) :- go, call_nth(repeat, N).
case(distinct, 2000, N) :- go, distinct(K, ( between(1, N, I), K is I // 2 )).
case(distinct_over_a_list, 200, N) :- integers(N, L), go, distinct(member(_, L)).
case(order_by, 2000, N) :- go, order_by([desc(I)], between(1, N, I)).
case(order_by_over_a_list, 200, N) :- scrambled(N, L), go, order_by([asc(X)], member(X, L)).
case(foreach_over_a_list, 200, N) :- integers(N, L), go, foreach(member(X, L), L \== X).
case(group_by, 2000, N) :- records(N, L), go, group_by(K, X, member(r(K, X, a), L), _).

side(X, Order) :- compare(Order, X, 50).
shifting :- shift(ball), even(2).
