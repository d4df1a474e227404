% Tabling. The tables, and the choice of which suspended call to resume, are in the engine.

%! abolish_all_tables is assumed
%  Forgets the answers of tabled predicates, so that they are worked out again.

%! tnot(0:Goal) is assumed
%  Goal has no solution. Unlike `\+`, it may be part of a recursion if Goal is tabled.
tnot(Goal) :-
    (   '$table_decides'(Goal)
    ->  '$table_find'(Goal, Table, _, Status), denied(Status, Table, Goal)
    ;   \+ Goal
    ).

denied(complete, Table, Goal) :- '$table_deny'(Table, Goal).
denied(open, Table, _) :- '$table_suspend_negation'(Table).
denied(new, Table, Goal) :- '$fill_table'(Table, Goal), '$table_status'(Table, Status), denied(Status, Table, Goal).

%! undefined is assumed
%  Is neither true nor false.

%! call_delays(0:Goal, -Condition) is assumed
%  Condition is `true` for a true solution of Goal, and otherwise the undefined goals that it rests on.
call_delays(Goal, Condition) :-
    ( nb_current('$delays', Outer) -> true ; Outer = [] ),
    b_setval('$delays', []),
    call(Goal),
    b_getval('$delays', Delays),
    b_setval('$delays', Outer),
    foldl(with_delay, Delays, true, All),
    Condition = All.

with_delay('$delay'(Goal, _, _), Later, All) :- ( Later == true -> All = Goal ; All = (Goal, Later) ).

'$tabled'(Goal) :- '$table_find'(Goal, Table, Answer, Status), answer(Status, Table, Goal, Answer).

answer(complete, Table, Goal, Answer) :- '$table_answer'(Table, Goal, Answer).
answer(open, Table, _, Answer) :- '$table_suspend'(Table, Answer).
answer(new, Table, Goal, Answer) :-
    '$fill_table'(Table, Goal), '$table_status'(Table, Status), answer(Status, Table, Goal, Answer).

%! '$fill_table'(+Table, +Call) is assumed
%  Runs the clauses of a new table, then what was suspended. None of this is part of the caller's proof.
'$fill_table'(Table, Call) :-
    (   '$table_begin'(Table, Call, Goal, Proved, Answer, Modes), produce(Modes, Goal, Proved, Answer)
    ;   '$table_next', '$table_load'(Values), ( '$table_resume'(Values) ; '$table_uncut', fail )
    ;   true
    ).

% The outermost frame of every consumer is one of these. The answer of a table with modes is
% Key-Values, and one is kept for each key.
produce([], Goal, Proved, Answer) :- '$call_clauses'(Goal), '$table_add'(Proved, Answer), fail.
produce([Mode|Modes], Goal, _, Key-New) :-
    '$call_clauses'(Goal),
    (   '$table_get'(Key-New, Known-Old)
    ->  Known = Key, all_joined([Mode|Modes], Old, New, Values), Values \== Old, Values \=@= Old
    ;   Values = New
    ),
    '$table_put'(Key, Key-Values),
    fail.

all_joined([], [], [], []).
all_joined([Mode|Modes], [Old|Olds], [New|News], [Value|Values]) :-
    joined(Mode, Old, New, Value), all_joined(Modes, Olds, News, Values).

joined(min, Old, New, Value) :- ( New @< Old -> Value = New ; Value = Old ).
joined(max, Old, New, Value) :- ( New @> Old -> Value = New ; Value = Old ).
joined(first, Old, _, Old).
joined(last, _, New, New).
joined(sum, Old, New, Value) :- Value is Old + New.
joined(lattice(Join), Old, New, Value) :- once(call(Join, Old, New, Value)).
joined(po(Keeps), Old, New, Value) :- ( call(Keeps, Old, New) -> Value = Old ; Value = New ).
