use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::{answers, ball, load, seeded};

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
        // The checker does not redo a commit to a table that is still being filled.
        let may_trust = |reason: &str| SHAPES[shape].contains("once") && reason == "table_cycle";
        prop_assert!(
            report.is_valid() && report.trusted().iter().all(|obligation| may_trust(&obligation.reason)),
            "{report}"
        );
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

#[test]
fn each_clause_runs_once_for_each_answer() {
    let program = load(
        ":- table path/2. path(X, Y) :- flag(runs, N, N + 1), path(X, Z), path(Z, Y). path(X, Y) :- edge(X, Y).
        edge(1, 2). edge(2, 3). edge(3, 1).
        t(Paths, Runs) :- aggregate_all(count, path(1, _), Paths), flag(runs, Runs, Runs).",
    );
    assert_eq!(answers(&program, "t(P, R)"), ["t(3, 3)"]);
}

#[test]
fn a_call_can_wait_inside_any_goal_that_only_passes_its_solutions_on() {
    let ways = [
        "call((p(M), true))",
        "G = (p(M) ; fail), G",
        "maplist(p, [M])",
        "maplist([X]>>p(X), [M])",
        "foldl([_, _, X]>>p(X), [a], _, M)",
        "catch(p(M), oops, fail)",
        "( p(M) *-> true )",
        "asserted(M)",
        "phrase(({p(M)}, []), [])",
        "dif(M, 7), p(M)",
        "M #< 3, p(M)",
        "reset(p(M), _, _)",
    ];
    for way in ways {
        let program = load(&format!(
            ":- table p/1. :- dynamic asserted/1. asserted(M) :- p(M), true.
            p(N) :- {way}, M < 3, N is M + 1. p(0)."
        ));
        assert_eq!(answers(&program, "p(N)"), ["p(0)", "p(1)", "p(2)", "p(3)"], "{way}");
        let report = program.prove("p(N)").unwrap().report;
        assert!(report.is_valid(), "{way}: {report}");
    }
}

#[test]
fn a_catch_around_a_waiting_call_still_catches() {
    let program =
        load(":- table p/1. p(N) :- catch((p(M), integer(M), N is 6 // (2 - M)), error(E, _), N = E). p(2).");
    assert_eq!(answers(&program, "p(N)"), ["p(2)", "p(evaluation_error(zero_divisor))"]);
    assert!(program.prove("p(N)").unwrap().report.is_valid());
}

#[test]
fn acting_on_the_answers_so_far_is_refused() {
    let ways = [
        "\\+ p(1)",
        "( p(_) -> true ; true )",
        "( p(_) *-> true ; true )",
        "G = (p(_) -> true ; true), G",
        "findall(X, p(X), _)",
        "forall(p(X), X > 0)",
        "setof(X, p(X), _)",
        "aggregate_all(count, p(_), _)",
        "include(p, [_], _)",
        "limit(1, p(_))",
        "freeze(X, p(_)), X = 1",
    ];
    for way in ways {
        let program = load(&format!(":- table p/1. p(0) :- {way}. p(1) :- p(0)."));
        assert!(ball(&program, "p(X)").starts_with("error(tabling_error(negation, p("), "{way}");
    }
    let program = load(":- table n(_, sum). n(a, 1). n(b, W) :- n(_, W).");
    assert!(ball(&program, "n(X, W)").starts_with("error(tabling_error(sum, "));
}

#[test]
fn once_takes_one_answer_of_an_open_table() {
    let program = load(":- table p/1. p(N) :- once(p(M)), N is M + 1. p(0).");
    assert_eq!(answers(&program, "p(N)"), ["p(0)", "p(1)"]);
}

#[test]
fn a_cut_after_a_left_recursion_keeps_its_answers() {
    for clauses in ["e --> e, [+], !, [n]. e --> [n].", "e --> [n]. e --> e, [+], !, [n]."] {
        let program = load(&format!(":- table e//0. {clauses}"));
        assert_eq!(program.count("phrase(e, [n, +, n, +, n], _)").unwrap(), 3);
    }
}

