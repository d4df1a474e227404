//! Predicates that the host computes.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use hornbook::{Changes, Data, Error, Given, Outcome, Program, Request, Verdict};

use crate::texts;

fn with_rates(text: &str) -> Program {
    let given = Given::new().function("rate", 2, |inputs| match inputs[0].as_atom() {
        Some("eur") => Ok(Some(2.into())),
        Some("down") => Err("the bank is closed".into()),
        Some("open") => Ok(Some(Data::variable("X"))),
        _ => Ok(None),
    });
    Program::load_with(text, given).unwrap()
}

const PROLOG: &str = "currency(eur). currency(xyz).
    known(C) :- currency(C), rate(C, _).
    unknown(C) :- currency(C), \\+ rate(C, _).
    all(L) :- findall(R, (currency(C), rate(C, R)), L).
    none(L) :- findall(R, rate(xyz, R), L).
    first(C) :- currency(C), rate(C, 3), !.
    first(none).
    either(R) :- ( rate(xyz, R) -> true ; R = 1 ).
    each :- forall(rate(xyz, R), R > 0).";

const RULES: &str = "fact(currency('eur'), currency('xyz'))
implied_by(known(C), [currency(C), rate(C, _)])
implied_by(unknown(C), [currency(C), ~rate(C, _)])
implied_by(all(L), findall(R, [currency(C), rate(C, R)], L))";

const FORWARD: &str = "fact(currency('eur'), currency('xyz'))
implies([currency(C), rate(C, R)], known(C))
implies([currency(C), ~rate(C, _)], unknown(C))
implies([currency(C), ~known(C)], lacking(C))";

#[test]
fn whatever_rests_on_a_function_is_an_obligation() {
    let cases = [
        (
            PROLOG,
            &["known(C)", "unknown(C)", "all(L)", "none(L)", "first(C)", "either(R)", "each", "rate(eur, R)"]
                [..],
        ),
        (RULES, &["known(C)", "unknown(C)", "all(L)", "rate('eur', R)"]),
        (FORWARD, &["known(C)", "unknown(C)", "lacking(C)"]),
    ];
    for (text, goals) in cases {
        let program = with_rates(text);
        assert_eq!(program.warnings(), []);
        for (goal, complete) in goals.iter().flat_map(|goal| [(*goal, false), (*goal, true)]) {
            assert_eq!(program.count(goal), Ok(1), "{goal}");
            let report = program.prove(Request::from(goal).complete(complete)).unwrap().report;
            assert_eq!(report.verdict(), Verdict::CheckedWithObligations, "{goal}\n{report}");
            assert!(report.completeness().is_none_or(|found| !found.all), "{goal}");
        }
    }
}

#[test]
fn the_checker_does_not_take_a_function_for_an_empty_predicate() {
    for (text, goal) in [(PROLOG, "known(xyz)"), (RULES, "known('xyz')"), (FORWARD, "known('xyz')")] {
        let report = with_rates(text).prove(Request::from(goal).complete(true)).unwrap().report;
        assert_eq!(report.verdict(), Verdict::CheckedWithObligations);
        assert_eq!(report.trusted()[0].reason, "function");
    }
    let apart = with_rates(PROLOG).prove(Request::from("currency(C)").complete(true)).unwrap();
    assert_eq!(apart.report.verdict(), Verdict::Checked);
}

#[test]
fn explanations_call_the_function_too() {
    for text in [PROLOG, RULES, FORWARD] {
        let program = with_rates(text);
        for (name, currency, outcome) in [
            ("known", "eur", Outcome::Holds),
            ("known", "xyz", Outcome::Fails),
            ("unknown", "eur", Outcome::Fails),
            ("unknown", "xyz", Outcome::Holds),
        ] {
            let request = || Request::from(&format!("{name}(C)")).bind("C", currency);
            let explanation = program.why(request()).unwrap();
            assert_eq!([explanation.outcome, program.why_not(request()).unwrap().outcome], [outcome; 2]);
            assert!(explanation.text.contains("rate("), "{}", explanation.text);
        }
    }
}

#[test]
fn a_fault_is_an_error_at_the_goal_and_leaves_the_program_usable() {
    let program = with_rates("p(C) :-\n rate(C, _).");
    for (goal, fault) in [
        ("p(down)", "the bank is closed"),
        ("p(open)", "its result holds a variable"),
        ("p(f(_))", "argument 1 is not fully bound, and a function needs all but its last"),
        ("X = f(X), p(X)", "an argument is cyclic"),
    ] {
        let Err(Error::Uncaught { diagnostic, .. }) = program.count(goal) else { panic!("{goal}") };
        assert_eq!(diagnostic.message, format!("in the function rate/2: {fault}"));
        assert_eq!(program.count("p(eur)"), Ok(1));
    }
    assert_eq!(program.count("catch(p(down), error(function_error(rate/2), _), true)"), Ok(1));
    assert!(program.count("assertz(rate(a, 1))").is_err());
}

#[test]
fn one_request_sees_one_result_and_the_next_asks_again() {
    let calls = Rc::new(Cell::new(0));
    let counter = calls.clone();
    let given =
        Given::new().function("next", 1, move |_| Ok(Some((counter.replace(counter.get() + 1) + 1).into())));
    let program =
        Program::load_with("big(N) :- next(N), N > 100. twice(A, B) :- next(A), next(B), \\+ big(_).", given)
            .unwrap();
    assert_eq!(texts(&program, "twice(A, B)"), ["twice(1, 1)"]);
    assert_eq!(program.why("twice(A, B)").unwrap().outcome, Outcome::Holds);
    let text = program.why_not("big(N)").unwrap().text;
    assert!(text.contains("next(3)"), "{text}");
    assert_eq!(calls.get(), 3);
    let mut session = program.session();
    for expected in ["next(4)", "next(5)"] {
        assert_eq!(session.ask("next(N)").unwrap().next().unwrap().unwrap().text(), expected);
    }
}

#[test]
fn forward_rules_that_call_a_function_are_run_for_each_request() {
    let count = Cell::new(0);
    let given = Given::new().function("next", 1, move |_| Ok(Some(count.replace(count.get() + 1).into())));
    let program = Program::load_with("implies(next(N), seen(N))", given).unwrap();
    assert_eq!([texts(&program, "seen(N)"), texts(&program, "seen(N)")], [["seen(0)"], ["seen(1)"]]);
}

#[test]
fn a_function_cannot_reach_itself_through_its_program() {
    let slot: Rc<OnceCell<Program>> = Rc::default();
    let inner = Rc::downgrade(&slot);
    let given = Given::new().function("again", 1, move |_| {
        let count = inner.upgrade().unwrap().get().unwrap().count("again(X)");
        count.map(|count| Some(count.into())).map_err(|error| error.to_string())
    });
    let program = slot.get_or_init(|| Program::load_with("", given).unwrap());
    assert!(program.count("again(X)").unwrap_err().to_string().contains("from inside a function"));
}

#[test]
fn a_function_has_no_clauses() {
    let given = || Given::new().function("rate", 2, |_| Ok(None));
    assert!(matches!(Program::load_with("rate(a, 1).", given()), Err(Error::Argument(_))));
    assert!(matches!(Program::load_with("", given().declare("rate", 2)), Err(Error::Argument(_))));
    assert!(matches!(with_rates("").with(Changes::new().add("rate", 2, [[1, 2]])), Err(Error::Argument(_))));
    assert_eq!(with_rates("").with(Changes::new().add("p", 1, [[1]])).unwrap().count("rate(eur, 2)"), Ok(1));
}
