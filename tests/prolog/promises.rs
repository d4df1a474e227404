//! The checks that a program asks for are made, and do not disturb its proofs.

use hornbook::{Limits, Request};

use crate::{answers, ball, load};

fn assert_checked(program: &hornbook::Program, goal: &str) {
    let report = program.prove(goal).unwrap().report;
    assert!(report.is_valid() && report.claims() > 0, "{report}");
}

#[test]
fn a_det_predicate_must_succeed_once() {
    let program = load(":- det(p/2). p(one, 1). p(two, 1). p(two, 2). p(N, M) :- integer(N), M is N + 1.");
    assert!(ball(&program, "p(two, _)").starts_with("error(determinism_error(user:p/2, det, nondet, "));
    assert!(ball(&program, "\\+ p(none, _)").starts_with("error(determinism_error(user:p/2, det, fail, "));
    assert_eq!(answers(&program, "p(1, M)"), ["p(1, 2)"]);
    assert_checked(&program, "p(1, M)");
}

#[test]
fn a_det_loop_runs_in_constant_space() {
    let program = load(":- det(down/1). down(0) :- !. down(N) :- M is N - 1, down(M).");
    let mut limits = Limits::default();
    limits.memory_mb = 8;
    assert_eq!(program.count(Request::new().goal("down(500000)").limits(limits)).unwrap(), 1);
}

#[test]
fn a_dollar_checks_the_rest_of_its_clause() {
    let program =
        load("p(X, Y) :- X > 0, $, ( X = 1, Y = a ; X < 3, Y = b ). p(_, none). q(X) :- $(p(0, X)).");
    assert!(ball(&program, "p(1, _)").contains("nondet"));
    assert!(ball(&program, "p(3, _)").contains("det, fail"));
    assert_eq!(answers(&program, "p(2, Y), q(X)"), ["p(2, b), q(none)"]);
    assert_checked(&program, "p(2, Y), q(X)");
}

#[test]
fn a_goal_that_no_committed_rule_matches_is_an_error() {
    let many: String = (0..200).map(|number| format!("big({number}) => true.\n")).collect();
    let program = load(&format!("risky(X), X > 0 => true. risky(X), X < 0 => fail. {many}"));
    assert_eq!(program.count("risky(1), \\+ risky(-1), big(199)").unwrap(), 1);
    assert!(ball(&program, "\\+ risky(0)").starts_with("error(existence_error(matching_rule, risky(0))"));
    assert!(ball(&program, "big(_)").starts_with("error(existence_error(matching_rule, big("));
    assert_checked(&program, "risky(1), big(7)");
}

#[test]
fn the_occurs_check_can_be_an_error() {
    let clauses = "same(X, X). wraps(X, f(X, a, b)). pair(X, X-X). heads(X, [X|_]).";
    let declared = load(&format!(":- set_prolog_flag(occurs_check, error). {clauses}"));
    for goal in [
        "X = f(X)",
        "\\+ X = f(X)",
        "X \\= f(X)",
        "same(X, f(X))",
        "wraps(X, X)",
        "pair(X, X)",
        "heads(X, X)",
    ] {
        assert!(ball(&declared, goal).starts_with("error(occurs_check("), "{goal}");
        let set = format!("set_prolog_flag(occurs_check, error), {goal}");
        assert!(ball(&load(clauses), &set).starts_with("error(occurs_check("), "{goal}");
    }
    assert_eq!(declared.count("\\+ unify_with_occurs_check(X, f(X)), dif(Y, f(Y)), Z = f(_)").unwrap(), 1);
}

#[test]
fn a_meta_argument_that_is_taken_apart_has_its_module() {
    let program = load(
        ":- meta_predicate run(0), home(:, -), pass(0).
        run(M:G) :- call(M:G).
        home(Term, Module) :- Term = Module:_.
        pass(G) :- helper(G). helper(_:G) :- G.
        t(M) :- run(true), G = run(true), G, maplist(run, [true]), pass(true), home(x, M).",
    );
    assert_eq!(answers(&program, "t(M), home(other:x, N)"), ["t(user), home(other:x, other)"]);
    assert_eq!(program.prove("t(M)").unwrap().report.obligations(), 0);
    assert_checked(&program, "t(M)");
}

#[test]
fn a_choice_that_leads_nowhere_is_not_a_choice() {
    let program = load(
        ":- det(last_of/2). last_of(L, X) :- member(X, L), X > 1.
        :- det(deep/1). deep(f(a)). deep(f(b)). deep(f(1)).
        :- det(late/1). late(f(X)) :- atom_length(a, X). late(f(2)).
        :- det(changed/0). changed :- T = f(1), twice(T), setarg(1, T, 3). twice(f(1)). twice(f(1)).",
    );
    for goal in
        ["last_of([1, 2], _)", "$(select(1, [1], _))", "deep(f(a))", "X = b, deep(f(X))", "late(f(1))"]
    {
        assert_eq!(answers(&program, goal).len(), 1, "{goal}");
    }
    for goal in ["last_of([2, 1], _)", "last_of([2|_], _)", "deep(f(_))", "deep(_)", "late(f(_))", "changed"]
    {
        assert!(ball(&program, goal).contains("nondet"), "{goal}");
    }
}
