//! The short cuts of forward rules, each against the same program where it does not apply.

use hornbook::{Keep, Progress, Request};

use crate::common::limited;
use crate::{answers, load, run};

/// The answers, or the first line of the error without its place.
fn outcome(text: &str) -> Result<Vec<String>, String> {
    run(&load(text), Request::new()).map_err(|error| {
        let message = error.to_string();
        message.lines().next().and_then(|line| line.split_once("error")).map_or("", |it| it.1).to_owned()
    })
}

fn count_within(text: &str, inferences: u64, memory_mb: u64) -> u64 {
    let request = limited(|limits| (limits.inferences, limits.memory_mb) = (Some(inferences), memory_mb));
    load(text).count(request).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

#[test]
fn tests_in_line_agree_with_the_machine() {
    let numbers = "0, 3, -7, 2 ** 30 - 1, 2 ** 30, -2 ** 30 - 1, 2 ** 62, 10 ** 30, 3.0, -0.5";
    for values in [numbers, "1, 2, add(1, 1), pi", "1, 1.0, 'a', f(1), f('a'), [1], f(1, 1)"] {
        for goal in [
            "X < Y",
            "eq(X, Y)",
            "ne(X * X, Y + 2)",
            "is_(Z, X * Y - 1)",
            "is_(Z, X // Y)",
            "ne(Y, 0) & is_(Z, X % Y + abs(X) / Y)",
            "is_(Y, max(X, 3))",
            "unify(f(Z), X)",
            "unify(Z, g(X, [Y]))",
            "unify(f(Z, Z), X)",
            "identical(X, Y)",
            "dif(X, Z)",
            "not_unify(f(X), Y)",
            "dif(X, f(Y))",
            "compare('<', X, Y)",
            "not_(X >= Y)",
            "not_(v(f(X)))",
            "not_(unify(X, f(_)))",
            "not_(v(Z))",
        ] {
            let program = |goal: &str| {
                format!("for x in [{values}]: fact(v(x))\nimplies([v(X), v(Y), {goal}], r(X, Y, Z))")
            };
            assert_eq!(outcome(&program(goal)), outcome(&program(&format!("call({goal})"))), "{goal}");
        }
    }
}

#[test]
fn a_join_is_ordered_by_size_and_concludes_in_the_written_order() {
    let program = |size: u32, body: &str| {
        format!(
            "for i in range({size}): fact(a(i * 7 % {size}, i % 2), b(i % 2, i * 11 % {size}))\n\
             fact(c(5), c(2))\nimplies({body}, r(X, Z))"
        )
    };
    let body = "[a(X, Y), b(Y, Z), c(Z)]";
    assert_eq!(answers(&program(300, body)), answers(&program(300, &format!("call({body})"))));
    assert_eq!(count_within(&program(3000, body), 100_000, 64), 3000);
}

#[test]
fn the_first_error_is_that_of_the_written_order() {
    let text = "for i in range(300): fact(a(i, 0), b(0, i))\nfact(a('early', 0), a('late', 0))\n\
                fact(d('late', 5), d('early', 2))\nimplies([a(X, Y), b(Y, Z), d(X, Z), X > 0], r(X))";
    assert!(outcome(text).is_err_and(|error| error.contains("early")));
}

#[test]
fn conclusions_keep_their_order_when_their_choices_fill_more_than_a_word() {
    let goals = (0..9).map(|n| format!("e(V{n}, V{}), ", n + 1)).collect::<String>();
    let program = |body: &str| {
        format!(
            "for i in range(300): fact(e(i, i * 7 % 300), m(i % 150, i))\n\
             implies({body}, r(V0, Z))\nimplies([m(Z, X), Z < 9], s(X))"
        )
    };
    let body = format!("[{goals}m(V9, Z), s(Z)]");
    assert_eq!(answers(&program(&body)), answers(&program(&format!("call({body})"))));
}

/// Only a run that proves nothing takes its conclusions in batches.
#[test]
fn many_conclusions_keep_their_order() {
    let text = "for i in range(200): fact(e(i, (i * 7 + 1) % 200), e(i, (i + 1) % 200))\nimplies(e(X, Y), p(X, Y))\n\
                implies([e(X, Y), p(Y, Z)], [p(X, Z), q(f(X + Z))])";
    let found = |keep| {
        let (mut query, mut found) = (load(text).start(Request::new(), keep).unwrap(), Vec::new());
        while query.ending().is_none() {
            if let Progress::Answer(answer) = query.advance(10_000).unwrap() {
                found.push(answer.text().to_owned());
            }
        }
        found
    };
    let plain = found(Keep::Answers);
    assert!(plain.len() == 80_000 && plain == found(Keep::Proofs));
}

#[test]
fn a_goal_whose_values_nothing_uses_is_tried_once() {
    let text = "for i in range(2000): fact(a(i % 2, i))\nimplies([a(X, _), a(X, _), a(X, _)], r(X))";
    assert_eq!(count_within(text, 20_000, 64), 2);
}

/// A limit on depth keeps backward rules from being unfolded.
#[test]
fn unfolding_changes_no_order_and_no_proof() {
    for clauses in [
        "implied_by(s(X), r(X))",
        "fact(s(7))\nimplied_by(s(X), [r(Y), e(X, Y) | unify(X, Y)])\nfact(s(20))\nimplies(r(5), s(14))",
        "implied_by(s(X), t(f(X), X, _))\nimplied_by(t(f(A), A, g(A)), [r(A), not_(e(A, f(_)))])",
        "implied_by(s(X), t(Y, X) & e(Y, _))\nimplied_by(t(A, A), r(A))\nfact(t(_, 25))",
        "implied_by(s(18), r(4))\nimplied_by(s(X), [r(Y), between(Y, Y, X)])",
        "implied_by(s(X), r(X))\nimplied_by(s(X), [e(X, 3), s(3)])",
    ] {
        let text = format!(
            "for i in range(30): fact(e(i, i + 1))\nfact(r(0))\n{clauses}\nimplies([s(X), e(X, Y)], r(Y))"
        );
        let document = |request| load(&text).prove(request).unwrap().document;
        assert!(answers(&text).len() >= 30, "{clauses}");
        assert_eq!(
            document(Request::new()),
            document(limited(|limits| limits.depth = Some(99))),
            "{clauses}"
        );
    }
}

#[test]
fn a_rule_with_effects_is_not_unfolded() {
    let text = "for i in range(9): fact(e(i, i + 1))\nfact(r(0))\nimplied_by(s(X), [r(X), flag(calls, N, N + 1)])\n\
                implies([s(X), e(X, Y)], r(Y))\nquery(flag(calls, N, N))";
    // Ten rounds, with one fact more in each.
    assert_eq!(run(&load(text), Request::new()).unwrap(), ["flag('calls', 55, 55)"]);
}

#[test]
fn an_error_in_an_unfolded_rule_is_reported_at_its_clause() {
    let text = "for i in range(9): fact(e(i, i + 1))\nfact(r(0))\nimplied_by(s(X), [r(X), 1 / (X - 6) < 9])\n\
                implies([s(X), e(X, Y)], r(Y))";
    let error = run(&load(text), Request::new()).unwrap_err().to_string();
    assert!(error.starts_with("test.py:3:") && error.contains("zero"), "{error}");
}

#[test]
fn recursion_through_a_backward_rule_takes_linear_work() {
    let text = "for i in range(3000): fact(e(i, i + 1))\nfact(r(0))\nimplied_by(s(X), t(X, _))\n\
                implied_by(t(X, f(X)), [r(X), X >= 0])\nimplies([s(X), e(X, Y)], r(Y))";
    assert_eq!(count_within(text, 50 * 3000, 64), 3000);
}

#[test]
fn facts_share_their_parts() {
    let text = "fact(n(0, []))\nimplies([n(I, L), I < 20000, is_(J, I + 1), unify(M, [f(J), *L])], n(J, M))";
    assert_eq!(count_within(&format!("{text}\nquery(n(20000, [f(20000), *_]))"), 200_000, 16), 1);
}

#[test]
fn values_that_no_conclusion_holds_are_forgotten() {
    let text = "for i in range(500): fact(v(i))\n\
                implies([v(X), v(Y), is_(D, X + Y / 1000), unify(P, p(D)), eq(X, Y)], r(P))\n\
                implies([r(p(D)), v(X), is_(D, X + X / 1000)], s(X))";
    assert_eq!(count_within(text, 2_000_000, 4), 1000);
}

#[test]
fn the_machine_finds_derived_facts_by_any_part() {
    let facts =
        "for i in range(40): fact(KIND(i % 5, f(i % 3, [i, 'x']), i / 2), KIND(i, g(i), 10 ** 20 + i))";
    let stated = facts.replace("KIND", "t");
    let derived = facts.replace("KIND", "u") + "\nimplies(u(A, B, C), t(A, B, C))";
    for goal in [
        "t(3, B, C)",
        "t(A, f(1, L), C)",
        "t(A, f(A, [N, *_]), _)",
        "t(A, f(_, [7, 'x']), C)",
        "t(A, g(A), C)",
        "t(A, g(_, _), C)",
        "t(A, B, 1.5)",
        "t(A, B, 10 ** 20 + 4)",
        "t(4, g(4), 10 ** 20 + 4)",
        "t(A, f(2, ['none']), C)",
        "fd_in(A, 38, 50) & t(A, B, C)",
    ] {
        let ask = |text: &str| answers(&format!("{text}\nquery({goal})"));
        assert_eq!(ask(&derived), ask(&stated), "{goal}");
    }
}

#[test]
fn a_large_derived_fact_is_matched_by_its_upper_parts() {
    let list = "[1, 2.5, f('a', 10 ** 20), *range(60)]";
    for (pattern, count) in [
        ("[1, 2.5, f('a', 10 ** 20), 0, *_]", 1),
        ("[X, _, f(_, _), _, X, *_]", 1),
        ("[_, _, _, *range(59), _]", 1),
        ("[_, _, _, *range(59), 0]", 0),
        ("[X, X, *_]", 0),
        ("[1.0, *_]", 0),
        ("[[_], *_]", 0),
        ("[_, _, 'f', *_]", 0),
        ("[_, _, f(_), *_]", 0),
        ("[_, _, g(_, _), *_]", 0),
    ] {
        let text = format!("implies(true, big({list}))\nquery(big({pattern}))");
        assert_eq!(answers(&text).len(), count, "{pattern}");
    }
}

#[test]
fn a_rule_with_many_heads_is_checked() {
    let heads = (0..40).map(|n| format!("b({n}, X), b(X, f({n}, W))")).collect::<Vec<_>>().join(", ");
    assert_eq!(answers(&format!("fact(a(1))\nimplies(a(X), [{heads}])")).len(), 80);
}
