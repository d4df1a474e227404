//! Controls and primitives.

use crate::{answers, load, run};

#[test]
fn each_primitive_gives_checked_answers() {
    for (goal, expected) in [
        ("true, ~fail, ~false", "and('true', not('fail'), not('false'))"),
        ("unify(X, f(X))", ""),
        ("unify(1, 1.0)", ""),
        (
            "eq(1, 1.0), ne(2 ** 53 + 1, 2.0 ** 53)",
            "and(eq(1, 1.0), ne(9007199254740993, 9007199254740992.0))",
        ),
        ("not_unify(a, b), identical(X, X)", "and(not_unify('a', 'b'), identical(A, A))"),
        ("compare(O, 1.0, 1)", "compare('<', 1.0, 1)"),
        ("compare(O, g(1), f(1, 2))", "compare('<', g(1), f(1, 2))"),
        ("functor(T, f, 2)", "functor(f(A, B), 'f', 2)"),
        ("arg(2, f(a, b), X)", "arg(2, f('a', 'b'), 'b')"),
        ("arg(3, f(a, b), X)", ""),
        ("univ(T, [f, 1])", "univ(f(1), ['f', 1])"),
        (
            "is_atom([]), is_compound([1]), is_ground(f(1))",
            "and(is_atom([]), is_compound([1]), is_ground(f(1)))",
        ),
        ("is_int(1.0) | is_float(1) | is_number(a) | is_nonvar(X) | is_var(1)", ""),
        ("atom_chars(X, ['1', '2'])", "atom_chars('12', ['1', '2'])"),
        ("atom_codes('é😀', L)", "atom_codes('é😀', [233, 128512])"),
        ("atom_length('é😀', N)", "atom_length('é😀', 2)"),
        ("atom_concat(X, Y, 'a')", "atom_concat('', 'a', 'a') atom_concat('a', '', 'a')"),
        ("findall(X, unify(X, 1) | unify(X, 1), L)", "findall(A, or(unify(A, 1), unify(A, 1)), [1, 1])"),
        ("once([between(1, 5, X), X > 2])", "once([between(1, 5, 3), gt(3, 2)])"),
        ("member(X, [1, 1, 2])", "member(1, [1, 1, 2]) member(2, [1, 1, 2])"),
        ("~unify(f(_), g(_))", "not(unify(f(A), g(B)))"),
        (
            "fd_in([X], 0, 9), fd_eq(X * 2 + -X // 2, 4)",
            "and(fd_in([3], 0, 9), fd_eq(add(mul(3, 2), floordiv(neg(3), 2)), 4))",
        ),
    ] {
        let label = if goal.starts_with("fd_") { ", label([X])" } else { "" };
        let found = answers(&format!("query({goal}{label})")).join(" ").replace(", label([3])", "");
        assert_eq!(found, expected, "{goal}");
    }
}

#[test]
fn a_wrong_kind_of_argument_is_an_error() {
    for (goal, expected) in [
        ("is_(X, Y + 1)", "instantiation_error"),
        ("lt(a, 1)", "type_error('evaluable'"),
        ("not_(unify(X, 1))", "instantiation_error"),
        ("functor(T, f, 1025)", "representation_error('max_arity')"),
        ("arg(N, f(1), X)", "instantiation_error"),
        ("arg(0, f(1), X)", "positive_integer"),
        ("univ(T, L)", "instantiation_error"),
        ("atom_length(12, N)", "type_error('atom', 12)"),
        ("atom_length(X, N)", "instantiation_error"),
        ("atom_chars(12, L)", "type_error('atom', 12)"),
        ("atom_chars(X, [97])", "type_error('atom', 97)"),
        ("atom_codes(X, [a])", "type_error('integer', 'a')"),
        ("atom_concat(a, 1, X)", "type_error('atom', 1)"),
        ("fd_eq(X, Y / 2)", "domain_error('clpfd_expression'"),
    ] {
        let outcome = run(&load(""), goal);
        assert!(
            matches!(&outcome, Err(hornbook::Error::Uncaught { term, .. }) if term.contains(expected)),
            "{goal}: {outcome:?}"
        );
    }
}

#[test]
fn the_program_s_own_predicate_wins_over_the_library_s() {
    assert_eq!(answers("fact(member(1, 2))\nquery(member(X, Y))"), ["member(1, 2)"]);
}

#[test]
fn a_goal_that_is_only_known_while_running_is_proved_like_any_other() {
    for goal in ["[]", "[p(X), p(X)]", "[p(X), [fail | p(X)]]", "p(X) & once(p(X))", "[p(X), ~p(2)]"] {
        for body in ["G", "call(G)", "once([true, *[G]])"] {
            assert_eq!(answers(&format!("fact(p(1))\nimplied_by(h(G), {body})\nquery(h({goal}))")).len(), 1);
        }
    }
}

#[test]
fn a_body_may_have_thousands_of_goals() {
    let body = "p(X), ".repeat(2500);
    assert_eq!(
        answers(&format!("fact(p(1))\nimplied_by(q(X), [{body}])\nimplies([q(X), {body}], r(X))")),
        ["r(1)"]
    );
}
