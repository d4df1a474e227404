//! The Rust library, used only through its stable names.

#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
mod common;

mod bindings;
mod facts;
mod functions;
mod past_a_limit;
mod reasons;
mod testing;

use std::cell::RefCell;
use std::rc::Rc;

use common::load;
use hornbook::{
    Diagnostic, Ending, Error, Extent, Host, Keep, Limit, Limits, Notation, ObligationKind, Outcome, Program,
    Progress, Request, Shape, Source, Verdict,
};

const QUEENS: &str = include_str!("queens.pl");

fn texts(program: &Program, request: impl Into<Request>) -> Vec<String> {
    program.query(request).unwrap().map(|answer| answer.unwrap().to_string()).collect()
}

#[test]
fn answers_have_text_and_values() {
    let answer = load(QUEENS).solve_once("queens(8, Qs)").unwrap().unwrap();
    let columns = answer.get("Qs").unwrap().as_list().unwrap();
    assert_eq!(answer.text(), "queens(8, [1, 5, 8, 6, 3, 7, 2, 4])");
    assert_eq!(columns.iter().filter_map(|it| it.as_integer()).collect::<Vec<_>>(), [1, 5, 8, 6, 3, 7, 2, 4]);
    assert!(answer.get("Other").is_none());
}

#[test]
fn no_answer_is_not_an_error() {
    let program = load(QUEENS);
    assert!(program.solve_once("queens(3, Qs)").unwrap().is_none());
    assert_eq!((program.count("queens(3, Qs)"), program.count("queens(6, Qs)")), (Ok(0), Ok(4)));
}

#[test]
fn values_show_their_shape() {
    let answer = load("").solve_once("X = f([a|T], \"s\", 0.5), Y is 2^64, _ = 1").unwrap().unwrap();
    assert_eq!(answer.bindings().map(|(name, _)| name).collect::<Vec<_>>(), ["X", "T", "Y"]);
    let (x, y) = (answer.get("X").unwrap(), answer.get("Y").unwrap());
    let Shape::Compound("f", arguments) = x.shape() else { panic!("{x}") };
    assert!(matches!(arguments[0].shape(), Shape::PartialList(_, tail) if tail.to_string() == "A"));
    assert!(matches!((arguments[1].shape(), arguments[2].shape()), (Shape::String("s"), Shape::Float(0.5))));
    assert!(matches!(y.shape(), Shape::BigInteger(digits) if digits == "18446744073709551616"));
    let ratio = load("").solve_once("X is 2 rdiv -6").unwrap().unwrap().get("X").unwrap();
    let Shape::Rational { numerator, denominator } = ratio.shape() else { panic!("{ratio}") };
    assert_eq!([numerator, denominator], ["-1", "3"]);
}

#[test]
fn pending_constraints_share_the_answers_variables() {
    let answer = load("t(X) :- X #> 3, X #< 7.").solve_once("t(N)").unwrap().unwrap();
    assert_eq!(answer.pending().map(|goal| goal.to_string()).collect::<Vec<_>>(), ["A in 4..6"]);
    assert_eq!(answer.get("N").unwrap().to_string(), "A");
}

#[test]
fn searches_are_lazy_and_independent() {
    let program = load(":- dynamic seen/1.\nnat(0).\nnat(N) :- nat(M), N is M + 1, assertz(seen(N)).");
    let pairs = program.query("nat(N)").unwrap().zip(program.query("nat(N)").unwrap().skip(1));
    let pairs: Vec<_> =
        pairs.take(2).map(|(left, right)| format!("{} {}", left.unwrap(), right.unwrap())).collect();
    assert_eq!(pairs, ["nat(0) nat(1)", "nat(1) nat(2)"]);
    assert_eq!(program.count("seen(N)"), Ok(0));
}

#[test]
fn a_slice_ends_whether_or_not_answers_come() {
    let program = load("spin :- spin.");
    for (goal, keep) in [("spin", Keep::Answers), ("repeat", Keep::Count)] {
        let mut query = program.start(goal, keep).unwrap();
        assert!((0..10).all(|_| matches!(query.advance(100), Ok(Progress::Paused))), "{goal}");
        assert_eq!(query.ending(), None);
    }
}

