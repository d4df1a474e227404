//! The collector: what it frees, and what it must keep. One megabyte makes it run all the time.

use hornbook::Limit;

use crate::{limited, load, outcomes, reached};

const CHURN: &str = "churn(0) :- !. churn(N) :- length(_, 40), _ is 7 ** 200, M is N - 1, churn(M).\n";

#[track_caller]
fn in_little_memory(text: &str, goal: &str, expected: &[&str]) {
    let program = load(&format!("{CHURN}{text}"));
    assert_eq!(outcomes(&program, limited(goal, |limits| limits.memory_mb = 2)), expected);
}

#[test]
fn terms_of_every_kind_survive_in_frames() {
    let text =
        "t(R) :- X is 2 ** 70, F is 1 / 4, S = \"s\", L = [V, V|_], churn(9000), V = v, R = r(X, F, S, L).";
    in_little_memory(text, "t(R)", &["t(r(1180591620717411303424, 0.25, \"s\", [v, v|A]))"]);
}

#[test]
fn backtracking_after_a_collection_restores_bindings_and_arguments() {
    let text = "t(X-S) :- churn(100), S = s(0), member(X, [f(1), g(2)]), arg(1, S, 0), setarg(1, S, X), churn(9000).";
    in_little_memory(text, "t(R)", &["t(f(1)-s(f(1)))", "t(g(2)-s(g(2)))"]);
}

#[test]
fn global_variables_and_waiting_goals_survive() {
    let text = ":- use_module(library(clpfd)).
        t([A, B, Y, Z]) :- churn(100), nb_setval(a, k([1])), b_setval(b, j([2])), freeze(X, Y = woken(X)),
            Z #= W + 1, churn(9000), X = 1, W = 2, nb_getval(a, A), b_getval(b, B).";
    in_little_memory(text, "t(R)", &["t([k([1]), j([2]), woken(1), 3])"]);
}

#[test]
fn the_order_of_variables_is_kept() {
    in_little_memory("t :- length(L, 50), msort(L, A), churn(9000), msort(L, B), A == B.", "t", &["t"]);
}

#[test]
fn a_loop_that_changes_state_does_not_fill_the_trail() {
    let text = "loop(0, _) :- !. loop(N, S) :- setarg(1, S, N), b_setval(k, N), M is N - 1, loop(M, S).
        t(S) :- S = s(0), member(_, [1, 2]), loop(150000, S), !.";
    in_little_memory(text, "t(S)", &["t(s(1))"]);
}

#[test]
fn the_log_of_a_proof_survives() {
    let program =
        load(&format!("{CHURN}id(X, X). t(Y) :- id(f(Z), Y), forall(true, churn(9000)), id(Z, 1)."));
    let proof = program.prove(limited("t(Y)", |limits| limits.memory_mb = 2)).unwrap();
    assert!(proof.report.is_valid());
    assert_eq!(proof.report.steps(), 4);
}

#[test]
fn whatever_grows_without_end_reaches_the_limit() {
    let text = "frames :- frames, true(_). true(_). heap(L) :- heap([x|L]). choices :- choices. choices.";
    let goals = [
        "frames",
        "heap([])",
        "choices",
        "findall(X, between(1, inf, X), _)",
        "between(1, inf, X), assertz(f(X)), fail",
    ];
    for goal in goals.into_iter().chain(["length(_, 10000000000)", "X = (X, X), call(X)"]) {
        assert_eq!(reached(text, limited(goal, |limits| limits.memory_mb = 8)), Limit::Memory(8), "{goal}");
    }
}

#[test]
fn a_summary_keeps_one_solution() {
    let text = "t(R) :- numlist(1, 50, L),
        aggregate_all(r(count, sum(I / 2), max(I, L)), between(1, 100000, I), r(C, S, max(M, _))), R = C-S-M.";
    in_little_memory(text, "t(R)", &["t(100000-2500025000.0-100000)"]);
}

#[test]
fn solved_constraints_do_not_pile_up() {
    for next in [
        "next(N, M) :- M #>= 0, M #= N - 1.",
        "next(N, M) :- M #= K - 1, K = N.",
        "next(N, M) :- [M, K] ins 0..99999, M #< K, M #= N - 1, K = N, !. next(_, 0).",
    ] {
        let text = format!(
            "count(0) :- !. count(N) :- next(N, M), count(M). {next}
            t(X) :- X #= Y + 1, Y in 1..2, member(Y, [1, 2]), count(30000)."
        );
        in_little_memory(&text, "t(X)", &["t(2)", "t(3)"]);
    }
}

#[test]
fn news_of_a_forgotten_variable_does_not_reach_its_successor() {
    let text = "solve(0) :- !. solve(N) :- M #>= 0, M #= N - 1, solve(M).
        t(D) :- length(L, 300), chain(L, #=<), L ins 1..2, L = [A, B|_], last(L, Z),
            freeze(B, ( solve(300), length(Others, 300), Others ins 5..6, last(Others, O), fd_dom(O, D) )),
            A-Z = 2-2.";
    in_little_memory(text, "t(D)", &["t(5..6)"]);
}

#[test]
fn a_chain_of_inequalities_saves_each_domain_once() {
    let text = "rises([_]). rises([A, B|T]) :- A #< B, rises([B|T]).
        t(Z) :- length(L, 600), L ins 1..600, rises(L), last(L, Z).";
    in_little_memory(text, "t(Z)", &["t(600)"]);
}
