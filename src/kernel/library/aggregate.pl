% Summing up the solutions of a goal.

%! aggregate_all(+Summary, 0:Goal, -Result) is collected
%  Sums up all solutions of Goal. Summary is `count`, `sum(Expr)`, `max(Expr)`, `min(Expr)`,
%  `max(Expr, Witness)`, `min(Expr, Witness)`, `bag(Term)`, `set(Term)`, or a term of several.
aggregate_all(Summary, Goal, Result) :-
    (   Summary == count
    ->  Total = total(0), '$solver_mark'(Mark),
        ( call(Goal), '$counts'(Mark, []), arg(1, Total, Before), After is Before + 1, nb_setarg(1, Total, After), fail
        ; arg(1, Total, Result)
        )
    ;   nonvar(Summary), is_simple(Summary)
    ->  '$open_summaries'(1, Bag),
        ( call(Goal), '$summarise'([Summary], Bag), fail ; '$close_summary'(Bag, Number, Items) ),
        result(Summary, Number, Items, Result)
    ;   parts(Summary, Whole, Parts, Results),
        length(Parts, Count),
        '$open_summaries'(Count, Bag),
        ( call(Goal), '$summarise'(Parts, Bag), fail ; closed(Parts, Bag, Results) ),
        Result = Whole
    ).

%! aggregate_all(+Summary, ?Distinct, 0:Goal, -Result) is collected
%  As `aggregate_all/3`, taking solutions that agree on Distinct and on Summary's values once.
aggregate_all(Summary, Distinct, Goal, Result) :-
    parts(Summary, Whole, Parts, Results),
    findall(Distinct-Parts, Goal, Pairs),
    sort(Pairs, Sorted), pairs_values(Sorted, Rows), columns(Parts, Rows, Results),
    Result = Whole.

%! aggregate(+Summary, ^:Goal, -Result) is collected
%! aggregate(+Summary, ?Distinct, ^:Goal, -Result) is collected
%  As `aggregate_all`, once for each group of solutions that `bagof/3` would make.
aggregate(Summary, Goal, Result) :-
    parts(Summary, Whole, Parts, Results),
    bagof(Parts, Goal, Rows), columns(Parts, Rows, Results),
    Result = Whole.

aggregate(Summary, Distinct, Goal, Result) :-
    parts(Summary, Whole, Parts, Results),
    setof(Distinct-Parts, Goal, Pairs), pairs_values(Pairs, Rows), columns(Parts, Rows, Results),
    Result = Whole.

% Parts are the simple summaries within Summary. Whole is Summary with the Results in their places.
parts(Summary, Whole, Parts, Results) :- parts_before(Summary, Whole, Parts-Results, []-[]).

parts_before(Summary, Whole, Found, Parts-Results) :-
    (   var(Summary) -> instantiation_error(Summary)
    ;   is_simple(Summary) -> Found = [Summary|Parts]-[Whole|Results]
    ;   compound(Summary)
    ->  Summary =.. [Name|Inner], foldl(parts_before, Inner, Wholes, Found, Parts-Results), Whole =.. [Name|Wholes]
    ;   type_error(aggregate_template, Summary)
    ).

is_simple(count).
is_simple(sum(_)).
is_simple(max(_)).
is_simple(min(_)).
is_simple(max(_, _)).
is_simple(min(_, _)).
is_simple(bag(_)).
is_simple(set(_)).

% The last bag is closed first.
closed([], _, []).
closed([Part|Parts], Bag, [Result|Results]) :-
    Next is Bag + 1, closed(Parts, Next, Results),
    '$close_summary'(Bag, Number, Items), result(Part, Number, Items, Result).

result(count, Number, _, Count) :- ( Number == [] -> Count = 0 ; Count = Number ).
result(sum(_), Number, _, Sum) :- result(count, Number, _, Sum).
result(max(_), Max, _, Max) :- Max \== [].
result(min(_), Min, _, Min) :- Min \== [].
result(max(_, _), Max, [Witness], max(Max, Witness)).
result(min(_, _), Min, [Witness], min(Min, Witness)).
result(bag(_), _, Items, Items).
result(set(_), _, Items, Set) :- sort(Items, Set).

% Each row has an instance of each part. Items are not copied again, as they may share the group's variables.
columns([], _, []).
columns([Part|Parts], Rows, [Result|Results]) :-
    maplist(first_and_rest, Rows, Column, Rests),
    (   ( Part = bag(_) ; Part = set(_) ) -> maplist(arg(1), Column, Items), result(Part, [], Items, Result)
    ;   duplicate_term(Part, Fresh), aggregate_all(Fresh, member(Fresh, Column), Result)
    ),
    columns(Parts, Rests, Results).

first_and_rest([First|Rest], First, Rest).
