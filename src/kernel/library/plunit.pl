% Unit tests. `run_tests` reports on them here; the session's runner asks for one step at a time, through
% '$test_step'/2, and so can bound each.

%! run_tests is assumed
%! run_tests(+Which) is assumed
%  Runs the [tests](testing.md) of every unit, or of Which: a unit, `Unit:Test`, `Unit:Tests` or a list
%  of these. Reports on standard error, and fails if a test did. In a program without units, the tests
%  are the clauses of `test/1` and `test/2`.
run_tests :- units(Units), run_units(Units).

run_tests(Which) :-
    must_be(nonvar, Which),
    units(Units),
    ( is_list(Which) -> Choices = Which ; Choices = [Which] ),
    maplist(chosen(Units), Choices, Chosen),
    append(Chosen, Selected),
    run_units(Selected).

%! set_test_options(+Options) is trivial
%! load_test_files(+Options) is trivial
%  Changes nothing in a run. As a directive, the second loads the `.plt` file of the same name as this one.
set_test_options(_).
load_test_files(_).

units(Units) :-
    '$test_units'(Declared),
    (   Declared == []
    ->  findall(Test, loose_test(Test), Tests), Units = [unit(user, user, [], "")-Tests]
    ;   Units = Declared
    ).

loose_test(test(Name, Options, Body, "")) :-
    member(Head-Given, [test(Name)-[], test(Name, Given)-Given]),
    clause(user:Head, Body),
    ( is_list(Given) -> Options = Given ; Options = [Given] ).

chosen(Units, Choice, Chosen) :-
    must_be(nonvar, Choice),
    ( Choice = Name:Wanted -> true ; Name = Choice ),
    must_be(atom, Name),
    ( is_list(Wanted) -> Names = Wanted ; Names = [Wanted] ),
    findall(Unit-Tests,
            ( Unit = unit(Name, _, _, _), member(Unit-All, Units), include(is_named(Names), All, Tests) ),
            Chosen),
    ( Chosen == [] -> existence_error(unit_test, Name) ; true ).

is_named(Names, test(Name, _, _, _)) :- \+ \+ memberchk(Name, Names).

run_units(Units) :-
    findall(Verdict, ( member(Unit-Tests, Units), unit_verdict(Unit, Tests, Verdict) ), Verdicts),
    maplist(occurrences(Verdicts), [passed, failed, skipped], [Passed, Failed, Skipped]),
    format(user_error, '~N% ~d passed, ~d failed', [Passed, Failed]),
    ( Skipped > 0 -> format(user_error, ', ~d skipped~n', [Skipped]) ; nl(user_error) ),
    Failed =:= 0.

occurrences(Verdicts, Verdict, Count) :- include(==(Verdict), Verdicts, Same), length(Same, Count).

unit_verdict(unit(_, Module, Options, _), Tests, Verdict) :-
    '$test_step'(open(Module, Options), Opened),
    (   Opened = ready(Bound)
    ->  (   member(Test, Tests), test_verdict(Module, Bound, Test, Verdict)
        ;   '$test_step'(close(Module, Bound), _), fail
        )
    ;   member(test(Name, _, _, Place), Tests), reported(Place, Name, Opened, Verdict)
    ).

test_verdict(Module, Inherited, test(Name, Options, Body, Place), Verdict) :-
    '$test_step'(cases(Module, Options, Options-Body), Found),
    (   Found = cases(Cases)
    ->  member(Options-Body, Cases), '$test_step'(run(Module, Inherited, Options, Body), Outcome)
    ;   Outcome = Found
    ),
    reported(Place, Name, Outcome, Verdict).

reported(Place, Name, Outcome, Verdict) :-
    functor(Outcome, Verdict, _),
    (   remark(Outcome, Format, Arguments)
    ->  format(user_error, '~N~wtest ~q: ', [Place, Name]), format(user_error, Format, Arguments), nl(user_error)
    ;   true
    ).

remark(passed(choice), 'passed, but left a choice', []).
remark(failed(Fault), Format, Arguments) :- fault(Fault, Format, Arguments).