#[test]
fn a_cut_that_comes_too_late_is_refused_unless_it_changes_nothing() {
    let program = load(
        ":- table level/2, linked/2. edge(a, b). edge(b, a). edge(a, c). flagged(a).
        level(X, high) :- edge(X, Y), level(Y, L), L == high, !.
        level(X, high) :- flagged(X), !.
        level(_, low).
        linked(X, Y) :- edge(X, Z), linked(Z, Y), !.
        linked(X, Y) :- edge(X, Y).",
    );
    assert!(ball(&program, "level(a, L)").starts_with("error(tabling_error(cut, level("));
    assert_eq!(program.count("linked(a, c), linked(b, c), linked(b, b)").unwrap(), 1);
}

#[test]
fn answers_keep_their_constraints() {
    let program = load(
        ":- table adult/1, other/1, fits/0, big/1, best(_, min).
        adult(A) :- A #>= 18.
        other(X) :- dif(X, a). other(X) :- other(X).
        fits :- L = [_, _, _], L ins 1..2, all_different(L).
        big(N) :- N #> M, N #< 3, big(M), label([N]). big(0).
        best(X, 1) :- X #> 0.",
    );
    assert_eq!(
        answers(&program, "member(A, [3, 20]), adult(B), A = B"),
        ["member(20, [3, 20]), adult(20), 20=20"]
    );
    assert_eq!(answers(&program, "other(X), member(X, [a, b])"), ["other(b), member(b, [a, b])"]);
    assert_eq!(answers(&program, "fits ; tnot(fits)").len(), 1);
    assert_eq!(answers(&program, "tnot(fits)"), ["tnot(fits)"]);
    assert_eq!(answers(&program, "big(N)"), ["big(0)", "big(1)", "big(2)"]);
    assert!(ball(&program, "best(X, N)").starts_with("error(tabling_error(undecided, "));
    assert_eq!(program.prove("adult(A), A = 20").unwrap().report.obligations(), 0);
}

#[test]
fn incremental_tables_follow_what_they_were_worked_out_from() {
    let program = load(
        ":- dynamic (wire/2, lamp/1) as incremental. :- dynamic([fuse/1], [incremental(true)]).
        :- table (live/1, lit/1, dark/1) as incremental.
        wire(mains, hall). lamp(attic).
        live(mains) :- flag(runs, N, N + 1), \\+ fuse(blown).
        live(Y) :- live(X), wire(X, Y).
        lit(X) :- lamp(X), live(X).
        dark(X) :- lamp(X), tnot(lit(X)).
        state(Lit-Dark-Runs) :- findall(X, lit(X), Lit), findall(X, dark(X), Dark), flag(runs, Runs, Runs).
        after(Changes, States) :- findall(S, (member(Change, Changes), Change, state(S)), States).",
    );
    let changes = "[true, assertz(wire(hall, attic)), retract(lamp(attic)), assertz(lamp(attic)), assertz(fuse(blown))]";
    let answer = program.solve_once(format!("after({changes}, States)").as_str()).unwrap().unwrap();
    assert_eq!(
        answer.get("States").unwrap().to_string(),
        "[[]-[attic]-1, [attic]-[]-2, []-[]-2, [attic]-[]-2, []-[attic]-3]"
    );
}

#[test]
fn an_option_that_would_change_the_answers_is_refused() {
    let error = hornbook::Program::load(":- table p/1 as max_answers(3).").err().unwrap();
    assert!(error.to_string().contains("max_answers(3) is not supported"), "{error}");
}

#[test]
fn long_chains_of_calls_and_waits_take_linear_work() {
    let program = load(":- table p/1. p(N) :- N < 20000, M is N + 1, p(M). p(20000) :- p(0). p(0) :- true.");
    assert_eq!(count_within(&program, "p(0), p(777)", 20000 * 60), 1);
}

#[test]
fn a_negation_by_cut_in_a_helper_is_refused() {
    let program =
        load(":- table reach/1. reach(a). reach(none) :- empty. empty :- reach(_), !, fail. empty.");
    assert!(ball(&program, "reach(X)").starts_with("error(tabling_error(cut, "));
}

#[test]
fn an_incremental_table_follows_what_it_negated_while_that_was_open() {
    let program = load(
        ":- dynamic on/1 as incremental. :- table (r/0, a/0, b/0) as incremental.
        on(1). r :- a, b. a :- r. a :- on(1). b :- tnot(a).",
    );
    assert_eq!(answers(&program, "\\+ r, \\+ b, retract(on(1)), b").len(), 1);
}
