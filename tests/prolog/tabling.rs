use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::{answers, load, seeded};

const NODES: usize = 7;

/// Ways to say that there is a path, each with its own pattern of calls.
const SHAPES: [&str; 7] = [
    "path(X, Y) :- path(X, Z), edge(Z, Y, W), W < 5. path(X, Y) :- path(X, Z), edge(Z, Y, W), W > 4. path(X, Y) :- edge(X, Y, _).",
    "path(X, Y) :- path(X, Z), (edge(Z, Y, 1) ; Z > 2, path(Z, Y) ; Z < 3, edge(Z, Y, _)). path(X, Y) :- edge(X, Y, _).",
    "path(X, Y) :- edge(X, Z, _), once(path(Z, _)), path(Z, Y). path(X, Y) :- edge(X, Y, _).",
    "path(X, Y) :- path(X, Z), edge(Z, Y, _). path(X, Y) :- edge(X, Y, _).",
    "path(X, Y) :- edge(X, Z, _), path(Z, Y). path(X, Y) :- edge(X, Y, _).",
    "path(X, Y) :- path(X, Z), path(Z, Y). path(X, Y) :- edge(X, Y, _).",
    ":- table hop/2. path(X, Y) :- hop(Z, Y), edge(X, Z, _). path(X, Y) :- edge(X, Y, _). hop(X, Y) :- path(X, Y).",
];

fn distances(edges: &[(usize, usize, u32)]) -> [[Option<u32>; NODES]; NODES] {
    let mut best = [[None; NODES]; NODES];
    for _ in 0..NODES {
        for &(from, next, length) in edges {
            let mut onward = best[next];
            onward[next] = Some(0);
            for (known, rest) in best[from].iter_mut().zip(onward) {
                *known = [*known, rest.map(|rest| rest + length)].into_iter().flatten().min();
            }
        }
    }
    best
}

#[test]
fn tables_agree_with_a_plain_fixpoint_on_random_graphs() {
    let graphs = prop::collection::vec((0..NODES, 0..NODES, 1..9_u32), 1..14);
    let outcome = seeded(80).run(&(graphs, 0..SHAPES.len()), |(edges, shape)| {
        let facts: String =
            edges.iter().map(|(from, to, length)| format!("edge({from}, {to}, {length}). ")).collect();
        let program = load(&format!(
            ":- table path/2, far(_, _, min). {facts} {}
            far(X, Y, D) :- edge(X, Z, A), far(Z, Y, B), D is A + B. far(X, Y, D) :- edge(X, Y, D).",
            SHAPES[shape]
        ));
        let best = distances(&edges);
        let reached = || {
            (0..NODES * NODES).filter_map(|at| Some((at / NODES, at % NODES, best[at / NODES][at % NODES]?)))
        };
        let paths: Vec<_> =
            reached().map(|(x, y, _)| format!("between(0, 6, {x}), path({x}, {y})")).collect();
        let mut found = answers(&program, "between(0, 6, X), path(X, Y)");
        found.sort();
        prop_assert_eq!(found, paths);
        let lengths: BTreeSet<_> =
            reached().map(|(x, y, length)| format!("far({x}, {y}, {length})")).collect();
        prop_assert_eq!(BTreeSet::from_iter(answers(&program, "far(X, Y, D)")), lengths);
        let report = program.prove("between(0, 6, X), path(X, Y)").unwrap().report;
        prop_assert!(report.is_valid() && report.obligations() == 0, "{report}");
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn negation_sees_a_finished_table() {
    let program = load(
        ":- table reach/1, lost/1. reach(a). reach(Y) :- reach(X), edge(X, Y). edge(a, b). edge(b, a). edge(c, a).
        lost(X) :- edge(X, _), tnot(reach(X)).",
    );
    assert_eq!(answers(&program, "lost(X)"), ["lost(c)"]);
}

#[test]
fn an_exception_leaves_no_half_filled_table() {
    let program = load(
        ":- table p/1, q/1. :- dynamic armed/0. armed.
        p(X) :- q(X). p(1). q(X) :- p(X). q(2) :- retract(armed), throw(oops). q(3).
        t(Xs) :- catch(p(_), oops, true), setof(X, q(X), Xs).",
    );
    assert_eq!(answers(&program, "t(Xs)"), ["t([1, 3])"]);
}

#[test]
fn abolishing_tables_lets_changes_show() {
    let program = load(
        ":- table p/1. :- dynamic d/1. d(1). p(X) :- d(X).
        t(A, B) :- p(_), assertz(d(2)), findall(X, p(X), A), abolish_all_tables, findall(X, p(X), B).",
    );
    assert_eq!(answers(&program, "t(A, B)"), ["t([1], [1, 2])"]);
}

#[test]
fn the_callers_constraints_stay_out_of_the_table() {
    let program = load(":- table p/1. p(1). p(2). t(X, Ys) :- dif(X, 1), p(X), findall(Y, p(Y), Ys).");
    assert_eq!(answers(&program, "t(X, Ys)"), ["t(2, [1, 2])"]);
}

fn count_within(program: &hornbook::Program, goal: &str, inferences: u64) -> u64 {
    let mut limits = hornbook::Limits::default();
    limits.inferences = Some(inferences);
    program.count(hornbook::Request::new().goal(goal).limits(limits)).unwrap()
}

#[test]
fn a_two_way_chain_takes_quadratic_work() {
    let program = load(
        ":- table path/2. path(X, Y) :- edge(X, Z), path(Z, Y). path(X, Y) :- edge(X, Y).
        edge(X, Y) :- X < 150, Y is X + 1. edge(X, Y) :- X > 1, Y is X - 1.",
    );
    assert_eq!(count_within(&program, "path(1, Y)", 150 * 150 * 60), 150);
}

#[test]
fn mutual_recursion_that_gains_one_answer_a_round_takes_linear_work() {
    let program = load(
        ":- table even/1, odd/1. even(0). even(N) :- odd(M), M < 5000, N is M + 1. odd(N) :- even(M), N is M + 1.",
    );
    assert_eq!(count_within(&program, "even(N)", 5000 * 60), 2501);
}
