//! The project's own programs under a complete check. No honest proof fails, and those that keep an obligation are
//! listed with the reason, so that the lists can only shrink.

use std::path::Path;

use hornbook::Notation;
use kernel::check::Verdict;

use super::{honest, outcome};
use crate::support::Subject;

/// A program that needs more is left to the benchmarks.
const STEPS: u64 = 3_000_000;

#[track_caller]
fn leaves_open(folder: &str, goal_of: fn(&str) -> Option<&str>, expected: &[&str]) {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "pl" || extension == "py"));
    paths.sort();
    assert!(paths.len() > 20);
    let mut open = Vec::new();
    for path in paths {
        let is_prolog = path.extension().is_some_and(|extension| extension == "pl");
        let text = std::fs::read_to_string(&path).unwrap();
        // The manual has the complete check of a program that reads tables.
        if text.contains("facts_from(") {
            continue;
        }
        let subject = Subject::new(if is_prolog { Notation::Prolog } else { Notation::Rules }, &text);
        let subject = goal_of(&text).map_or(subject.clone(), |goal| subject.asked(goal)).within(STEPS);
        let report = honest(&subject, &subject.complete().try_prove(Some(100)).unwrap());
        if report.verdict() != Verdict::Checked {
            let outcome = outcome(&report);
            let reason = outcome.split(' ').find(|word| !word.contains('(') && *word != "one_of");
            open.push(format!("{}: {}", path.file_stem().unwrap().display(), reason.unwrap_or("a step")));
        }
    }
    assert_eq!(open, expected, "take what now settles off the list, and add nothing");
}

fn stated_goal(text: &str) -> Option<&str> {
    text.lines().find_map(|line| line.get(1..)?.strip_prefix(" Goal: "))
}

#[test]
fn examples() {
    let open =
        ["double-booking: contradiction", "permutation-queens: budget", "search-strategies: not_repeatable"];
    leaves_open("examples", stated_goal, &open);
}

#[test]
fn prolog_programs() {
    let open = [
        "adventure: not_repeatable",
        "bank: not_repeatable",
        "calculator: error",
        "cryptarithm: budget",
        "expert: dynamic",
        "generators: not_repeatable",
        "library_grammars: error",
        "library_lists: error",
        "lisp: error",
        "memo: not_repeatable",
        "meta_interpreter: not_repeatable",
        "random_control: error",
        "records: error",
        "routes: mode_tabled",
        "stateful_macros: not_repeatable",
        "streams: not_repeatable",
    ];
    leaves_open("tests/prolog/programs", |_| None, &open);
}

#[test]
fn constraint_models() {
    let open = [
        "copies: propagation",
        "coroutines: propagation",
        "domains: propagation",
        "factorial: budget",
        "magic_square: free_order",
        "powers: pending",
        "queens_orders: free_order",
        "sudoku_by_propagation: propagation",
        "three_way_compare: not_repeatable",
    ];
    leaves_open("tests/constraints/models", |_| Some("once(run(R))"), &open);
}
