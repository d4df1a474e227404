% Reading a file of clauses while the program runs. Loading is over by then, so they can only be asserted.

%! consult(+Source) is assumed
%  As a directive, loads a file beside the program. As a goal, calls the file's directives and asserts its clauses, in
%  place of those that their predicates had. Source may be a list, and `.pl` may be left out.
consult(Source) :-
    must_be(nonvar, Source),
    (   is_list(Source) -> maplist(consult, Source)
    ;   Source = library(_) -> ensure_loaded(Source)
    ;   source_name(Source, File),
        read_file_to_string(File, Text, []),
        (   '$is_loaded_for_good'(Text)
        ->  print_message(informational, format('~w is part of the program, and is not loaded again', [File]))
        ;   with_file(File, read, [], Stream, system:consult_stream(File, Stream, Later)), maplist(obey, Later)
        )
    ).

source_name(Source, File) :-
    format(atom(Bare), '~w', [Source]),
    file_name_extension(Bare, pl, Full),
    ( exists_file(Full) -> File = Full ; File = Bare ).

% Each predicate that a file has given clauses.
:- dynamic('$consulted'/4).

consult_stream(File, Stream, Later) :-
    forall(retract('$consulted'(Name, Arity, Module, File)), clear_predicate(Module, Name, Arity)),
    consult_terms(File, Stream, Later).

clear_predicate(Module, Name, Arity) :- functor(Head, Name, Arity), retractall(Module:Head).

consult_terms(File, Stream, Later) :-
    read(Stream, Term),
    (   Term == end_of_file -> Later = []
    ;   must_be(callable, Term),
        once(expand_term(Term, Expanded)),
        ( is_list(Expanded) -> Terms = Expanded ; Terms = [Expanded] ),
        foldl(consult_term(File), Terms, Later, Rest),
        consult_terms(File, Stream, Rest)
    ).

% The goals of `initialization` wait in a list, until the file has been read.
consult_term(File, Term, Later, Rest) :-
    (   ( Term = (:- Goal) ; Term = (?- Goal) )
    ->  must_be(callable, Goal),
        ( Goal = initialization(Last) -> Later = [Last|Rest] ; obey(Goal), Later = Rest )
    ;   add_consulted(File, Term), Later = Rest
    ).

obey(Goal) :-
    functor(Goal, Name, Arity),
    (   memberchk(Name/Arity, [(discontiguous)/1, (multifile)/1, encoding/1]) -> true
    ;   memberchk(Name/Arity, [module/2, (table)/1, include/1, if/1, (meta_predicate)/1, begin_tests/1, begin_tests/2])
    ->  Help = 'this directive works only while the program loads, so load the file with `:- consult(File).`',
        throw(error(permission_error(run, directive, Name/Arity), context(_, Help)))
    ;   call(user:Goal) -> true
    ;   print_message(warning, format('the directive ~q failed', [Goal]))
    ).

add_consulted(File, Term) :-
    strip_module(Term, Outer, Clause),
    ( Clause = (Qualified :- _) -> true ; Qualified = Clause ),
    strip_module(Outer:Qualified, Module, Head),
    must_be(callable, Head),
    functor(Head, Name, Arity),
    (   '$consulted'(Name, Arity, Module, File) -> true
    ;   clear_predicate(Module, Name, Arity), assertz('$consulted'(Name, Arity, Module, File))
    ),
    assertz(Outer:Clause).
