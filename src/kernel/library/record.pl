% The clauses that `:- record Name(Field:Type=Default, ...)` stands for. The loader asks for them.

'$record_clauses'(Records, Clauses) :-
    must_be(compound, Records),
    (   Records = (First, Others)
    ->  Clauses = [Its, Theirs], '$record_clauses'(First, Its), '$record_clauses'(Others, Theirs)
    ;   Records =.. [Name|Declared],
        foldl(record_field, Declared, Fields, 1, _),
        findall(Clause, record_clause(Name, Fields, Clause), Clauses)
    ).

record_field(Declared, field(Place, Name, Type, Default), Place, Next) :-
    ( nonvar(Declared), Declared = (Typed = Default) -> true ; Typed = Declared ),
    ( nonvar(Typed), Typed = Name:Type -> must_be(nonvar, Type) ; Name = Typed, Type = any ),
    must_be(atom, Name),
    Next is Place + 1.

record_clause(Name, Fields, Clause) :-
    length(Fields, Count),
    functor(Record, Name, Count),
    record_clause(Name, Fields, Record, Clause).

record_clause(Name, Fields, Record, Head) :-
    member(field(Place, Field, _, _), Fields),
    arg(Place, Record, Value),
    record_goal([Name, '_', Field], [Record, Value], Head).
record_clause(Name, Fields, Record, Head) :-
    member(field(Place, Field, _, _), Fields),
    arg(Place, Record, Value),
    record_goal([Name, '_data'], [Field, Record, Value], Head).
record_clause(Name, Fields, _, Head) :-
    findall(Default, member(field(_, _, _, Default), Fields), Defaults),
    Record =.. [Name|Defaults],
    record_goal([default_, Name], [Record], Head).
record_clause(Name, Fields, Record, (Head :- nonvar(Term), Term = Record, Tests)) :-
    record_goal([is_, Name], [Term], Head),
    foldl(field_test(Record), Fields, Tests, true).
record_clause(Name, Fields, Old, Clause) :-
    member(field(Place, Field, Type, _), Fields),
    with_field(Place, Value, Old, New),
    record_goal([set_, Field, '_of_', Name], [Value, Old, New], Head),
    checking_field(Type, Value, Head, true, Clause).
record_clause(Name, Fields, _, Clause) :-
    member(Prefix-Setter, [set_-setarg, nb_set_-nb_setarg]),
    member(field(Place, Field, Type, _), Fields),
    record_goal([Prefix, Field, '_of_', Name], [Value, Record], Head),
    record_goal([Setter], [Place, Record, Value], Change),
    checking_field(Type, Value, Head, Change, Clause).
record_clause(Name, Fields, _, (Head :- Set)) :-
    member(field(_, Field, _, _), Fields),
    record_goal([Field], [Value], Named),
    record_goal([set_, Name, '_field'], [Named, Old, New], Head),
    record_goal([set_, Field, '_of_', Name], [Value, Old, New], Set).
record_clause(Name, _, _, Clause) :-
    member(Rule, [
        (fields(Given, Old, New) :- fields(Given, Old, New, [])),
        (fields([], Old, Old, []) :- true),
        (fields([Field|Given], Old, New, Left) :-
            ( field(Field, Old, Next) -> Left = Others ; Next = Old, Left = [Field|Others] ),
            fields(Given, Next, New, Others)),
        (make(Given, New) :- make(Given, New, [])),
        (make(Given, New, Left) :- default(Old), fields(Given, Old, New, Left))
    ]),
    named_for_record(Name, Rule, Clause).

record_goal(Words, Arguments, Goal) :- atomic_list_concat(Words, Name), Goal =.. [Name|Arguments].

named_for_record(Name, Term, Named) :-
    (   compound(Term), Term =.. [Functor|Arguments]
    ->  (   memberchk(Functor-Words, [fields-[set_, Name, '_fields'], field-[set_, Name, '_field'],
                                      make-[make_, Name], default-[default_, Name]])
        ->  record_goal(Words, Arguments, Named)
        ;   maplist(named_for_record(Name), Arguments, Parts),
            Named =.. [Functor|Parts]
        )
    ;   Named = Term
    ).

with_field(Place, Value, Old, New) :-
    Old =.. [Name|Values],
    nth1(Place, Values, _, Others),
    nth1(Place, Changed, Value, Others),
    New =.. [Name|Changed].

field_test(Record, field(Place, _, Type, _), Tests, Others) :-
    arg(Place, Record, Value),
    (   Type == any -> Tests = Others
    ;   record_test(Type, Value, Test) -> Tests = (Test, Others)
    ;   Tests = (error:is_of_type(Type, Value), Others)
    ).

% A name that is no type of the library's is taken for that of a record, which may be declared further down.
record_test(Type, Value, Test) :-
    (   Type = list(ItemType)
    ->  nonvar(ItemType), record_test(ItemType, Item, ItemTest),
        Test = (system:is_list(Value), \+ ( lists:member(Item, Value), \+ ItemTest ))
    ;   atom(Type), \+ clause(error:of_type(Type, _), _),
        record_goal([is_, Type], [Value], Test)
    ).

checking_field(Type, Value, Head, Goal, (Head :- Body)) :-
    (   Type == any -> Body = Goal
    ;   record_test(Type, Value, Test) -> Body = ( Test -> Goal ; error:type_error(Type, Value) )
    ;   Goal == true -> Body = error:must_be(Type, Value)
    ;   Body = (error:must_be(Type, Value), Goal)
    ).