#[test]
fn the_ending_tells_a_complete_search_from_one_cut_short() {
    let program = load(QUEENS);
    for (allowed, found, ending) in [(3, 3, Ending::MaxAnswers), (5, 4, Ending::Exhausted)] {
        let mut query = program.query(Request::from("queens(6, Qs)").max_answers(allowed)).unwrap();
        assert_eq!((query.by_ref().count(), query.ending()), (found, Some(ending)));
    }
}

#[test]
fn a_limit_comes_after_the_answers_before_it_and_ends_the_search() {
    let mut limits = Limits::default();
    limits.inferences = Some(1000);
    let mut query = load("p(1).\np(_) :- repeat, fail.").query(Request::from("p(X)").limits(limits)).unwrap();
    assert_eq!(query.next().unwrap().unwrap().text(), "p(1)");
    assert_eq!(query.next().unwrap().unwrap_err(), Error::Limit(Limit::Inferences(1000)));
    assert!(query.next().is_none());
    assert_eq!(query.ending(), Some(Ending::Failed));
}

#[test]
fn an_answer_too_long_to_write_is_refused() {
    let program = load("twice(0, x) :- !.\ntwice(N, f(T, T)) :- M is N - 1, twice(M, T).");
    assert_eq!(program.solve_once("twice(100, T)").unwrap_err(), Error::Limit(Limit::AnswerSize));
}

#[test]
fn errors_are_located() {
    let places = |error: Error| -> Vec<_> {
        let locations = error.diagnostics().iter().map(|it| it.location.clone().unwrap());
        locations.map(|place| format!("{}:{}:{}", place.file, place.line, place.column)).collect()
    };
    assert_eq!(
        places(Program::load("p(1 2).\np(3).\np(4 5).").unwrap_err()),
        ["<program>:1:5", "<program>:3:5"]
    );
    assert_eq!(places(load("p(1).").count("p(1 2)").unwrap_err()), ["<goal>:1:5"]);
    let error = load("p(1).\nq :- throw(oops).").count("q").unwrap_err();
    assert!(matches!(&error, Error::Uncaught { term, .. } if term == "oops"));
    assert!(places(error)[0].starts_with("<program>:2:"));
}

#[test]
fn a_program_reaches_only_the_files_it_is_given() {
    let main = || vec![Source::new("main.py", "facts_from('data.txt')\nimplies(p(X), q(X))")];
    let program = Program::from_sources(main(), None, &vec![Source::new("data.txt", "p(1)\np(2)")]).unwrap();
    assert_eq!(program.notation(), Notation::Rules);
    assert_eq!(texts(&program, Request::new()), ["q(1)", "q(2)"]);
    assert!(Program::from_sources(main(), None, &Vec::new()).unwrap_err().to_string().contains("data.txt"));
}

#[test]
fn the_host_gives_input_and_gets_output_and_warnings() {
    struct Log(Rc<RefCell<String>>, Option<String>);
    impl Host for Log {
        fn output(&mut self, text: &str) {
            self.0.borrow_mut().push_str(text);
        }
        fn input(&mut self) -> Option<String> {
            self.1.take()
        }
        fn warning(&mut self, warning: Diagnostic) {
            self.output(&format!("warning at line {}; ", warning.location.unwrap().line));
        }
    }
    let log = Rc::new(RefCell::default());
    let request = Request::from("echo").host(Log(log.clone(), Some("hello(you).\n".into())));
    assert_eq!(texts(&load("echo :- read(X), write(X).\n:- fail."), request), ["echo"]);
    assert_eq!(*log.borrow(), "warning at line 2; hello(you)");
}

#[test]
fn a_proof_checks_for_its_own_goal_only_and_not_once_altered() {
    let (program, goal) = (load(QUEENS), "queens(4, Qs)");
    let proof = program.prove(goal).unwrap();
    assert_eq!((proof.report.verdict(), proof.report.claims()), (Verdict::Checked, 2));
    assert_eq!(program.check(&proof.document, goal).unwrap().to_string(), proof.report.to_string());
    let other = program.check(&proof.document, "queens(5, Qs)").unwrap();
    assert_eq!(other.failures().next().unwrap().0, "C7");
    let forged = proof.document.replace("[2, 4, 1, 3]", "[2, 4, 3, 1]");
    assert_eq!(program.check(forged, goal).unwrap().verdict(), Verdict::Failed);
}

