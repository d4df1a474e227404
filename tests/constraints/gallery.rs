//! The constraint examples: their known counts, and their proofs.

use hornbook::Verdict;

use super::results;
use crate::common::load;

const CONSTRAINT_QUEENS: &str = include_str!("../../examples/constraint-queens.pl");
const BINARY_QUEENS: &str = include_str!("../../examples/binary-queens.pl");
const CONSTANT_WIDTH: &str = include_str!("../../examples/constant-width.pl");
const CONSTRUCTION: &str = include_str!("../../examples/figure-construction.pl");

#[test]
fn both_queens_models_have_the_known_counts() {
    for program in [CONSTRAINT_QUEENS, BINARY_QUEENS].map(load) {
        let counts = (1..=8).map(|size| program.count(format!("queens({size}, _)").as_str()).unwrap());
        assert_eq!(counts.collect::<Vec<_>>(), [1, 0, 0, 2, 10, 4, 40, 92]);
    }
}

#[test]
fn auto_fills_a_large_grid_with_few_failures_and_always_the_same_way() {
    let program = load(BINARY_QUEENS);
    let solve = || {
        let mut query = program.query("queens(100, R)").unwrap();
        (query.next().unwrap().unwrap().text().to_owned(), query.statistics().failures)
    };
    let (board, failures) = solve();
    assert_eq!(board.matches('1').count(), 1 + 100);
    assert!(failures < 1000, "{failures} failures");
    assert_eq!(solve().0, board);
}

#[test]
fn figures_have_the_known_counts() {
    let goal = "member([N,K,W], [[6,6,2], [8,8,2], [8,8,1], [11,11,3]]), figures(count, N, K, W, R)";
    assert_eq!(results(&load(CONSTANT_WIDTH), goal).unwrap(), ["2", "30", "92", "168"]);
}

#[test]
fn built_figures_have_their_types() {
    let program = load(CONSTRUCTION);
    let types = results(&program, "figure(N, K, W, _), R = N/K/W").unwrap();
    assert_eq!(types, ["20/16/4", "20/16/3", "20/16/2", "20/16/1", "100/64/8", "100/64/7", "100/64/6"]);
    assert_eq!(results(&program, "seed(R, N, Squares), is_extended(Squares, N)").unwrap(), ["five"]);
    for flawed in ["[0-1, 0-2, 1-0, 1-3, 2-0, 2-3, 3-1, 3-3]", "[0-0, 0-0]", "[0-4]"] {
        assert_eq!(program.count(format!("has_type({flawed}, 4, _, _)").as_str()).unwrap(), 0, "{flawed}");
    }
}

#[test]
fn proofs_have_no_obligations() {
    for (text, goal) in [
        (CONSTRAINT_QUEENS, "queens(6, Columns)"),
        (BINARY_QUEENS, "once(queens(8, Rows))"),
        (CONSTANT_WIDTH, "figures(first, 8, 8, 2, Squares)"),
        (CONSTRUCTION, "figure(20, 16, 3, Squares)"),
    ] {
        let report = load(text).prove(goal).unwrap().report;
        assert_eq!((report.verdict(), report.claims() > 0), (Verdict::Checked, true), "{goal}: {report}");
    }
}
