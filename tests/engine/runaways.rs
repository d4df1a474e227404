//! Work that makes no calls must still end its slices, free its garbage, and meet the memory limit.

use hornbook::{Limit, Progress};

use crate::{limited, load, outcomes, reached};

/// How many slices the goal takes to end.
fn slices(text: &str, goal: &str) -> usize {
    let mut query = load(text).query(goal).unwrap();
    let mut count = 1;
    while !matches!(query.advance(5000).unwrap(), Progress::Ended) {
        count += 1;
    }
    count
}

const FACTORIAL: &str = "f(0, 1) :- !. f(N, F) :- M is N - 1, f(M, G), F is N * G.";

#[test]
fn a_recursion_that_is_returning_frees_its_garbage() {
    let program = load(&format!("{FACTORIAL} t(R) :- f(9000, F), atom_length(F, R)."));
    assert_eq!(outcomes(&program, limited("t(R)", |limits| limits.memory_mb = 2)), ["t(31682)"]);
}

#[test]
fn a_choice_point_does_not_keep_what_was_bound_after_it() {
    let program = load(
        "f(0, 1). f(N, F) :- N > 0, M is N - 1, f(M, G), F is N * G.
        t(R) :- f(9000, F), atom_length(F, R).
        again(L) :- T = f(X), member(N, [1, 2]), ( var(X) -> L = N ; L = T ), X = g(N), t(_).",
    );
    let within = |goal| outcomes(&program, limited(goal, |limits| limits.memory_mb = 2));
    assert_eq!(within("t(R)"), ["t(31682)"]);
    assert_eq!(within("again(L)"), ["again(1)", "again(2)"]);
}

#[test]
fn a_recursion_that_builds_as_it_returns_meets_the_limit() {
    let wide = ["G"; 200].join(", ");
    let text = format!("f(0, a) :- !. f(N, F) :- M is N - 1, f(M, G), F = f({wide}).");
    assert_eq!(reached(&text, limited("f(30000, _)", |limits| limits.memory_mb = 8)), Limit::Memory(8));
}

#[test]
fn backtracking_frees_its_garbage() {
    let program = load("f(N) :- N > 0, M is N - 1, f(M). f(N) :- X is 1 << (80000 + N), X < 0.");
    assert_eq!(outcomes(&program, limited("f(2000) ; true", |limits| limits.memory_mb = 2)).len(), 1);
}

#[test]
fn returning_and_backtracking_end_slices() {
    let again = "f(0, 0) :- !, between(1, 200, _). f(N, S) :- M is N - 1, f(M, R), S is R + 1.";
    assert!(slices(again, "f(5000, -1)") > 30);
    let choices: Vec<String> = (0..20).map(|number| format!("(X{number} = 0 ; X{number} = 1)")).collect();
    assert!(slices(&format!("t :- {}, fail.", choices.join(", ")), "t") > 30);
}

#[test]
fn returning_and_backtracking_are_no_inferences() {
    let mut query =
        load("f(0, 0) :- !. f(N, S) :- M is N - 1, f(M, R), S is R + 1.").query("f(50000, _)").unwrap();
    query.next().unwrap().unwrap();
    assert_eq!(query.statistics().inferences, 50001);
}

#[test]
fn whatever_reads_a_large_term_ends_slices() {
    let text = "t(Work, L, M) :- numlist(1, 20000, L), numlist(1, 20000, M),
        forall(member(I, L), assertz(row(I, x))), forall(between(1, 400, _), ignore(Work)).";
    let taken = |work: &str| slices(text, &format!("\\+ \\+ t({work}, L, M)"));
    let idle = taken("true");
    for work in ["L == M", "L @=< M", "L = M", "ground(L)", "acyclic_term(L)", "row(X, X)"] {
        assert!(taken(work) > idle + 50, "{work}");
    }
}

#[test]
fn one_step_that_needs_far_more_than_its_data_meets_the_limit() {
    let text = "big(L) :- numlist(1, 700000, L).";
    for goal in ["with_output_to(string(_), write(-L))", "assertz(f(L)), listing(f/1)", "throw(L)"] {
        let request = limited(&format!("\\+ \\+ (big(L), {goal})"), |limits| limits.memory_mb = 40);
        assert_eq!(reached(text, request), Limit::Memory(40), "{goal}");
    }
}

