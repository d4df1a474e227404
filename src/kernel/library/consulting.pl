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

%! reconsult(+Source) is assumed
%! load_files(+Source) is assumed
%! load_files(+Source, +Options) is assumed
%  As `consult/1`, or with `if(not_loaded)` or `if(changed)` as `ensure_loaded/1`.
reconsult(Source) :- consult(Source).
load_files(Source) :- consult(Source).
load_files(Source, Options) :-
    ( option(if(When), Options), When \== true -> ensure_loaded(Source) ; consult(Source) ).

%! unload_file(+Source) is assumed
%  Takes away the clauses that `consult/1`, as a goal, has read from Source.
unload_file(Source) :- source_name(Source, File), forget_consulted(File).

'$consult_once'(Source) :-
    source_name(Source, File),
    (   '$has_consulted'(File) -> true
    ;   read_file_to_string(File, Text, []), '$is_loaded_for_good'(Text) -> true
    ;   consult(File)
    ).

source_name(Source, File) :-
    format(atom(Bare), '~w', [Source]),
    file_name_extension(Bare, pl, Full),
    ( exists_file(Full) -> File = Full ; File = Bare ).

% Each predicate that a file has given clauses.
:- dynamic('$consulted'/4).
:- dynamic('$has_consulted'/1).
% The predicates that several files may give clauses, and a reference to each such clause.
:- dynamic('$shared_predicate'/2).
:- dynamic('$shared_clause'/2).

consult_stream(File, Stream, Later) :-
    forget_consulted(File),
    assertz('$has_consulted'(File)),
    consult_terms(File, Stream, Later).

forget_consulted(File) :-
    retractall('$has_consulted'(File)),
    forall(retract('$consulted'(Name, Arity, Module, File)), clear_predicate(Module, Name, Arity)),
    forall(retract('$shared_clause'(File, Reference)), ignore('$erase_clause'(Reference))).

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
        (   Goal = initialization(Now, When), When == now -> obey(Now), Later = Rest
        ;   ( Goal = initialization(Last) ; Goal = initialization(Last, _) ) -> Later = [Last|Rest]
        ;   obey(Goal), Later = Rest
        )
    ;   Term = (_ => _) -> needs_loading(rule, (=>)/2)
    ;   add_consulted(File, Term), Later = Rest
    ).

obey(Goal) :-
    functor(Goal, Name, Arity),
    (   memberchk(Name/Arity, [(discontiguous)/1, encoding/1]) -> true
    ;   Goal = multifile(Indicators) -> forall(sub_term(Part, Indicators), note_shared(Part))
    ;   memberchk(Name/Arity, [module/2, (table)/1, include/1, if/1, (meta_predicate)/1, begin_tests/1, begin_tests/2])
    ->  needs_loading(directive, Name/Arity)
    ;   catch(user:Goal, error(Formal, Context), directive_error(Goal, Formal, Context)) -> true
    ;   print_message(warning, format('the directive ~q failed', [Goal]))
    ).

% The rest of the file is still read, unless a file that this one loads could not be.
directive_error(Goal, Formal, Context) :-
    (   ( Formal = permission_error(run, _, _) ; Formal = syntax_error(_) ) -> throw(error(Formal, Context))
    ;   print_message(warning, format('the directive ~q raised ~q', [Goal, Formal]))
    ).

needs_loading(Kind, Indicator) :-
    Help = 'this works only while the program loads, so load the file with `:- consult(File).`',
    throw(error(permission_error(run, Kind, Indicator), context(_, Help))).

note_shared(Part) :-
    (   ground(Part), ( Part = Named/Arity ; Part = Named//Count, integer(Count), Arity is Count + 2 ),
        strip_module(Named, _, Name), \+ '$shared_predicate'(Name, Arity)
    ->  assertz('$shared_predicate'(Name, Arity))
    ;   true
    ).

add_consulted(File, Term) :-
    strip_module(Term, Outer, Clause),
    ( Clause = (Qualified :- _) -> true ; Qualified = Clause ),
    strip_module(Outer:Qualified, Module, Head),
    must_be(callable, Head),
    functor(Head, Name, Arity),
    (   '$shared_predicate'(Name, Arity) -> assertz(Outer:Clause, Reference), assertz('$shared_clause'(File, Reference))
    ;   '$consulted'(Name, Arity, Module, File) -> assertz(Outer:Clause)
    ;   clear_predicate(Module, Name, Arity),
        % They now belong to this file, and must outlast the other's being read again.
        retractall('$consulted'(Name, Arity, Module, _)),
        assertz('$consulted'(Name, Arity, Module, File)),
        assertz(Outer:Clause)
    ).
