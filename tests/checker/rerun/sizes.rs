//! Deep and long data. A test's thread has a small stack, which any recursion on them would overflow.

use super::outcome;
use crate::support::{Subject, prolog, rules};

const SIZE: usize = 100_000;

/// The work is under a double negation, which has one step, so that only the rerun is large.
#[track_caller]
fn settles(program: &str, body: &str) {
    let body = body.replace('@', &SIZE.to_string());
    has_one_answer(&prolog(&format!("{program}\nwork :- {body}.\nt :- \\+ \\+ work.")).asked("t"));
}

#[track_caller]
fn has_one_answer(subject: &Subject) {
    let subject = subject.complete();
    assert_eq!(outcome(&subject.accepts(&subject.prove(), "")), "all(1)");
}

const NEST: &str = "nest(0, T, T) :- !.\nnest(N, T, D) :- M is N - 1, nest(M, f(T, x), D).";

#[test]
fn long_lists() {
    let program = "len([], 0).\nlen([_|T], N) :- len(T, M), N is M + 1.";
    settles(program, "numlist(1, @, L), reverse(L, R), msort(R, S), S == L, len(L, @), append(L, _, _)");
    settles("", "length(L, @), copy_term(L, M), L = M, term_variables(M, Vs), T =.. [f|Vs], arg(@, T, _)");
}

#[test]
fn deep_terms() {
    settles(NEST, "nest(@, X, A), nest(@, a, B), A \\== B, A = B, X == a, compare(=, A, B), ground(A)");
    settles(
        NEST,
        "nest(@, _, A), findall(A, true, [B]), copy_term(B, C), nest(@, a, A), nest(@, b, C), dif(A, C)",
    );
}

#[test]
fn terms_that_share_their_parts() {
    let program = "twice(0, T, T) :- !.\ntwice(N, T, D) :- M is N - 1, twice(M, f(T, T), D).";
    settles(program, "twice(20, a, A), twice(20, a, B), A = B, A == B");
    let huge = prolog(program).asked("twice(200, X, A), twice(200, Y, B), A = B, findall(A, true, _), fail");
    let report = huge.complete().within(1_000_000).check("asked(1, 0, all).\n");
    assert!(report.is_valid(), "{}", outcome(&report));
}

#[test]
fn deep_expressions_and_goals() {
    let program = "build(0, _, T, T) :- !.
        build(N, F-A, T, D) :- M is N - 1, node(F, T, A, U), build(M, F-A, U, D).
        node(+, T, A, T + A). node(',', T, A, (T, A)). node(;, T, A, (A ; T)).";
    settles(program, "build(@, (+)-1, 0, E), @ is E");
    settles(program, "build(10000, (',')-true, true, G), call(G)");
    for control in ["(',')-true", "(;)-fail"] {
        let subject = prolog(program).asked(&format!("build({SIZE}, {control}, true, G), call(G), fail"));
        let outcome = outcome(&subject.complete().check("asked(1, 0, all).\n"));
        assert!(outcome == "all(0)" || outcome == "memory", "{outcome}");
    }
}

#[test]
fn many_choices_and_collected_items() {
    settles("open(0) :- !.\nopen(N) :- member(_, [a, b]), M is N - 1, open(M).", "open(@)");
    settles("", "findall(X, between(1, @, X), L), length(L, @), setof(Y, member(Y, L), L)");
    settles("in(0) :- !.\nin(N) :- M is N - 1, findall(x, in(M), [x]), \\+ \\+ true.", "in(@)");
}

#[test]
fn a_long_chain_of_tables() {
    settles(":- table down/1.\ndown(0).\ndown(N) :- N > 0, M is N - 1, down(M).", "down(@)");
    settles(":- table up/1.\nup(0).\nup(N) :- up(M), M < 100000, N is M + 1.", "up(X), X = @");
}

#[test]
fn a_long_chain_of_derived_facts() {
    let program = format!("fact(n(0))\nimplies([n(M), M < {SIZE}, is_(N, M + 1)], n(N))\n");
    let report = rules(&program).asked("n(-1)").complete().check("asked(1, 0, 'all')\n");
    assert_eq!(outcome(&report), "all(0)");
}

#[test]
fn many_unknowns() {
    let program = ":- use_module(library(clpfd)).";
    settles(program, "length(Xs, @), Xs ins 0..1, label(Xs)");
}

#[test]
fn a_long_proof_with_cuts_is_followed() {
    let program = format!("down(0) :- !.\ndown(N) :- M is N - 1, down(M), !.\n?- down({}).", SIZE / 2);
    assert!(prolog(&program).proves("").steps > SIZE);
}

#[test]
fn a_long_answer() {
    has_one_answer(&prolog("").asked(&format!("findall(X, between(1, {SIZE}, X), L)")));
}
