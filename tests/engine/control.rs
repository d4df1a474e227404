//! Exceptions, cleanup, woken goals, continuations and limits.

use hornbook::{Error, Limit};

use crate::{check, limited, load, reached};

#[test]
fn a_catch_whose_goal_has_exited_catches_nothing() {
    check("t :- catch(member(_, [1, 2]), _, true), throw(late).", "t", &["late"]);
}

#[test]
fn a_catch_is_active_again_when_its_goal_is_resumed() {
    check("p(1). p(_) :- throw(e). t(X) :- catch(p(X), e, X = caught), X \\== 1.", "t(X)", &["t(caught)"]);
}

#[test]
fn an_exception_out_of_findall_does_not_disturb_an_outer_one() {
    let text =
        "t(L) :- findall(X, (member(X, [1, 2]), catch(findall(Y, (Y = 0 ; throw(e)), _), e, true)), L).";
    check(text, "t(L)", &["t([1, 2])"]);
}

#[test]
fn an_error_is_reported_at_the_goal_of_the_program_even_through_a_catch() {
    let program = load("t :- catch(u, other, true).\nu :-\n    true,\n    sum_list([a], _).");
    let Err(Error::Uncaught { diagnostic, .. }) = program.count("t") else { panic!() };
    assert!(diagnostic.to_string().starts_with("<program>:4:5"), "{diagnostic}");
}

#[test]
fn cleanup_at_a_cut_shares_its_variables_with_the_clause() {
    let text = ":- dynamic saw/1.
        churn(0) :- !.
        churn(N) :- length(_, 10), M is N - 1, churn(M).
        seen(X-Y-Z, Last) :-
            call_cleanup(member(X, [1, 2]), ( assertz(saw(X-Y)), Z = 3 )), Y = 2, churn(200000), !, Last = ok.
        failed(Saw) :- \\+ seen(_, no), saw(Saw).
        thrown :- catch(( call_cleanup(member(X, [1, 2]), assertz(saw(X))), throw(e) ), e, true), saw(Y), var(Y).";
    check(text, "seen(T, ok)", &["seen(1-2-3, ok)"]);
    check(text, "failed(S)", &["failed(1-2)"]);
    check(text, "thrown", &["thrown"]);
}

#[test]
fn cleanup_runs_once_however_the_goal_ends() {
    let text = ":- dynamic done/0.
        runs(Goal, Then, N) :- retractall(done),
            ( catch((call_cleanup(Goal, assertz(done)), Then, !), _, true) -> true ; true ),
            aggregate_all(count, done, N).";
    for (goal, then) in
        [("true", "true"), ("fail", "true"), ("throw(e)", "true"), ("repeat", "true"), ("repeat", "throw(e)")]
    {
        check(text, &format!("runs({goal}, {then}, N)"), &[&format!("runs({goal}, {then}, 1)")]);
    }
}

#[test]
fn a_woken_goal_runs_before_a_cut_or_a_test_commits() {
    let text = "p(1, one) :- !. p(_, other). q(X, Y) :- X = a, Y > 0.";
    check(text, "dif(X, 1), p(X, R), X = 2", &["dif(2, 1), p(2, other), 2=2"]);
    check(text, "freeze(X, Y = 1), q(X, Y)", &["freeze(a, 1=1), q(a, 1)"]);
}

#[test]
fn a_continuation_can_be_run_twice_and_keeps_its_cut_local() {
    let text = "g(X) :- shift(ask), member(X, [1, 2]), !.
        t(L) :- reset(g(X), ask, K), findall(N-X, (member(N, [a, b]), call(K)), L).";
    check(text, "t(L)", &["t([a-1, b-1])"]);
}

#[test]
fn a_forged_continuation_is_refused() {
    check("", "call_continuation([f(7)])", &["error(type_error(continuation, f(7))"]);
}

#[test]
fn a_loop_that_only_backtracks_reaches_the_inference_limit() {
    let request = limited("between(1, inf, _), fail", |limits| limits.inferences = Some(10_000));
    assert_eq!(reached("", request), Limit::Inferences(10_000));
}

#[test]
fn depth_counts_nested_rules_and_not_finished_ones() {
    let text = "down(0). down(N) :- N > 0, M is N - 1, down(M).";
    let bounded = |goal| limited(goal, |limits| limits.depth = Some(50));
    assert_eq!(load(text).count(bounded("down(40), down(40), down(40)")).unwrap(), 1);
    assert_eq!(reached(text, bounded("down(60)")), Limit::Depth(50));
}

#[test]
fn the_context_of_an_error_names_a_public_predicate() {
    let text = "t(Name) :- catch(lists:sum_list([a], _), error(_, context(Name, _)), true).
        u(Name) :- catch(system:atom_length(_, _), error(_, context(Name, _)), true).";
    check(text, "t(N)", &["t((is)/2)"]);
    check(text, "u(N)", &["u(atom_length/2)"]);
}
