//! Units of tests: what they see, their options, their bounds, and what a failure says.

use hornbook::{Limits, Outcome, Program, Request, Source, TestBound, TestResult, TestStatus, TestSummary};

use crate::common::{limited, load};

fn unit(program: &str, tests: &str) -> Program {
    load(&format!("{program}\n:- begin_tests(u).\n{tests}\n:- end_tests(u).\n"))
}

fn run(program: &Program, request: Request) -> (Vec<TestResult>, TestSummary) {
    let mut run = program.test(request).unwrap();
    (run.by_ref().collect(), run.summary().clone())
}

/// One letter for each result.
fn marks(results: &[TestResult]) -> String {
    let mark = |result: &TestResult| match result.status {
        TestStatus::Passed => '.',
        TestStatus::Failed => 'F',
        _ => 's',
    };
    results.iter().map(mark).collect()
}

/// The runner and `run_tests/0` must agree.
#[track_caller]
fn check(program: &Program, expected: &str) {
    let (results, _) = run(program, Request::new());
    assert_eq!(marks(&results), expected, "{results:#?}");
    assert_eq!(program.count("run_tests").unwrap(), u64::from(!expected.contains('F')));
}

#[test]
fn each_option_passes_what_it_should_and_nothing_else() {
    for (test, expected) in [
        ("test(t).", "."),
        ("test(t) :- true, 1. test(t).", "F."),
        ("test(t) => fail. test(t, X == 1) => X = 1.", "F."),
        ("test(t, [X == 1, fail]) :- X = 2, fail. test(t, [fail, throws(x)]) :- fail.", "FF"),
        ("test(t, [all(X == [1]), true(X == 2)]) :- X = 1. test(t, [fail, false]) :- fail.", "F."),
        ("test(t) :- fail.", "F"),
        ("test(t) :- throw(x).", "F"),
        ("test(t) :- member(X, [1, 2]), X == 2.", "."),
        ("test(t) :- member(X, [1, 2]), !, X == 2.", "F"),
        ("test(t, X == 2) :- member(X, [1, 2]).", "F"),
        ("test(t, [true(X =:= 1.0), X < 2, true]) :- X = 1.", "."),
        ("test(t, [X \\== 1]) :- X = 1.", "F"),
        ("test(t, X =@= f(A, A)) :- X = f(_, _).", "F"),
        ("test(t, fail) :- fail. test(t, [false]) :- true. test(t, fail) :- throw(x).", ".FF"),
        (
            "test(t, all(X == [b, a])) :- member(X, [b, a]). test(t, all(X == [a])) :- member(X, [a, a]).",
            ".F",
        ),
        ("test(t, all(X =:= [1.0])) :- X = 1. test(t, all(_ == [])) :- fail.", ".."),
        ("test(t, set(X == [b, a])) :- member(X, [a, b, a]). test(t, set(X == [b])) :- X = a.", ".F"),
        ("test(t, throws(f(_))) :- throw(f(1)). test(t, throws(f(1))) :- throw(f(_)).", ".F"),
        ("test(t, exception(x)) :- throw(x). test(t, throws(x)). test(t, throws(x)) :- fail.", ".FF"),
        ("test(t, error(type_error(_, _))) :- _ is a. test(t, error(a, b)) :- throw(error(a, c)).", ".F"),
        ("test(t, [forall(member(X, [1, 2, 3])), true(X =\\= 2)]).", ".F."),
        ("test(t, [forall(member(X, [1, 2])), condition(X > 1)]). test(t, forall(throw(x))).", "s.F"),
        ("test(t, [condition(X = 1), setup(Y = X)]) :- Y == 1.", "."),
        ("test(t, setup(fail)). test(t, setup(throw(x))). test(t, condition(throw(x))).", "FFF"),
        ("test(t, cleanup(assertz(done))) :- fail. test(t) :- done.", "F."),
        ("test(t, blocked(why)) :- fail. test(t, [blocked(why), forall(throw(x))]). test(t).", "ss."),
        ("test(t, fixme(why)) :- fail. test(t, fixme(why)).", "s."),
        ("test(t, timeout(0.05)) :- repeat, fail. test(t, timeout(60)).", "F."),
        ("test(t, occurs_check(true)) :- \\+ X = f(X). test(t) :- X = f(X).", ".."),
        ("test(t, [nondet, sto(rational_trees)]) :- member(_, [1, 2]).", "."),
        ("test(t, flail) :- true. test(t, _).", "FF"),
        ("test(t) :- assertion(true). test(t) :- assertion(1 == 2).", ".F"),
        ("test(t, X == 3) :- dif(X, 1), X #> 2, X #< 4. test(t) :- X #> 1, freeze(X, fail).", ".."),
        ("test(t, X == a) :- X = f(X).", "F"),
    ] {
        check(&unit("", test), expected);
    }
}

