//! Forward rules: order, witnesses, contradictions and limits.

use hornbook::{Error, Keep, Limit, Progress, Request};

use crate::common::limited;
use crate::{answers, load, run};

fn output(text: &str) -> String {
    answers(text).join(" ")
}

#[test]
fn rules_take_turns_in_rounds() {
    let text =
        "fact(e(1, 2), e(2, 3), e(3, 4))\nimplies([e(X, Y), r(Y, Z)], r(X, Z))\nimplies(e(X, Y), r(X, Y))";
    assert_eq!(output(text), "r(1, 2) r(2, 3) r(3, 4) r(1, 3) r(2, 4) r(1, 4)");
}

#[test]
fn goals_try_derived_facts_before_stated_ones() {
    let text = "fact(p(1), q(2), q(1))\nimplies(q(X), p(X))\nimplies(p(X), [a(X), b(X)])";
    assert_eq!(output(text), "p(2) a(2) b(2) a(1) b(1)");
    assert_eq!(output(&format!("{text}\nquery(p(X))")), "p(2) p(1)");
}

#[test]
fn new_facts_reach_a_rule_through_backward_rules_and_the_library() {
    let rest = "\nimplied_by(near(X), n(X))\nfact(n(0))\nimplies([n(X), X < 2, is_(Y, X + 1)], n(Y))";
    for body in ["near(2)", "once(n(2))", "maplist(n, [1, 2])", "call(near, 2)", "missing | n(2)"] {
        assert_eq!(output(&format!("implies({body}, 'done'){rest}")), "n(1) n(2) 'done'");
    }
}

#[test]
fn a_goal_may_leave_a_variable_for_a_later_one() {
    let text = "fact(n(0))\nimplies([unify(P, pair(X, Y)), n(X), X < 2, is_(Y, X + 1)], [n(Y), p(P)])";
    assert_eq!(output(text), "n(1) p(pair(0, 1)) n(2) p(pair(1, 2))");
}

#[test]
fn a_new_fact_does_not_change_what_an_earlier_test_sees() {
    let text = "implies([not_identical(X, 1), n(X)], m(X))\nimplies(true, n(1))";
    assert_eq!(output(text), "n(1) m(1)");
}

#[test]
fn a_long_recursion_sees_what_its_first_goal_gains_on_the_way() {
    let text = "for i in range(8): fact(e(i, i + 1), e(i + 20, i + 21))\nfact(r(0), any(f(_)))\nimplied_by(link(X, Y), e(X, Y))\n\
                implies([link(X, Y), any(Z), r(X)], r(Y))\nimplies(r(8), e(2, 20))";
    let expected = (1..=8).map(|node| format!("r({node})")).chain(["e(2, 20)".to_owned()]);
    assert_eq!(answers(text), expected.chain((20..=28).map(|node| format!("r({node})"))).collect::<Vec<_>>());
}

#[test]
fn witnesses() {
    for (text, expected) in [
        ("fact(p('a'))\nimplies(p(X), has(X, W))", "has('a', skolem(2, 'W', ['a']))"),
        (
            "fact(p(1, 2))\nimplies(p(X, Y), [a(W, Y), b(X, W)])",
            "a(skolem(2, 'W', [2, 1]), 2) b(1, skolem(2, 'W', [2, 1]))",
        ),
        ("fact(p(1), p(2))\nimplies(p(_), some(_))", "some(skolem(3, '_1', []))"),
        (
            "implies(true, p(1))\nimplies(p(X) | p(Y), q(X, Y))",
            "p(1) q(1, skolem(2, 'Y', [1])) q(skolem(2, 'X', [1]), 1)",
        ),
        ("implies(unify(X, f(Y)), p(X))", "p(f(skolem(1, 'Y', [])))"),
        ("fact(any(_))\nimplies(any(X), p(X))", "p(skolem(2, 'X', []))"),
        ("fact(any(f(_)))\nimplies(any(X), p(X))", "p(f(skolem(2, '_0_', [])))"),
    ] {
        assert_eq!(output(text), expected);
    }
}

#[test]
fn a_contradiction_ends_the_run() {
    let text = "fact(a)\nimplies(a, b)\ncontradiction(a, b)\nimplies(b, c)\nquery(c)";
    assert_eq!(run(&load(text), Request::new().show_contradiction(true)).unwrap(), ["'b'", "'false'"]);
    assert!(matches!(run(&load(text), Request::new()), Err(Error::Contradiction)));
    assert_eq!(output(&text.replace("query(c)", "")), "'b' 'false'");
}

#[test]
fn a_closure_may_have_the_long_spelling_of_its_name() {
    assert_eq!(output("implies(maplist(is_, L, [sub(3, 1)]), r(L))"), "r([2])");
}

#[test]
fn constraints_need_values_before_a_conclusion() {
    let rule =
        |last| format!("implies(true, n(2))\nimplies([fd_in(X, 1, 4), n(N), fd_gt(X, N){last}], p(X))");
    assert_eq!(output(&rule(", label([X])")), "n(2) p(3) p(4)");
    let error = run(&load(&rule("")), Request::new()).unwrap_err();
    assert!(error.to_string().contains("`X` is constrained"), "{error}");
}

