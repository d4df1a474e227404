use crate::{answers, load};

fn pending(goal: &str) -> Vec<String> {
    let answer = load("").solve_once(goal).unwrap().unwrap();
    answer.pending().map(|goal| goal.to_string()).collect()
}

#[test]
fn waiting_goals_are_shown_until_they_are_settled() {
    assert_eq!(pending("dif(X, a)"), ["dif(A, a)"]);
    assert_eq!(pending("dif(f(X, Y), f(1, 2)), X = 1"), ["dif(f(1, A), f(1, 2))"]);
    assert_eq!(pending("dif(f(X, Y), f(1, 2)), Y = 3"), [""; 0]);
    assert_eq!(pending("freeze(X, fail), freeze(Y, true), Y = 1"), ["freeze(A, fail)"]);
}

#[test]
fn aliasing_keeps_the_goals_of_both_variables() {
    let program = load(
        "t(X, A, B) :- freeze(X, A = 1), freeze(Y, B = 2), dif(Y, b), X = Y, var(A), member(X, [b, c]).",
    );
    assert_eq!(answers(&program, "t(X, A, B)"), ["t(c, 1, 2)"]);
}

#[test]
fn constraints_can_be_copied_as_goals() {
    let program =
        load("t(Y) :- dif(X, 1), X in 1..2, copy_term(X, Y, Goals), maplist(call, Goals), label([Y]).");
    assert_eq!(answers(&program, "t(Y)"), ["t(2)"]);
}

#[test]
fn an_unsettled_difference_is_an_obligation() {
    let program = load("");
    assert_eq!(program.prove("dif(X, a), X = b").unwrap().report.obligations(), 0);
    assert_eq!(program.prove("dif(X, a)").unwrap().report.obligations(), 1);
}

#[test]
fn conditions_as_values_try_both_cases_only_when_open() {
    let program = load(
        "t(X, Ys) :- tfilter(=(X), [a, b, a], Ys), member(X, [a, c]). u(T) :- if_((1 = 2 ; dif(1, 2)), T = y, T = n).",
    );
    assert_eq!(answers(&program, "t(X, Ys)"), ["t(a, [a, a])", "t(c, [])"]);
    assert_eq!(answers(&program, "u(T)"), ["u(y)"]);
    assert_eq!(program.prove("t(X, Ys), u(T)").unwrap().report.obligations(), 0);
}
