% Summing up the solutions of a goal.

%! aggregate_all(+Summary, 0:Goal, -Result) is collected
%  Sums up all solutions of Goal. Summary is `count`, `sum(Expr)`, `max(Expr)`, `min(Expr)`,
%  `max(Expr, Witness)`, `min(Expr, Witness)`, `bag(Term)`, `set(Term)`, or a term of several.
aggregate_all(Summary, Goal, Result) :-
    (   Summary == count
    ->  Total = total(0),
        ( call(Goal), arg(1, Total, Before), After is Before + 1, nb_setarg(1, Total, After), fail
        ; arg(1, Total, Result)
        )
    ;   nonvar(Summary), Summary = sum(Expression)
    ->  Total = total(0),
        ( call(Goal), arg(1, Total, Before), After is Before + Expression, nb_setarg(1, Total, After), fail
        ; arg(1, Total, Result)
        )
    ;   template(Summary, Template), findall(Template, Goal, Values), summed_up(Summary, Values, Result)
    ).

%! aggregate_all(+Summary, ?Distinct, 0:Goal, -Result) is collected
%  As `aggregate_all/3`, taking solutions that agree on Distinct and on Summary's values once.
aggregate_all(Summary, Distinct, Goal, Result) :-
    template(Summary, Template),
    findall(Distinct-Template, Goal, Pairs),
    sort(Pairs, Sorted), pairs_values(Sorted, Values), summed_up(Summary, Values, Result).

%! aggregate(+Summary, ^:Goal, -Result) is collected
%! aggregate(+Summary, ?Distinct, ^:Goal, -Result) is collected
%  As `aggregate_all`, once for each group of solutions that `bagof/3` would make.
aggregate(Summary, Goal, Result) :-
    template(Summary, Template), bagof(Template, Goal, Values), summed_up(Summary, Values, Result).

aggregate(Summary, Distinct, Goal, Result) :-
    template(Summary, Template),
    setof(Distinct-Template, Goal, Pairs), pairs_values(Pairs, Values), summed_up(Summary, Values, Result).

template(Summary, Template) :-
    must_be(callable, Summary),
    (   simple_template(Summary, Simple) -> Template = Simple
    ;   Summary =.. [_|Parts], Parts \== [], maplist(template, Parts, Template) -> true
    ;   type_error(aggregate_template, Summary)
    ).

simple_template(count, 1).
simple_template(sum(Expression), Expression).
simple_template(max(Expression), Expression).
simple_template(min(Expression), Expression).
simple_template(max(Expression, Witness), Expression-Witness).
simple_template(min(Expression, Witness), Expression-Witness).
simple_template(bag(Term), Term).
simple_template(set(Term), Term).

summed_up(Summary, Values, Result) :-
    (   simple_template(Summary, _) -> result(Summary, Values, Result)
    ;   Summary =.. [Name|Parts], columns(Parts, Values, Results), Result =.. [Name|Results]
    ).

columns([], _, []).
columns([Part|Parts], Rows, [Result|Results]) :-
    maplist(first_and_rest, Rows, Column, Rests), summed_up(Part, Column, Result),
    columns(Parts, Rests, Results).

first_and_rest([First|Rest], First, Rest).

result(count, Values, Count) :- length(Values, Count).
result(sum(_), Values, Sum) :- sum_list(Values, Sum).
result(max(_), Values, Max) :- pairs_keys(Pairs, Values), best(@>=, Pairs, Max-_).
result(min(_), Values, Min) :- pairs_keys(Pairs, Values), best(@=<, Pairs, Min-_).
result(max(_, _), Pairs, max(Max, Witness)) :- best(@>=, Pairs, Max-Witness).
result(min(_, _), Pairs, min(Min, Witness)) :- best(@=<, Pairs, Min-Witness).
result(bag(_), Values, Values).
result(set(_), Values, Set) :- sort(Values, Set).

% Keys compare by value if all are expressions, and otherwise in the standard order.
best(Order, Pairs, Best) :-
    catch(maplist(evaluated, Pairs, Keyed), error(type_error(_, _), _), Keyed = Pairs),
    sort(1, Order, Keyed, [Best|_]).

evaluated(Expression-Witness, Value-Witness) :- Value is Expression.
