% Choosing among the solutions of a goal, as they come.

%! limit(+Count, 0:Goal) is clauses
%  The first Count solutions of Goal. Count may be `infinite`.
limit(Count, Goal) :-
    (   Count == infinite -> call(Goal)
    ;   Count > 0, call_nth(Goal, Nth), ( Nth =:= Count -> ! ; true )
    ).

%! offset(+Count, 0:Goal) is clauses
%  The solutions of Goal after the first Count.
offset(Count, Goal) :- '$expect'(nonneg, Count), call_nth(Goal, Nth), Nth > Count.

%! call_nth(0:Goal, ?Nth) is clauses
%  This is solution number Nth of Goal, counting from 1.
:- guard(call_nth(_, Nth), ( integer(Nth), must_be(nonneg, Nth) )).
call_nth(Goal, Nth) :- '$index_mode'(Nth, Mode), nth_solution(Mode, Goal, Nth).

nth_solution(bound, Goal, Nth) :- Nth > 0, once(nth_solution(unbound, Goal, Nth)).
nth_solution(unbound, Goal, Nth) :- '$new_counter'(Counter), call(Goal), '$count'(Counter, Nth).

%! '$new_counter'(-Counter) is trivial
%! '$count'(+Counter, -Count) is assumed
%  A count that backtracking does not undo.
'$new_counter'(Counter) :- functor(Counter, counter, 1), nb_setarg(1, Counter, 0).
'$count'(Counter, Count) :-
    '$commit', Counter = counter(Before), After is Before + 1, nb_setarg(1, Counter, After), Count = After.

%! findnsols(+Count, ?Template, 0:Goal, -List) is assumed
%  List has Template for the first Count solutions of Goal, and for the next Count on backtracking.
findnsols(Count, Template, Goal, List) :-
    must_be(nonneg, Count),
    (   Count =:= 0 -> List = []
    ;   flag('$batches', Batch, Batch + 1),
        copy_term(Template-Goal, Item-Copy),
        '$new_counter'(Counter),
        call_cleanup(batch(Count, Batch, Counter, Item, Copy, Found), retractall('$batched'(Batch, _, _))),
        List = Found
    ).

%! findnsols(+Count, ?Template, 0:Goal, -List, ?Tail) is assumed
%  As `findnsols/4`, with a list that ends in Tail.
findnsols(Count, Template, Goal, List, Tail) :- findnsols(Count, Template, Goal, Found), append(Found, Tail, List).

:- dynamic('$batched'/3).

batch(Count, Batch, Counter, Item, Goal, List) :-
    '$solver_mark'(Mark),
    (   call(Goal), '$counts'(Mark, Item),
        '$constraints_of'(Item, Constraints), assertz('$batched'(Batch, Item, Constraints)),
        '$count'(Counter, Nth), Nth mod Count =:= 0
    ;   arg(1, Counter, Nth), ( Nth =:= 0 -> true ; Nth mod Count > 0 )
    ),
    findall(Kept, ( '$batched'(Batch, Kept, Its), '$constrain'(Its) ), List),
    retractall('$batched'(Batch, _, _)).

%! distinct(0:Goal) is clauses
%! distinct(?Witness, 0:Goal) is clauses
%  The solutions of Goal in which Witness, or Goal itself, differs from what it was in earlier ones.
distinct(Goal) :- distinct(Goal, Goal).
distinct(Witness, Goal) :-
    '$new_set'(Seen), ( call(Goal), '$add_new'(Seen, Witness) ; '$drop_set'(Seen), fail ).

%! '$new_set'(-Set) is trivial
%! '$add_new'(+Set, ?Term) is trivial
%! '$drop_set'(+Set) is trivial
%  A set of terms that backtracking does not undo. It only keeps answers from being repeated.

%! order_by(+Orders, 0:Goal) is clauses
%  The solutions of Goal, sorted by a list of `asc(Term)` and `desc(Term)`.
:- guard(order_by(Orders, _), ( Orders == [] -> domain_error(non_empty_list, []) ; must_be(list(nonvar), Orders) )).
order_by(Orders, Goal) :-
    '$expect'(list, Orders),
    maplist(order_key, Orders, Directions, Keys),
    Row =.. [row, Goal|Keys],
    findall(Row, Goal, Rows),
    sorted_rows(Directions, 2, Rows, Sorted),
    member(Row, Sorted).

order_key(Order, Direction, Key) :-
    (   Order = asc(Key) -> Direction = (@=<)
    ;   Order = desc(Key) -> Direction = (@>=)
    ;   domain_error(order_specifier, Order)
    ).

% Sorting is stable, so the most significant key goes last.
sorted_rows([], _, Rows, Rows).
sorted_rows([Direction|Directions], Column, Rows, Sorted) :-
    Next is Column + 1, sorted_rows(Directions, Next, Rows, Partly), sort(Column, Direction, Partly, Sorted).

%! group_by(?By, ?Template, 0:Goal, -Bag) is collected
%  Bag lists Template for the solutions of Goal, once for each value of the variables of By.
group_by(By, Template, Goal, Bag) :-
    findall(By-Template, Goal, Pairs), keysort(Pairs, Sorted), group_pairs_by_key(Sorted, Groups),
    member(By-Bag, Groups).