#[test]
fn nested_bags_all_count() {
    let text = "f(0) :- !. f(N) :- M is N - 1, findall(L, (length(L, 1000) ; f(M)), _).";
    assert_eq!(reached(text, limited("f(2000)", |limits| limits.memory_mb = 8)), Limit::Memory(8));
}

#[test]
fn a_large_copy_keeps_what_is_shared() {
    let text = "double(0, T, T) :- !. double(N, T, R) :- M is N - 1, double(M, f(T, T), R).
        t :- length(L, 5000), double(200, L, T), X = g(T, X), copy_term(X, Y), X =@= Y, X \\== Y, cyclic_term(Y).";
    assert_eq!(outcomes(&load(text), limited("t", |limits| limits.memory_mb = 2)), ["t"]);
}

#[test]
fn arithmetic_on_huge_integers_ends_slices() {
    let text = "t(Work, X, Y) :- X is 3 ^ 40000, Y is 7 ^ 10000, forall(between(1, 40, _), Work).";
    for work in ["X * Y", "X mod Y", "gcd(X, Y)", "3 ^ 40000", "powm(3, 7 ^ 200, 11 ^ 500)"] {
        assert!(slices(text, &format!("\\+ \\+ t(_ is sign({work}), X, Y)")) >= 20, "{work}");
    }
}

#[test]
fn a_deadline_ends_one_long_operation_and_cannot_be_caught() {
    let program = load("sum(0, 0) :- !. sum(N, 3 ^ 100000 - Rest) :- M is N - 1, sum(M, Rest).");
    for work in
        ["_ is gcd(3 ^ 2000000, 7 ^ 1000000)", "_ is powm(3, 7 ^ 3000, 11 ^ 9000)", "sum(100000, S), _ is S"]
    {
        let mut query = program.query(&*format!("catch(({work}), _, true)")).unwrap();
        let (tests, mut is_answered) = (std::cell::Cell::new(0), false);
        let is_late = move || tests.replace(tests.get() + 1) > 3;
        let outcome = hornbook::stop_when(is_late, || is_answered = matches!(query.next(), Some(Ok(_))));
        assert!(outcome.is_none() && !is_answered, "{work}");
    }
}

#[test]
fn integers_that_wait_within_an_expression_count() {
    let text = "sum(0, 0) :- !. sum(N, (1 << 30000000) - Rest) :- M is N - 1, sum(M, Rest).";
    assert_eq!(
        reached(text, limited("sum(40, S), 0 =:= S", |limits| limits.memory_mb = 16)),
        Limit::Memory(16)
    );
    assert_eq!(reached(text, limited("0 < 1 << 60000000", |limits| limits.memory_mb = 4)), Limit::Memory(4));
}

#[test]
fn what_choice_points_and_indexes_hold_counts() {
    let text = "cleanups(0, _) :- !.
        cleanups(N, L) :- setup_call_cleanup(true, member(_, [1, 2]), is_list(L)), M is N - 1, cleanups(M, L).
        operators(0) :- !. operators(N) :- current_op(_, _, _), M is N - 1, operators(M).
        rows :- forall(between(1, 20000, I), assertz(r(I, I, I, I, I))).";
    let indexed = "rows, r(1, _, _, _, _), r(_, 1, _, _, _), r(_, _, 1, _, _), r(_, _, _, 1, _), r(_, _, _, _, 1), rows";
    for goal in ["numlist(1, 1000, L), cleanups(2000, L)", "operators(5000)"] {
        assert_eq!(
            reached(text, limited(&format!("\\+ \\+ ({goal})"), |limits| limits.memory_mb = 16)),
            Limit::Memory(16),
            "{goal}"
        );
    }
    assert_eq!(load(text).count(limited("rows, rows", |limits| limits.memory_mb = 16)).unwrap(), 1);
    assert_eq!(reached(text, limited(indexed, |limits| limits.memory_mb = 16)), Limit::Memory(16));
}
