% Changing and inspecting clauses. A call sees the clauses as they were when it started.

%! asserta(::Clause) is assumed iso
%  Adds Clause before the others of its predicate.

%! assertz(::Clause) is assumed iso
%! assert(::Clause) is assumed
%  Adds Clause after the others of its predicate.

%! retract(::Clause) is assumed iso
%  Removes a clause that unifies with Clause, and the next one on backtracking.

%! retractall(::Head) is assumed
%  Removes every clause whose head unifies with Head.

%! abolish(::Indicator) is assumed iso
%! abolish(::Name, +Arity) is assumed
%  Removes the dynamic predicate `Name/Arity` altogether.
abolish(Qualified, Arity) :- strip_module(Qualified, Module, Name), abolish(Module:Name/Arity).

%! clause(::Head, ?Body) is timed iso
%  `Head :- Body` is a clause. The body of a fact is `true`.

%! dynamic(::Indicators) is assumed
%  Declares predicates whose clauses may change.

%! current_predicate(::Indicator) is assumed iso
%! current_predicate(?Name, ::Head) is assumed
%  The program defines the predicate `Name/Arity`.
current_predicate(Name, Qualified) :-
    strip_module(Qualified, Module, Head),
    ( nonvar(Head) -> functor(Head, Name, Arity) ; true ),
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity).

%! predicate_property(::Head, ?Property) is assumed
%  The predicate of Head is `defined`, `visible`, `built_in`, `dynamic`, `static`, `tabled`, `multifile`,
%  `exported` or `imported_from(Module)`, or has `number_of_clauses(Count)`,
%  `meta_predicate(Head)`, `implementation_module(Module)`, `file(Name)` or `line_count(Line)`.
predicate_property(Qualified, Property) :-
    ( nonvar(Qualified), Qualified = Any:_, var(Any) -> current_module(Any) ; true ),
    strip_module(Qualified, Module, Head),
    ( var(Head) -> current_predicate(_, Module:Head) ; true ),
    '$predicate_property'(Module:Head, Property).

%! strip_module(?Term, -Module, -Plain) is clauses
%  Term is `Module:Plain`, or Plain in the module `user`.
strip_module(Term, Module, Plain) :- stripped_of_modules(Term, user, Module, Plain).

stripped_of_modules(Term, Outer, Module, Plain) :-
    (   nonvar(Term), Term = Inner:Rest, atom(Inner)
    ->  stripped_of_modules(Rest, Inner, Module, Plain)
    ;   Module = Outer,
        Plain = Term
    ).

%! recorda(+Key, ?Term) is assumed
%! recorda(+Key, ?Term, -Reference) is assumed
%! recordz(+Key, ?Term) is assumed
%! recordz(+Key, ?Term, -Reference) is assumed
%  Records a copy of Term first or last under Key.
recorda(Key, Term) :- recorda(Key, Term, _).
recorda(Key, Term, Reference) :- new_record(Key, Term, Reference, Record), asserta(system:Record).
recordz(Key, Term) :- recordz(Key, Term, _).
recordz(Key, Term, Reference) :- new_record(Key, Term, Reference, Record), assertz(system:Record).

:- dynamic('$record'/4).

new_record(Key, Term, '$reference'(Number), '$record'(Key, Term, '$reference'(Number), Constraints)) :-
    ( var(Key) -> must_be(nonvar, Key) ; true ),
    ( nb_current('$records', Number) -> true ; Number = 0 ),
    Next is Number + 1,
    nb_setval('$records', Next),
    '$constraints_of'(Term, Constraints).

%! recorded(?Key, ?Term) is assumed
%! recorded(?Key, ?Term, ?Reference) is assumed
%  Term is recorded under Key.
recorded(Key, Term) :- recorded(Key, Term, _).
recorded(Key, Term, Reference) :- '$record'(Key, Term, Reference, Constraints), '$constrain'(Constraints).

%! erase(+Reference) is assumed
%  Removes a record, or a clause of a dynamic predicate.
erase(Reference) :-
    must_be(ground, Reference),
    (   Reference \= '$reference'(_) -> '$erase_clause'(Reference)
    ;   retract('$record'(_, _, Reference, _)) -> true
    ;   existence_error(db_reference, Reference)
    ).

%! current_key(?Key) is assumed
%  Something is recorded under Key.
current_key(Key) :- findall(Key, '$record'(Key, _, _, _), Keys), list_to_set(Keys, Distinct), member(Key, Distinct).

%! instance(+Reference, -Term) is assumed
%  Term is the record, or the clause as `Head :- Body`.
instance(Reference, Term) :-
    must_be(ground, Reference),
    ( Reference = '$reference'(_) -> recorded(_, Term, Reference) ; clause(Head, Body, Reference), Term = (Head :- Body) ).

%! asserta(::Clause, -Reference) is assumed
%! assertz(::Clause, -Reference) is assumed
%! assert(::Clause, -Reference) is assumed
%  Adds Clause, and gives a reference to it.

%! clause(::Head, ?Body, ?Reference) is assumed
%  As `clause/2`, with a reference to the clause. Given that, Head may be unbound.

%! nth_clause(::Head, ?Index, ?Reference) is assumed
%  Reference is to the clause at Index, from 1, in the predicate of Head.
nth_clause(Qualified, Index, Reference) :-
    strip_module(Qualified, Module, Head),
    (   var(Reference) -> must_be(callable, Head), Home = Module ; '$clause_home'(Reference, Home:Name/Arity, _) ),
    functor(Head, Name, Arity),
    functor(General, Name, Arity),
    (   ( var(Index) -> nonvar(Reference) ; integer(Index), Index > 0 )
    ->  '$nth_clause'(Home:General, Index, Reference)
    ;   findall(Each, clause(Home:General, _, Each), References),
        nth1(Index, References, Reference)
    ).

%! clause_property(+Reference, ?Property) is assumed
%  The clause is a `fact` or `erased`, or has `predicate(Module:Name/Arity)`, `module(Module)`, `file(Name)` or
%  `line_count(Line)`.
clause_property(Reference, Property) :-
    (   '$clause_home'(Reference, Module:Indicator, Places)
    ->  ( Places = [File:Line] -> Written = [line_count(Line), file(File)] ; Written = [] ),
        ( clause(_, true, Reference) -> Kind = [fact] ; Kind = [] ),
        append([Written, Kind, [predicate(Module:Indicator), module(Module)]], Properties),
        ( var(Property) -> member(Property, Properties) ; memberchk(Property, Properties) )
    ;   Property = erased
    ).
