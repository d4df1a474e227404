% Tabling. The tables, and the choice of which to evaluate next, are in the engine.

%! abolish_all_tables is assumed
%  Forgets the answers of tabled predicates, so that they are worked out again.

%! tnot(0:Goal) is assumed
%  Goal has no solution. It must not depend on the tabled goal that calls it.
tnot(Goal) :- \+ Goal.

'$tabled'(Goal, Modes) :-
    '$table_find'(Goal, Modes, Table, Answer, Status),
    ( Status == new -> '$fill_table'(Table) ; true ),
    '$table_answer'(Table, Answer).

%! '$fill_table'(+Table) is assumed
%  Finds the answers of a new table. None of this work is part of the caller's proof.
'$fill_table'(Table) :- catch(fill(Table), Ball, ( '$table_abandon'(Table), throw(Ball) )).

fill(Leader) :-
    (   '$table_work'(Leader, Table, Goal, Answer, Modes)
    ->  ( '$restart_log', '$call_clauses'(Goal), record(Modes, Table, Goal, Answer), fail ; fill(Leader) )
    ;   true
    ).

% The answer of a table with modes is Key-Values, and one is kept for each key.
record([], Table, Goal, Answer) :- '$table_add'(Table, Goal, Answer).
record([Mode|Modes], Table, _, Key-New) :-
    (   '$table_get'(Table, Key, Known-Old)
    ->  Known = Key, maplist(joined, [Mode|Modes], Old, New, Values), Values \=@= Old
    ;   Values = New
    ),
    '$table_put'(Table, Key, Key-Values).

joined(min, Old, New, Value) :- ( New @< Old -> Value = New ; Value = Old ).
joined(max, Old, New, Value) :- ( New @> Old -> Value = New ; Value = Old ).
joined(first, Old, _, Old).
joined(last, _, New, New).
joined(sum, Old, New, Value) :- Value is Old + New.
joined(lattice(Join), Old, New, Value) :- once(call(Join, Old, New, Value)).
joined(po(Keeps), Old, New, Value) :- ( call(Keeps, Old, New) -> Value = Old ; Value = New ).
