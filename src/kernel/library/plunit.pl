% Unit tests: the program's clauses of test/1 and test/2. All units are one.

%! run_tests is assumed
%  Runs each `test(Name)` and `test(Name, Options)`, reports on standard error, and fails if one did.
%  The options are `true(Check)` or a bare comparison, `all(Comparison)`, `set(Comparison)`, `fail`,
%  `throws(Ball)`, `error(Formal)`, `forall(Goal)`, `setup(Goal)`, `cleanup(Goal)`, `condition(Goal)`
%  and `blocked(Reason)`.
run_tests :-
    findall(Outcome, ( test_case(Name, Options, Body), reported(Name, Options, Body, Outcome) ), Outcomes),
    partition(==(passed), Outcomes, Passed, Failed),
    length(Passed, Good),
    length(Failed, Bad),
    format(user_error, '~N% ~d passed, ~d failed~n', [Good, Bad]),
    Bad =:= 0.

test_case(Name, Options, Body) :-
    member(Head-Given, [test(Name)-[], test(Name, Given)-Given]),
    clause(user:Head, Body),
    ( is_list(Given) -> Options = Given ; Options = [Given] ),
    \+ memberchk(blocked(_), Options).

reported(Name, Options, Body, Outcome) :-
    maplist(step(Options), [condition(Condition), forall(Cases), setup(Setup), cleanup(Cleanup)]),
    once(Condition),
    call(Cases),
    catch(( setup_call_cleanup(Setup, passes(Options, Body), Cleanup) -> Outcome = passed ; Outcome = failed ),
          Ball,
          Outcome = raised(Ball)),
    ( Outcome == passed -> true ; format(user_error, '~Ntest ~q: ~q~n', [Name, Outcome]) ).

step(Options, Step) :- option(Step, Options, true).

passes(Options, Body) :-
    (   ( memberchk(fail, Options) ; memberchk(false, Options) ) -> \+ Body
    ;   ( memberchk(throws(Wanted), Options) ; memberchk(error(Formal), Options), Wanted = error(Formal, _) )
    ->  catch(( once(Body), fail ), Ball, subsumes_term(Wanted, Ball))
    ;   memberchk(all(Check), Options)
    ->  Check =.. [Same, Template, Wanted], findall(Template, Body, Found), call(Same, Found, Wanted)
    ;   memberchk(set(Check), Options)
    ->  Check =.. [Same, Template, Items], findall(Template, Body, All),
        sort(All, Found), sort(Items, Wanted), call(Same, Found, Wanted)
    ;   once(Body), maplist(is_met, Options)
    ).

is_met(Option) :-
    (   Option = true(Check) -> once(Check)
    ;   functor(Option, Name, 2), memberchk(Name, [=, ==, =:=, =@=]) -> call(Option)
    ;   true
    ).
