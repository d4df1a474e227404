//! Shapes of clause that each take their own path through the compiler.

use crate::{check, load, outcomes};

fn joined(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

#[test]
fn arguments_may_be_passed_in_any_rotation() {
    check(
        "t(A, B, C, R) :- u(B, C, A, A, R). u(A, B, C, D, [A, B, C, D]).",
        "t(1, 2, 3, R)",
        &["t(1, 2, 3, [2, 3, 1, 1])"],
    );
}

#[test]
fn a_failed_guard_leaves_the_arguments_for_the_next_clause() {
    let text = "t([X|_], Y, R) :- Z is X + Y, Z > 9, !, R = big(Z). t(L, Y, small(L, Y)).";
    check(text, "t([1], 2, R)", &["t([1], 2, small([1], 2))"]);
}

#[test]
fn a_comparison_selects_clauses_only_when_both_sides_are_integers_already() {
    let text = "p(X, Y, 1) :- X > Y. p(X, Y, 0) :- X =< Y.";
    check(text, "p(A, 0, A)", &["p(1, 0, 1)", "p(0, 0, 0)"]);
    check(text, "p(1.5, 1, R)", &["p(1.5, 1, 1)"]);
}

#[test]
fn a_variable_made_in_one_branch_exists_after_the_other() {
    let text = "t(X, R) :- ( X > 0 -> Y = pos ; Z = neg ), R = Y-Z. u(R) :- ( Y = 1 ; id(2, Z) ), R = Y-Z. id(X, X).";
    check(text, "t(0, R)", &["t(0, A-neg)"]);
    check(text, "u(R)", &["u(1-A)", "u(A-2)"]);
}

#[test]
fn small_integers_overflow_into_large_ones() {
    let text = "t(A, B, C) :- X is 2 ** 60 - 1, A is X + 1, B is -X - 2, C is X * X.";
    check(
        text,
        "t(A, B, C)",
        &["t(1152921504606846976, -1152921504606846977, 1329227995784915870597964051066650625)"],
    );
}

#[test]
fn a_large_term_in_a_clause_shares_its_variables_with_the_rest() {
    let list = joined(3000, ", ", |i| format!("V{i}"));
    check(&format!("t(V0, V2999) :- L = [{list}], numlist(1, 3000, L)."), "t(A, B)", &["t(1, 3000)"]);
}

#[test]
fn very_long_and_very_deep_bodies_keep_their_cut() {
    let long = joined(9000, ", ", |i| format!("X{} is X{i} + 1", i + 1));
    check(&format!("t(X0, X9000) :- {long}, !. t(_, no)."), "t(0, N)", &["t(0, 9000)"]);
    let deep = joined(3000, " ; ", |i| format!("X = {i}, X > 2997, !"));
    let program = load(&format!("t(X) :- {deep}. t(no)."));
    assert_eq!(outcomes(&program, "t(X)"), ["t(2998)"]);
    assert!(program.prove("t(X)").unwrap().report.is_valid());
}

#[test]
fn a_large_predicate_keeps_its_order_its_cuts_and_its_proofs() {
    let rules = joined(500, "\n", |i| format!("p({i}, f({i}), Y) :- Y is {i} * 2, Y > 900, !."));
    let program = load(&format!("{rules}\np(_, _, none)."));
    assert_eq!(outcomes(&program, "p(K, f(499), Y)"), ["p(499, f(499), 998)"]);
    assert_eq!(outcomes(&program, "p(3, F, Y)"), ["p(3, A, none)"]);
    assert_eq!(program.prove("p(460, F, Y)").unwrap().report.steps(), 4);
}

#[test]
fn an_asserted_rule_behaves_alike_before_and_after_it_is_compiled() {
    let text = "t(Ys) :- assertz((m(X, Y) :- member(Y, [1, 2, 3]), Y > X, !)), assertz(m(_, none)),
                   findall(Y, (between(1, 40, _), m(1, Y)), All), sort(All, Ys).";
    check(text, "t(Ys)", &["t([2])"]);
}