fault(goal(_, Goal), 'the goal ~q failed', [Goal]).
fault(check(_, Check), '~q does not hold', [Check]).
fault(solutions(Found, Wanted), 'expected the solutions ~q, got ~q', [Wanted, Found]).
fault(succeeded, 'expected failure, but it succeeded', []).
fault(not_raised(Wanted, Instead), 'expected the exception ~q, but it ~w', [Wanted, Instead]).
fault(other_exception(Wanted, Ball), 'expected the exception ~q, got ~q', [Wanted, Ball]).
fault(raised(_, Ball), 'raised ~q', [Ball]).
fault(option_failed(Option), 'its option ~q failed', [Option]).
fault(option_raised(Option, Ball), 'its option ~q raised ~q', [Option, Ball]).
fault(conflict(First, Second), 'its options ~q and ~q exclude each other', [First, Second]).
fault(unknown_option(Option), '~q is not an option', [Option]).

%! '$test_step'(+Step, -Outcome) is assumed
%  Takes one step of running tests, and keeps none of its bindings or constraints. Outcome is
%  `passed(How)`, `failed(Fault)`, `skipped(Option)`, or what the next step needs.
'$test_step'(Step, Outcome) :-
    functor(Kept, kept, 1),
    (   once(step(Step, Found)), copy_term_nat(Found, Plain), nb_setarg(1, Kept, Plain), fail
    ;   arg(1, Kept, Outcome)
    ).

step(open(Module, Options), Outcome) :-
    prepared(unit_option, Module, Options, Outcome).
step(close(Module, Options), closed) :- clean_up(Module, Options).
step(cases(Module, Options, Template), Outcome) :-
    (   hindrance(test_option, Options, Outcome) -> true
    ;   memberchk(forall(Generator), Options)
    ->  catch(( findall(Template, Module:Generator, Cases), Outcome = cases(Cases) ),
              Ball,
              Outcome = failed(option_raised(forall(Generator), Ball)))
    ;   Outcome = cases([Template])
    ).
step(run(Module, Inherited, Options, Body), Outcome) :-
    prepared(test_option, Module, Options, Prepared),
    (   Prepared = ready(_)
    ->  append(Options, Inherited, Settings),
        current_prolog_flag(occurs_check, Outer),
        ( memberchk(occurs_check(Inner), Settings) -> set_prolog_flag(occurs_check, Inner) ; Inner = Outer ),
        ( tracing -> Untrace = true ; Untrace = notrace ),
        once(judged(Module, Settings, Options, Body, Judged)),
        call(Untrace),
        ( Inner == Outer -> true ; set_prolog_flag(occurs_check, Outer) ),
        clean_up(Module, Options),
        (   Judged = failed(_), memberchk(fixme(Reason), Options) -> Outcome = skipped(fixme(Reason))
        ;   Outcome = Judged
        )
    ;   Outcome = Prepared
    ).

judged(Module, Settings, Options, Body, Outcome) :-
    expectation(Options, Expected),
    functor(Furthest, furthest, 2),
    nb_setarg(1, Furthest, 0),
    watched(Body, 1, Furthest, Watched),
    Goal = plunit:compared(Expected, Module, Options, Watched, Furthest, Outcome),
    catch(( memberchk(timeout(Seconds), Settings), Seconds > 0 -> call_with_time_limit(Seconds, Goal) ; Goal ),
          Ball,
          caught(Expected, Ball, Furthest, Outcome)).

hindrance(Known, Options, failed(unknown_option(Option))) :-
    member(Option, Options),
    ( var(Option) ; \+ is_option(Known, Option) ).
hindrance(_, Options, failed(conflict(First, Second))) :-
    select(First, Options, Others), expects(First, Expected),
    member(Second, Others),
    ( expects(Second, Other) -> Other \=@= Expected ; Second = true(_) -> true ; is_comparison(Second) ).
hindrance(_, Options, skipped(blocked(Reason))) :- memberchk(blocked(Reason), Options).

is_option(_, Option) :-
    memberchk(Option, [blocked(_), condition(_), setup(_), cleanup(_), timeout(_), sto(_)]).
is_option(_, occurs_check(Mode)) :- atom(Mode), memberchk(Mode, [true, false, error]).
is_option(test_option, Option) :-
    (   memberchk(Option, [true, true(_), nondet, fixme(_), forall(_)])
    ;   is_comparison(Option)
    ;   expects(Option, _)
    ).

is_comparison(Term) :-
    compound(Term),
    functor(Term, Name, 2),
    memberchk(Name, [=, ==, =:=, =@=, \=, \==, =\=, \=@=, <, >, =<, >=]).