#[test]
fn the_options_of_a_unit_hold_for_all_its_tests() {
    let program = load(
        ":- dynamic lit/1.
        :- begin_tests(a, [condition(fail)]). test(t) :- fail. test(t). :- end_tests(a).
        :- begin_tests(b, blocked(later)). test(t) :- fail. :- end_tests(b).
        :- begin_tests(c, [setup((X = 1, assertz(lit(X)))), cleanup(retract(lit(X)))]).
        test(t) :- lit(1). test(t) :- assertz(lit(2)).
        :- end_tests(c).
        :- begin_tests(d). test(t, all(X == [2])) :- lit(X). :- end_tests(d).
        :- begin_tests(e, [setup(fail), cleanup(halt)]). test(t). :- end_tests(e).",
    );
    check(&program, "sss...F");
    for (goal, answers) in [("run_tests(a)", 1), ("run_tests([c, d:t])", 1), ("run_tests([a, e:[t]])", 0)] {
        assert_eq!(program.count(goal).unwrap(), answers, "{goal}");
    }
    assert!(program.count("run_tests(z)").unwrap_err().to_string().contains("there is no unit test z"));
}

#[test]
fn a_unit_is_a_module_inside_its_file() {
    let program = load(
        ":- module(shop, []).
        :- set_prolog_flag(double_quotes, codes).
        :- op(200, xfx, by).
        secret(1 by 2). helper(outer). test(own).
        :- begin_tests(a).
        :- op(700, xfx, is_in).
        helper(a).
        X is_in List :- memberchk(X, List).
        test(private) :- secret(1 by _).
        test(helper, all(X == [a])) :- helper(X).
        test(strings) :- string(\"text\"), 1 is_in [1].
        test(own, X == own) :- test(X).
        test(closure, L == [a]) :- maplist([X]>>helper(X), [Y]), L = [Y].
        :- begin_tests(inner). test(t) :- helper(a), secret(_). :- end_tests(inner).
        :- end_tests(a).
        after(\"a\").
        :- begin_tests(b).
        test(t) :- helper(outer), after([97]), \\+ current_op(_, _, is_in).",
    );
    assert_eq!(program.warnings(), []);
    check(&program, ".......");
}

#[test]
fn a_plt_file_tests_the_module_of_its_name() {
    let tests = Source::new("m.plt", ":- begin_tests(m). test(t) :- hidden. :- end_tests(m).");
    let given = vec![Source::new("m.pl", ":- module(m, []). hidden."), tests.clone()];
    check(&Program::from_sources(given, None, &Vec::new()).unwrap(), ".");
    let loader = vec![Source::new("m.pl", ":- module(m, []). hidden. :- load_test_files([]).")];
    check(&Program::from_sources(loader, None, &vec![tests]).unwrap(), ".");
}

#[test]
fn a_runaway_loses_no_other_result() {
    let program = "spin :- spin. grow(L) :- grow([L|L]), true(L). true(_).
        double(A) :- atom_concat(A, A, B), double(B). :- dynamic seen/1.";
    for (body, bound) in [
        ("spin", Some(TestBound::Inferences)),
        ("repeat, catch(spin, _, true), fail", Some(TestBound::Inferences)),
        ("repeat, catch(read(X), _, fail), X == quit", Some(TestBound::Inferences)),
        ("with_output_to(string(_), spin)", Some(TestBound::Inferences)),
        ("catch(double(a), _, true)", Some(TestBound::Memory)),
        ("numlist(1, 5000, L), repeat, assertz(seen(L)), fail", Some(TestBound::Memory)),
        ("format(atom(A), '~*c', [9999, 0'x]), repeat, write(A), fail", Some(TestBound::Output)),
        ("halt", None),
        ("halt(0)", None),
    ] {
        let tests = format!(
            "test(a) :- assertz(seen(a)). test(b) :- assertz(seen(b)), {body}.
            test(c, all(X == [a])) :- seen(X), write(X)."
        );
        let request = limited(|limits| (limits.inferences, limits.memory_mb) = (Some(50_000), 16));
        let (results, summary) = run(&unit(program, &tests), request);
        assert_eq!((marks(&results).as_str(), results[1].bound, summary.ok), (".F.", bound, false), "{body}");
        assert_eq!(results[2].output, "a");
        assert!(results[1].output.len() < 3000);
    }
}

#[test]
fn each_test_has_the_whole_of_its_bounds() {
    let tests = "test(t, forall(between(1, 5, _))) :- forall(between(1, 3000, N), atom_length(N, _)).";
    assert!(run(&unit("", tests), limited(|limits| limits.inferences = Some(20_000))).1.ok);
    let one_second = limited(|limits: &mut Limits| limits.test_seconds = Some(1));
    let (results, _) = run(&unit("", "test(t) :- sleep(1000). test(t)."), one_second);
    assert_eq!((marks(&results).as_str(), results[0].bound), ("F.", Some(TestBound::Time)));
}

#[test]
fn a_test_has_no_input() {
    let tests = "test(t) :- read(end_of_file). test(t) :- read(_), spin. test(t) :- get_char(end_of_file).";
    let (results, _) = run(&unit("spin :- spin.", tests), Request::new());
    assert_eq!(marks(&results), ".F.");
    assert!(results[1].message.as_ref().unwrap().contains("end of input"), "{results:?}");
}

#[test]
fn only_tests_that_ran_make_a_pass() {
    for (program, problem) in [
        (load("test(mine). run_tests."), "there are no tests"),
        (unit("", ""), "there are no tests"),
        (unit("", "test(t, blocked(x))."), "all were skipped"),
        (unit("", "test(t, forall(fail))."), "no forall gave a case"),
        (unit(":- initialization(halt).", "test(t)."), "a directive called halt"),
        (unit(":- repeat, fail.", "test(t)."), "a directive reached the limit"),
    ] {
        let (_, summary) = run(&program, limited(|limits| limits.inferences = Some(10_000)));
        assert!(
            !summary.ok && summary.problem.as_ref().is_some_and(|it| it.contains(problem)),
            "{summary:?}"
        );
    }
    let script = ":- initialization(main, main). main :- halt. :- initialization(run_tests).";
    let (results, summary) = run(&unit(script, "test(t, X == 0) :- flag(runs, X, X + 1)."), Request::new());
    assert_eq!((marks(&results).as_str(), summary.ok), (".", true));
}

#[test]
fn a_failure_says_what_came_and_leads_to_its_cause() {
    let program = ":- set_prolog_flag(double_quotes, codes). first([X|_], X). any(a). any(c).";
    for (test, expected, got, goal) in [
        ("test(t, X == c) :- first([a, c], X).", "c", "a", "first([a, c], c)"),
        ("test(t) :- first([a], X), c == X, true.", "c", "a", "first([a], c)"),
        ("test(t) :- E = c, first([a], X), E = X.", "c", "a", "E=c, first([a], c)"),
        ("test(t) :- first([1], X), assertion(X =:= 2).", "2", "1", "first([1], 2)"),
        ("test(t, X == c) :- any(X).", "c", "a", "once(any(X)), X==c"),
        ("test(t) :- any(X), first([], X), fail.", "success", "failure", "any(X), first([], X)"),
        ("test(t, all(X == [a, b])) :- any(X).", "[a, b]", "[a, c]", "any(b)"),
        ("test(t, setup(L = [a])) :- own(L). own([]).", "success", "failure", "L=[a], plunit_u:own(L)"),
        ("test(t, forall(any(X))) :- first([c], X).", "success", "failure", "first([c], a)"),
        (
            "test(t, X == \"b\") :- first([`b`], X).",
            "\"b\"",
            "[98]",
            "atom_string(b, _V2), first([[98]], _V2)",
        ),
        ("test(t, throws(x)) :- any(b).", "the exception x", "failure", "any(b)"),
    ] {
        let program = unit(program, test);
        let result = &run(&program, Request::new()).0[0];
        let said = [&result.expected, &result.got, &result.why_not].map(Option::as_deref);
        assert_eq!(said, [expected, got, goal].map(Some), "{test}");
        assert_eq!(result.location.as_ref().unwrap().line, 3);
        assert_eq!(program.why_not(goal).unwrap().outcome, Outcome::Fails, "{goal}");
    }
    let result = &run(&unit(program, "test(t, fail) :- any(a)."), Request::new()).0[0];
    assert_eq!((result.why.as_deref(), &result.why_not), (Some("any(a)"), &None));
}

#[test]
fn a_test_is_no_clause_to_the_checker() {
    let program = unit("test(a).", "test(b).");
    let document = program.prove("test(a)").unwrap().document;
    assert!(program.check(&document, "test(a)").unwrap().is_valid());
    let forged = document.replace("test(a)", "test(b)").replace("(1)", "(3)").replace("(1,", "(3,");
    assert_ne!(forged, document);
    assert!(!program.check(forged, "test(b)").unwrap().is_valid());
    assert!(program.prove("run_tests").unwrap().report.is_valid());
}
