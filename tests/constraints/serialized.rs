//! `serialized/2`, which is one constraint over machine integers and a formula for each pair beyond them.

use super::check;

#[test]
fn it_is_pending_as_one_goal_until_the_tasks_are_apart() {
    let pending = "[A, B] ins 0..9, serialized([A, B], [2, 3])";
    check(
        &format!("{pending}, copy_term([A, B], [a, b], Goals), last(Goals, R)"),
        &["serialized([a, b], [2, 3])"],
    );
    check(&format!("{pending}, A #< 3, B #> 3, copy_term([A, B], _, Goals), length(Goals, R)"), &["2"]);
}

#[test]
fn a_copy_keeps_it() {
    check(
        "[A, B] ins 0..2, serialized([A, B], [2, 1]), copy_term([A, B], R), label(R)",
        &["[0, 2]", "[1, 0]", "[2, 0]", "[2, 1]"],
    );
}

#[test]
fn a_task_of_no_duration_may_touch_another_but_not_lie_within_it() {
    check("R in 0..5, serialized([1, R], [3, 0]), label([R])", &["0", "1", "4", "5"]);
}

#[test]
fn tasks_that_start_together_fail_at_once() {
    check("R in 0..99, serialized([R, R], [2, 1])", &[]);
    check("[R, B] ins 0..99, serialized([R, B], [2, 1]), R = B", &[]);
}

#[test]
fn starts_may_be_unbounded_or_huge() {
    check("serialized([A, R], [2, 1]), A = 0, R in 0..2", &["2"]);
    check("A is 2 ^ 70, B is A + 2, S in A..B, serialized([A, S], [2, 1]), R is S - A", &["2"]);
}

#[test]
fn hundreds_of_tasks_are_labeled() {
    let tasks = "length(L, 400), L ins 0..999, length(D, 400), maplist(=(2), D)";
    check(&format!("{tasks}, serialized(L, D), once(label(L)), last(L, R)"), &["798"]);
}