expects(fail, failure).
expects(false, failure).
expects(throws(Ball), exception(Ball)).
expects(exception(Ball), exception(Ball)).
expects(error(Formal), exception(error(Formal, _))).
expects(error(Formal, Context), exception(error(Formal, Context))).
expects(all(Check), solutions(all, Check)) :- compound(Check), functor(Check, _, 2).
expects(set(Check), solutions(set, Check)) :- compound(Check), functor(Check, _, 2).

expectation(Options, Expected) :- ( member(Option, Options), expects(Option, Expected) -> true ; Expected = success ).

prepared(Known, _, Options, Outcome) :- hindrance(Known, Options, Outcome), !.
prepared(_, Module, Options, Outcome) :-
    (   memberchk(condition(Condition), Options) -> tried(Module, condition(Condition), Met) ; Met = true ),
    (   Met == false -> Outcome = skipped(condition(Condition))
    ;   Met \== true -> Outcome = Met
    ;   ( memberchk(setup(Setup), Options) -> tried(Module, setup(Setup), Done) ; Done = true ),
        (   Done == true -> Outcome = ready(Options)
        ;   Done == false -> Outcome = failed(option_failed(setup(Setup)))
        ;   Outcome = Done
        )
    ).

tried(Module, Option, Result) :-
    arg(1, Option, Goal),
    catch(( Module:Goal -> Result = true ; Result = false ), Ball, Result = failed(option_raised(Option, Ball))).

clean_up(Module, Options) :-
    (   memberchk(cleanup(Cleanup), Options),
        tried(Module, cleanup(Cleanup), failed(option_raised(_, Ball)))
    ->  print_message(warning, format('the cleanup ~q raised ~q', [Cleanup, Ball]))
    ;   true
    ).

% The body, with a note before each of its conjuncts, so that a failure can say how far it came.
watched(Body, Number, Furthest, (plunit:reached(Furthest, Number, First), Watched)) :-
    (   nonvar(Body), Body = (First, Rest)
    ->  Next is Number + 1, Watched = (First, Later), watched(Rest, Next, Furthest, Later)
    ;   First = Body, Watched = Body
    ).

reached(Furthest, Number, Goal) :-
    (   arg(1, Furthest, Before), Number > Before
    ->  copy_term_nat(Goal, Plain), nb_setarg(1, Furthest, Number), nb_setarg(2, Furthest, Plain)
    ;   true
    ).

compared(success, Module, Options, Body, Furthest, Outcome) :-
    (   '$level'(Before), call(Body), '$level'(After)
    ->  (   unmet(Options, 1, Module, Fault) -> Outcome = failed(Fault)
        ;   After > Before, \+ memberchk(nondet, Options) -> Outcome = passed(choice)
        ;   Outcome = passed(cleanly)
        )
    ;   Furthest = furthest(Number, Goal), Outcome = failed(goal(Number, Goal))
    ).
compared(failure, _, _, Body, _, Outcome) :-
    ( call(Body) -> Outcome = failed(succeeded) ; Outcome = passed(cleanly) ).
compared(exception(Wanted), _, _, Body, _, failed(not_raised(Wanted, Instead))) :-
    ( call(Body) -> Instead = succeeded ; Instead = failed ).
compared(solutions(Kind, Check), Module, _, Body, _, Outcome) :-
    Check =.. [Comparison, Template, Given],
    findall(Template, Body, All),
    ( Kind == set -> sort(All, Found), sort(Given, Wanted) ; Found = All, Wanted = Given ),
    (   maplist(Module:Comparison, Found, Wanted) -> Outcome = passed(cleanly)
    ;   Outcome = failed(solutions(Found, Wanted))
    ).

% The first check among the options that does not hold. Those before it leave their bindings.
unmet([Option|Options], Number, Module, Fault) :-
    (   Option = true(Check) -> true ; is_comparison(Option) -> Check = Option ; Check = true ),
    (   Module:Check -> Next is Number + 1, unmet(Options, Next, Module, Fault)
    ;   Fault = check(Number, Check)
    ).

caught(Expected, Ball, furthest(Number, _), Outcome) :-
    (   Expected = exception(Wanted)
    ->  ( subsumes_term(Wanted, Ball) -> Outcome = passed(cleanly) ; Outcome = failed(other_exception(Wanted, Ball)) )
    ;   Outcome = failed(raised(Number, Ball))
    ).