#[test]
fn an_error_in_a_body_is_reported_at_its_rule() {
    let program = load("implies(true, n(0))\nimplies([n(X), is_(Y, 1 / X)], n(Y))");
    let error = run(&program, Request::new()).unwrap_err().to_string();
    assert!(error.starts_with("test.py:2:") && error.contains("zero"), "{error}");
}

#[test]
fn endless_rules_reach_a_limit_and_give_no_answers() {
    for text in ["fact(n(0))\nimplies(n(X), n(s(X)))", "fact(n(0))\nimplies([n(X), is_(Y, X + 1)], n(Y))"] {
        for (request, expected) in [
            (limited(|limits| limits.iterations = Some(50)), Limit::Iterations(50)),
            (limited(|limits| limits.inferences = Some(2000)), Limit::Inferences(2000)),
            (limited(|limits| limits.memory_mb = 4), Limit::Memory(4)),
        ] {
            let first = load(text).query(request).unwrap().next().unwrap();
            assert!(matches!(first, Err(Error::Limit(limit)) if limit == expected), "{text}: {expected:?}");
        }
    }
}

#[test]
fn slices_of_any_size_give_the_same_answers() {
    let text = "fact(n(1))\nimplies([n(X), between(1, 3, D), n(Z) | true, is_(Y, X + D), Y < 9], n(Y))";
    let (mut query, mut found) = (load(text).start(Request::new(), Keep::Answers).unwrap(), Vec::new());
    while query.ending().is_none() {
        if let Progress::Answer(answer) = query.advance(1).unwrap() {
            found.push(answer.text().to_owned());
        }
    }
    assert_eq!((found.len(), &found), (7, &answers(text)));
}

/// Inferences are counted exactly, so a bound on them shows linear work without a clock.
#[test]
fn chains_take_linear_work() {
    for rules in [
        "for i in range(3000): implies(struct(f'n{2999 - i}', X), struct(f'n{3000 - i}', X))\nfact(n0(1))",
        "for i in range(3000): implies(t(X, 2999 - i), t(X, 3000 - i))\nfact(t(1, 0))",
        "implies([r(X), e(X, Y)], r(Y))",
        "implies([e(X, Y), r(X)], r(Y))",
        "implies([e(Y, Z), ne(Y, Z), e(Y, W), r(Y)], r(W))",
        "implies([e(X, Y), r(X) | start(X)], r(Y))",
        "implied_by(link(X, Y), e(X, Y) | e(Y, X))\nimplies([link(X, Y), ~e(Y, f(_)), r(X)], r(Y))",
        "implies([e(X, _), is_(Y, X + 1), r(X) | start(X)], r(Y))",
        "implies([r(X), X < 3000, is_(Y, X + 1), ~start(Y)], r(Y))",
    ] {
        let program =
            load(&format!("for i in range(3000): fact(e(i, i + 1))\nfact(r(0), start(0))\n{rules}"));
        let count = program.count(limited(|limits| limits.inferences = Some(200 * 3000)));
        assert_eq!(count.unwrap_or_else(|error| panic!("{rules}: {error}")), 3000, "{rules}");
    }
}

#[test]
fn a_rule_does_not_conclude_over_undecided_constraints() {
    let rule = |rest: &str| format!("fact(go)\nimplies([go, fd_in([A, B, C], 1, {rest}], feasible)");
    let error = run(&load(&rule("2), all_different([A, B, C])")), Request::new()).unwrap_err();
    assert!(error.to_string().contains("all_different([A, B, C]) is still undecided"), "{error}");
    assert_eq!(answers(&rule("2), all_different([A, B, C]), label([A, B, C])")), [""; 0]);
    assert_eq!(answers(&rule("3), all_different([A, B, C]), label([A, B, C])")), ["'feasible'"]);
    assert_eq!(answers(&rule("3), all_different([A, B, C])")), ["'feasible'"]);
    assert_eq!(answers(&rule("2)")), ["'feasible'"]);
    for rest in ["2), dif(A, B), dif(B, C), dif(A, C)", "2), freeze(D, gt(D, 1))"] {
        assert!(run(&load(&rule(rest)), Request::new()).is_err(), "{rest}");
    }
}

#[test]
fn a_negation_or_collection_decides_its_constraints_or_is_refused() {
    let program = |body: &str| {
        format!(
            "fact(size(2), size(3))
implied_by(fits(N), [fd_in([A, B, C], 1, N), {body}])
implies([size(N), not_(fits(N))], too_small(N))
implies(findall(N, size(N) & fits(N), L), fitting(L))"
        )
    };
    assert_eq!(answers(&program("all_different([A, B, C])")), ["too_small(2)", "fitting([3])"]);
    assert_eq!(answers(&program("dif(A, B), dif(B, C), dif(A, C)")), ["too_small(2)", "fitting([3])"]);
    let committed = program("all_different([A, B, C])") + "\nimplies(not_(once(size(_) & fits(2))), none)";
    let error = run(&load(&committed), Request::new()).unwrap_err();
    assert!(error.to_string().contains("negated or collected still depends on"), "{error}");
}
