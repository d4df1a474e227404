//! The steps that are taken past a limit, to name a runaway recursion, leave nothing behind.

use hornbook::{Dialogue, Error, Limit, Limits, Request};

use crate::common::load;

fn stop(session: &mut Dialogue, goal: &str, inferences: u64) {
    let mut limits = Limits::default();
    limits.inferences = Some(inferences);
    let query = session.ask(Request::from(goal).limits(limits)).unwrap();
    assert_eq!(query.find_map(Result::err), Some(Error::Limit(Limit::Inferences(inferences))), "{goal}");
}

fn value(session: &mut Dialogue, goal: &str) -> String {
    session.ask(goal).unwrap().next().unwrap().unwrap().get("X").unwrap().to_string()
}

#[test]
fn nothing_is_changed() {
    let text = ":- dynamic p/1.\np(1). p(2). p(3).\nwait(0).\nwait(N) :- N > 0, M is N - 1, wait(M).";
    let program = load(text);
    let seeded = "set_random(seed(1)), open('out.txt', write, _, [alias(out)]), X = 1";
    for (goal, witness, expected) in [
        ("retract(p(_)), wait(200), fail", "findall(P, p(P), X)", Some("[2, 3]")),
        ("wait(200), _ is random(10)", "X is random(1 << 40)", None),
        ("wait(200), _ is random_float", "X is random(1 << 40)", None),
        ("wait(200), write(out, a)", "stream_property(S, alias(out)), stream_property(S, position(X))", None),
    ] {
        let (mut stopped, mut untouched) = (program.session(), program.session());
        assert_eq!(value(&mut stopped, seeded), value(&mut untouched, seeded));
        stop(&mut stopped, goal, 50);
        let expected = expected.map_or_else(|| value(&mut untouched, witness), str::to_owned);
        assert_eq!(value(&mut stopped, witness), expected, "{goal}");
    }
}

/// The power would take many minutes.
#[test]
fn heavy_work_is_not_done() {
    let text = ":- use_module(library(clpfd)).\nwait(0).\nwait(N) :- N > 0, M is N - 1, wait(M).";
    let mut session = load(text).session();
    for heavy in [
        "N = 10, _ is 7 ** (3 * N ** 8)",
        "length(_, 50000000)",
        "length(L, 900), L ins 1..900, all_distinct(L)",
    ] {
        stop(&mut session, &format!("wait(100), {heavy}"), 50);
        assert_eq!(value(&mut session, "\\+ \\+ length(_, 400000), 7 ** 100000 > 0, X #> 1, X #< 3"), "2");
    }
}
