//! A run that reaches a limit names the recursion that took it there, and only that.

use hornbook::Limits;
use hornbook::playground::{PagedRun, Problem, RunEnding, RunRequest, Workspace};

use crate::{ask, example, prolog, rules, run, run_request};

const EDGES: &str = "edge(a, b). edge(b, c). edge(c, a).\n";

fn limits(change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    change(&mut limits);
    limits
}

fn inferences() -> Limits {
    limits(|limits| limits.inferences = Some(20_000))
}

fn memory() -> Limits {
    limits(|limits| limits.memory_mb = 8)
}

fn cut_off(workspace: &Workspace, goal: &str, limits: Limits) -> PagedRun {
    let mut run = run_request(&RunRequest { limits, ..ask(workspace, goal) }, usize::MAX);
    let ending = run.progress().ending;
    assert!(matches!(ending, Some(RunEnding::Limit { .. })), "{goal}: {ending:?}");
    run
}

fn blamed(workspace: &Workspace, goal: &str, limits: Limits) -> Option<Problem> {
    cut_off(workspace, goal, limits).progress().runaway
}

/// The line, the message, and whether a table is offered.
fn said(program: &str, goal: &str, limits: Limits) -> (u32, String, bool) {
    let problem = blamed(&prolog(program), goal, limits).expect(program);
    (problem.place.expect(program).line, problem.message, problem.fix.is_some())
}

#[test]
fn left_recursion_is_named_under_each_limit_and_its_fix_ends_it() {
    let program = format!("{EDGES}path(X, Y) :-\n    path(X, Z), edge(Z, Y).\npath(X, Y) :- edge(X, Y).");
    for limits in [inferences(), memory(), limits(|limits| limits.depth = Some(500))] {
        let problem = blamed(&prolog(&program), "path(a, Y)", limits).unwrap();
        assert_eq!(
            problem.message,
            "path/2 keeps calling itself with the same goal, `path(a, _A)` (left recursion)"
        );
        assert_eq!(problem.place.unwrap().line, 3);
        let (fix, mut mended) = (problem.fix.unwrap(), program.clone());
        assert_eq!(fix.label, "Insert :- table path/2.");
        mended.insert_str(fix.place.from as usize, &fix.replacement);
        assert_eq!(run(&prolog(&mended), "path(a, Y)", 10).progress().answers, 3);
    }
}

#[test]
fn a_circle_is_found_though_it_leaves_no_frames() {
    let reach = format!("{EDGES}reach(X, Y) :- edge(X, Y).\nreach(X, Y) :- edge(X, Z), reach(Z, Y).");
    for (program, goal, line, start) in [
        (reach.as_str(), "reach(a, z)", 3, "reach/2 keeps calling itself with the same goal"),
        ("wed(a, b).\nwed(X, Y) :- wed(Y, X).", "wed(a, c)", 2, "wed/2 keeps calling itself with"),
        ("p(X) :- q(X).\nq(X) :- p(X).", "p(1)", 0, " keeps calling itself through "),
        ("e --> [n].\ne --> e, [+], [n].", "phrase(e, [x])", 2, "e/2 keeps calling itself with"),
    ] {
        let (at, message, offers_table) = said(program, goal, inferences());
        assert!(
            (line == 0 || at == line) && message.contains(start) && offers_table,
            "{program}: {at} {message}"
        );
    }
}

#[test]
fn a_table_is_not_offered_where_it_would_not_help() {
    for (program, goal, limits, part) in [
        (
            "f(0, 1).\nf(N, F) :- M is N - 1, f(M, G), F is N * G.",
            "f(-1, F)",
            memory(),
            "argument 1 keeps falling",
        ),
        (
            "up(0).\nup(N) :- N > 0, write(N), M is N + 1, up(M).",
            "up(1)",
            inferences(),
            "argument 1 keeps rising",
        ),
        ("g(a).\ng(L) :- g([x|L]).", "g([])", memory(), "argument 1 keeps growing"),
        (
            "n(0).\nn(N) :- n(M), N is M + 1.",
            "n(N), N < 0",
            limits(|it| it.inferences = Some(500)),
            "with the same goal",
        ),
        (
            ":- dynamic c/1.\nloop :- assertz(c(1)), loop.",
            "loop",
            inferences(),
            "calls itself in every clause",
        ),
        ("\nd(L) :- append(L, L, M), d(M).", "d([a])", memory(), "calls itself in every clause"),
        ("\nt :- append(_, _, _), fail.", "t", inferences(), "append/3 has no end of solutions"),
    ] {
        let (line, message, offers_table) = said(program, goal, limits);
        assert!(line == 2 && message.contains(part) && !offers_table, "{program}: {line} {message}");
    }
}

#[test]
fn the_rule_language_is_advised_in_its_own_terms() {
    let backward =
        rules("fact(e(1, 2))\nimplied_by(p(X, Y), p(X, Z) & e(Z, Y))\nimplied_by(p(X, Y), e(X, Y))");
    let problem = blamed(&backward, "p(1, Y)", inferences()).unwrap();
    assert!(problem.help.unwrap().contains("`implies`") && problem.fix.is_none());
    let forward = rules("fact(n(0))\nimplies(n(X) & is_(Y, X + 1), n(Y))");
    let problem = blamed(&forward, "", inferences()).unwrap();
    assert!(problem.message.starts_with("this rule keeps deriving new facts of n/1"), "{problem:?}");
    assert_eq!(problem.place.unwrap().line, 2);
}

#[test]
fn work_that_is_merely_large_is_not_accused() {
    let program = prolog(
        "down(0).
         down(N) :- N > 0, M is N - 1, down(M).
         up(N, N).
         up(I, N) :- I < N, J is I + 1, up(J, N).
         size([], 0).
         size([_|T], N) :- size(T, M), N is M + 1.
         fib(N, F) :- ( N < 2 -> F = N ; A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y ).
         big(N) :- N > 1000000.
         seek(N) :- ( big(N) -> true ; M is N + 1, seek(M) ).
         fill(Row) :- ( member(X, Row), var(X) -> X = 1, fill(Row) ; true ).
         same(_).",
    );
    for goal in [
        "down(1000000)",
        "up(0, 1000000)",
        "numlist(1, 50000, L), size(L, N)",
        "fib(40, F)",
        "seek(0)",
        "length(Row, 400), fill(Row)",
        "between(1, inf, _), same(a), fail",
        "numlist(1, 12, L), permutation(L, P), fail",
    ] {
        assert_eq!(blamed(&program, goal, inferences()), None, "{goal}");
    }
    for file in ["queens.py", "permutation-queens.pl"] {
        assert_eq!(blamed(&example(file), "queens(24, Board)", inferences()), None, "{file}");
    }
}

#[test]
fn looking_for_the_recursion_writes_and_changes_nothing() {
    let written = |program: &str| {
        let progress = cut_off(&prolog(program), "up(0)", limits(|it| it.inferences = Some(100))).progress();
        assert!(progress.inferences <= 101, "{}", progress.inferences);
        (progress.output.iter().map(|piece| piece.text.len()).sum::<usize>(), progress.effects)
    };
    assert!(written("up(N) :- write(x), M is N + 1, up(M).").0 <= 101);
    assert!(written("up(N) :- assertz(c(N)), M is N + 1, up(M).").1 <= 102);
}
