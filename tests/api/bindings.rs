//! Values for the variables of a goal.

use hornbook::{Data, Error, Outcome, Program, Request, Verdict};

use crate::common::load;
use crate::texts;

const OWNERS: [&str; 2] = [
    "owner(doc7, 'O''Neil'). owner(doc8, ann). may_edit(U, D) :- owner(D, U).",
    "fact(owner('doc7', \"O'Neil\"), owner('doc8', 'ann'))\nimplied_by(may_edit(U, D), owner(D, U))",
];

fn as_user(name: &str) -> Request {
    Request::from("may_edit(User, Doc)").bind("User", name)
}

#[test]
fn a_value_is_never_read_as_text() {
    for program in OWNERS.map(load) {
        let answer = program.solve_once(as_user("O'Neil")).unwrap().unwrap();
        let values: Vec<_> =
            answer.bindings().map(|(name, value)| format!("{name}={}", value.as_atom().unwrap())).collect();
        assert_eq!(values, ["User=O'Neil", "Doc=doc7"]);
        for name in ["_", "X", "x', _) ; true ; may_edit('x", ""] {
            assert_eq!(program.count(as_user(name)), Ok(0), "{name}");
        }
    }
}

#[test]
fn proofs_explanations_and_sessions_are_about_the_goal_with_its_values() {
    for program in OWNERS.map(load) {
        let proof = program.prove(as_user("O'Neil").complete(true)).unwrap();
        assert!(proof.report.completeness().unwrap().all);
        let verdict =
            |request: Request| program.check(&proof.document, request.complete(true)).unwrap().verdict();
        assert_eq!(verdict(as_user("O'Neil")), Verdict::Checked);
        assert_eq!(verdict(as_user("ann")), Verdict::Failed);
        assert_eq!(verdict("may_edit(User, Doc)".into()), Verdict::Failed);

        assert!(program.why(as_user("ann")).unwrap().text.contains("doc8"));
        assert_eq!(program.why_not(as_user("bob")).unwrap().outcome, Outcome::Fails);

        let mut session = program.session();
        for (name, count) in [("ann", 1), ("bob", 0), ("O'Neil", 1)] {
            assert_eq!(session.ask(as_user(name)).unwrap().count(), count);
        }
    }
}

#[test]
fn a_binding_that_cannot_be_used_is_an_error() {
    let program = load(OWNERS[0]);
    let fault = |request: Request| match program.count(request) {
        Err(Error::Argument(message)) => message,
        other => panic!("{other:?}"),
    };
    assert_eq!(fault(as_user("ann").bind("Dco", 1)), "the goal has no variable called Dco; it has User, Doc");
    assert_eq!(
        fault(Request::from("owner(_, _)").bind("_0", 1)),
        "the goal has no variable called _0; it has none"
    );
    assert_eq!(fault(Request::new().bind("X", 1)), "the goal has no variable called X; no goal was given");
    assert_eq!(fault(as_user("ann").bind("Doc", vec![f64::NAN])), "the binding of Doc holds NaN");
    let doubled = (0..60).fold(Data::from(1), |half, _| Data::compound("f", [half.clone(), half]));
    assert_eq!(fault(as_user("ann").bind("Doc", doubled)), "the binding of Doc has more than 10000000 parts");
}

#[test]
fn each_of_several_goals_takes_the_bindings_that_it_has() {
    let request = Request::from("X = 1").goal("Y = f(X, Z)").bind("X", 1).bind("Z", "z");
    assert_eq!(texts(&load(""), request), ["1=1", "f(1, z)=f(1, z)"]);
}

#[test]
fn values_go_in_as_they_come_out() {
    let program = load("");
    let goal =
        "atom_concat(made, ' here', M), B is 2 ** 80, R is 1 rdiv 3, V = f(M, B, R, 2.0, \"s\", [P, Q, P|T])";
    let value = program.solve_once(goal).unwrap().unwrap().get("V").unwrap();
    let (text, data) = (value.to_string(), Data::from(value));
    let again = program.solve_once(Request::from("W = V, A = 1").bind("V", data)).unwrap().unwrap();
    assert_eq!(again.get("W").unwrap().to_string(), text);
}

#[test]
fn decimals_and_dates_are_exact() {
    let amounts: Vec<Data> = ["16.10", "48.20", "35.70"].map(|text| Data::decimal(text).unwrap()).into();
    let sum = load("").solve_once(Request::from("sum_list(L, S)").bind("L", amounts)).unwrap().unwrap();
    assert_eq!(sum.get("S").unwrap().as_integer(), Some(100));
    for text in ["", "1.", ".5", "1e3", "1,5", "1_0", "--1"] {
        assert!(Data::decimal(text).is_err(), "{text}");
    }
    assert!(Data::rational("1", "0").is_err() && Data::date("2026-02-29").is_err());
    assert_eq!(
        load("").count(Request::from("D = date(2024, 2, 29)").bind("D", Data::date("2024-02-29").unwrap())),
        Ok(1)
    );
}

#[test]
fn a_deep_or_long_value_takes_no_stack() {
    let deep = (0..50_000).fold(Data::from(0), |inner, _| Data::compound("s", [inner]));
    let program = Program::load("depth(0, 0). depth(s(T), N) :- depth(T, M), N is M + 1.").unwrap();
    let request = Request::from("depth(T, N), length(L, N)").bind("T", deep).bind("L", Data::list(0..50_000));
    assert_eq!(program.count(request), Ok(1));
}

/// Only for a host are the goals searched for what to warn of.
struct Unheard;

impl hornbook::Host for Unheard {}

#[test]
fn a_bound_name_is_freed_with_the_search_and_its_answers() {
    let is_kept = |name: &str| kernel::term::Atom::lease(name).1.is_none();
    let table = vec![hornbook::Source::new("owner.csv", "doc,user\ndoc7,ann\n")];
    let text = ":- facts_from('owner.csv').\nmay_edit(U, D) :- owner(D, U).";
    let tabular = Program::from_sources(vec![hornbook::Source::new("a.pl", text)], None, &table).unwrap();
    for program in OWNERS.map(load).into_iter().chain([tabular]) {
        assert_eq!(program.count(as_user("a passing visitor")), Ok(0));
        let goal = if program.notation() == hornbook::Notation::Rules { "~" } else { "\\+ " };
        let request = Request::from(&format!("{goal}may_edit(User, 1.5)")).bind("User", "a passing guest");
        let user = program.solve_once(request.host(Unheard)).unwrap().unwrap().get("User").unwrap();
        assert_eq!(program.count(as_user("a passing successor")), Ok(0));
        assert_eq!(user.as_atom(), Some("a passing guest"));
        assert_eq!(["a passing visitor", "a passing guest"].map(is_kept), [false; 2]);
    }
}

#[test]
fn a_bound_name_lasts_in_a_session() {
    let program = load(":- dynamic seen/1.");
    let mut session = program.session();
    for name in ["first in a session", "second in a session", "third in a session"] {
        session.ask(Request::from("assertz(seen(X))").bind("X", name)).unwrap().next().unwrap().unwrap();
    }
    program.count(Request::from("seen(X)").bind("X", "beside a session")).unwrap();
    let all = session.ask("findall(X, seen(X), All)").unwrap().next().unwrap().unwrap().get("All").unwrap();
    assert_eq!(all.to_string(), "['first in a session', 'second in a session', 'third in a session']");
}