#[test]
fn the_first_answers_of_an_endless_search_can_be_proved() {
    let program = load("nat(z).\nnat(s(N)) :- nat(N).");
    let report = program.prove(Request::from("nat(N)").max_answers(3)).unwrap().report;
    assert_eq!((report.verdict(), report.claims(), report.steps()), (Verdict::Checked, 3, 3));
}

#[test]
fn strictness_turns_an_obligation_into_a_failure() {
    let program = load("q(b).\np(X) :- \\+ q(X).");
    let verdict = |strict| program.prove(Request::from("p(a)").strict(strict)).unwrap().report.verdict();
    assert_eq!((verdict(false), verdict(true)), (Verdict::CheckedWithObligations, Verdict::Failed));
}

#[test]
fn a_complete_check_gives_its_findings() {
    let program = load("q(b).\np(X) :- member(X, [a, b, c]), \\+ q(X).");
    assert!(program.prove("p(X)").unwrap().report.completeness().is_none());
    let proof = program.prove(Request::from("p(X)").complete(true).strict(true)).unwrap();
    let report = program.check(proof.document, Request::from("p(X)").complete(true)).unwrap();
    let found = report.completeness().unwrap();
    assert_eq!((report.verdict(), found.all, found.settled.len()), (Verdict::Checked, true, 2));
    assert_eq!((found.questions[0].extent, found.questions[0].count), (Extent::All, Some(2)));
}

#[test]
fn a_rerun_that_uses_up_its_steps_leaves_an_obligation() {
    let request = common::limited(|limits| limits.rerun_steps = Some(100)).complete(true);
    let report = load("none :- between(1, 100000, N), N < 0.").prove(request.goal("none")).unwrap().report;
    let left = &report.trusted()[0];
    assert_eq!((left.kind, left.reason.as_str(), left.step), (ObligationKind::Complete, "budget", None));
    assert!(!report.completeness().unwrap().all);
}

#[test]
fn why_lists_the_rows_of_a_sum() {
    let program = load("cost(7).\ncost(6).\ntotal(T) :- aggregate_all(sum(A), cost(A), T).");
    let explanation = program.why("total(T)").unwrap();
    assert_eq!(explanation.outcome, Outcome::Holds);
    assert!(explanation.text.contains("cost(6) is a fact.  [<program>:2]"), "{}", explanation.text);
    assert_eq!(program.why("total(5)").unwrap().outcome, Outcome::Fails);
}

#[test]
fn why_not_names_the_test_that_fails() {
    let program = load("age(cy, 15).\nvotes(P) :- age(P, A), A >= 18.");
    let explanation = program.why_not("votes(cy)").unwrap();
    assert_eq!(explanation.outcome, Outcome::Fails);
    assert!(explanation.text.replace(' ', "").contains("15>=18"), "{}", explanation.text);
    assert_eq!(program.why_not("age(cy, A)").unwrap().outcome, Outcome::Holds);
}

#[test]
fn a_contradiction_is_an_error_unless_it_is_asked_for() {
    let program = load("fact(admin('ann'))\nimplies(admin(U), allowed(U))\ncontradiction(allowed('ann'))");
    let goal = "allowed('eve')";
    assert_eq!(program.solve_once(goal).unwrap_err(), Error::Contradiction);
    assert_eq!(program.count(goal), Err(Error::Contradiction));
    assert_eq!(program.prove(goal).unwrap_err(), Error::Contradiction);
    for request in [Request::new(), Request::from(goal).show_contradiction(true)] {
        assert_eq!(texts(&program, request), ["allowed('ann')", "'false'"]);
    }
}

#[test]
fn loading_can_be_stopped_and_leaves_the_library_whole() {
    let text = "last_of(L, X) :- last(L, X).\n".repeat(100);
    assert!(hornbook::stop_when(|| true, || Program::load(&text)).is_none());
    let program = hornbook::stop_when(|| false, || load(&text)).unwrap();
    assert_eq!(program.count("last_of([a, b], b)"), Ok(100));
}

#[test]
fn unused_lists_what_no_answer_needs() {
    let program = load("fact(p(1))\nfact(z(2))\nimplies(p(X), q(X))");
    assert_eq!(program.unused(Request::new()).unwrap(), ["unused(line(2), fact(z(2)))"]);
}
