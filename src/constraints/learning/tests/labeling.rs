//! Learning changes neither the answers nor their order.

use kernel::term::Term;

use super::cases::{self, Case, goal};
use crate::constraints::tests::random::Random;
use crate::constraints::{Labeling, Solver, Step, Variable};

pub fn next_answer(labeling: &mut Labeling, solver: &mut Solver, items: &[Variable]) -> Option<Vec<i64>> {
    loop {
        match labeling.advance(solver, &mut 40).unwrap() {
            Step::Solution => return items.iter().map(|&item| solver.machine_value(item)).collect(),
            Step::Exhausted => return None,
            _ => {}
        }
    }
}

/// The first answers, and the failures on the way to them.
fn answers(case: &mut Case, options: &Term, odds: f64, most: usize) -> (Vec<Vec<i64>>, u64) {
    let Case { solver, items, .. } = case;
    let (mark, bytes, failures) = (solver.checkpoint(), solver.memory_bytes(), solver.failures());
    let mut labeling = Labeling::new(solver, options, items.clone()).unwrap().learning_at(odds);
    let found = std::iter::from_fn(|| next_answer(&mut labeling, solver, items)).take(most).collect();
    drop(labeling);
    solver.undo_to(mark);
    assert_eq!(solver.memory_bytes(), bytes);
    (found, solver.failures() - failures)
}

/// Each is an option and the factors of the items in its expression.
pub fn objectives(random: &mut Random, items: usize) -> Vec<(String, Vec<i64>)> {
    let objective = |random: &mut Random| {
        let factors: Vec<i64> = (0..items).map(|_| random.pick(&[0, 0, 1, 1, -1, 2])).collect();
        let terms = factors.iter().enumerate().map(|(place, factor)| format!("({factor}) * V{place}"));
        let (aim, sign) = random.pick(&[("min", 1), ("max", -1)]);
        (
            format!("{aim}({})", terms.collect::<Vec<_>>().join(" + ")),
            factors.iter().map(|it| sign * it).collect(),
        )
    };
    (0..random.below(3)).map(|_| objective(random)).collect()
}

pub fn costs(objectives: &[(String, Vec<i64>)], answer: &[i64]) -> Vec<i64> {
    objectives.iter().map(|(_, factors)| factors.iter().zip(answer).map(|(a, b)| a * b).sum()).collect()
}

pub fn options(words: &[&str], objectives: &[(String, Vec<i64>)]) -> Term {
    let all: Vec<&str> = words.iter().copied().chain(objectives.iter().map(|it| &*it.0)).collect();
    goal(&format!("[{}]", all.join(",")))
}

#[test]
fn answers_and_their_order_are_those_without_learning() {
    cases::for_each(3, 100, |mut case, random| {
        for selection in ["leftmost", "ff", "ffc", "min", "max"] {
            let words = [selection, random.pick(&["up", "down"]), random.pick(&["step", "enum", "bisect"])];
            let options = options(&words, &objectives(random, case.items.len()));
            let expected = answers(&mut case, &options, 0.0, 300).0;
            assert_eq!(expected.len(), case.solutions.len().min(300));
            let found = answers(&mut case, &options, random.pick(&[30.0, 1e3, 1e6]), 300).0;
            assert_eq!(found, expected, "{options:?} {}", case.text);
        }
    });
}

#[test]
fn auto_gives_each_solution_once_and_the_best_first() {
    cases::for_each(4, 100, |mut case, random| {
        let objectives = objectives(random, case.items.len());
        let odds = random.pick(&[30.0, 1e3, 1e6]);
        let mut found = answers(&mut case, &options(&["auto"], &objectives), odds, usize::MAX).0;
        assert!(found.is_sorted_by_key(|answer| costs(&objectives, answer)), "{}", case.text);
        found.sort();
        assert_eq!(found, case.solutions, "{}", case.text);
    });
}

/// A square job shop. The last item is the end of it all.
pub fn job_shop(random: &mut Random, size: usize) -> Case {
    let (end, mut goals) = (size * size, Vec::new());
    goals.extend((0..=end).map(|item| format!("V{item} in 0..{}", 5 * end)));
    let mut machines = vec![(Vec::new(), Vec::new()); size];
    for job in 0..size {
        let mut unvisited: Vec<usize> = (0..size).collect();
        for task in job * size..(job + 1) * size {
            let (duration, machine) =
                (1 + random.below(9), unvisited.swap_remove(random.below(unvisited.len())));
            goals.push(format!(
                "V{task} + {duration} #=< V{}",
                if unvisited.is_empty() { end } else { task + 1 }
            ));
            machines[machine].0.push(format!("V{task}"));
            machines[machine].1.push(duration);
        }
    }
    goals.extend(
        machines
            .iter()
            .map(|(starts, durations)| format!("serialized([{}], {durations:?})", starts.join(","))),
    );
    Case::posted(&goals.iter().map(|it| goal(it)).collect::<Vec<_>>(), end + 1, end as u32 + 1, Vec::new())
        .unwrap()
}

#[test]
fn a_job_shop_gives_the_same_schedules_after_far_fewer_failures() {
    let (mut random, mut failures) = (Random(5), [0, 0]);
    for selection in ["min", "ff", "leftmost", "min", "ff", "max"] {
        let (mut case, options) = (job_shop(&mut random, 4), goal(&format!("[{selection}, min(V16)]")));
        let [plain, learning] = [0.0, 1e3].map(|odds| answers(&mut case, &options, odds, 50));
        assert_eq!(plain.0, learning.0);
        failures = [failures[0] + plain.1, failures[1] + learning.1];
    }
    assert!(5 * failures[1] < failures[0], "{failures:?}");
}

#[test]
fn the_standing_closes_in_on_the_optimum_and_may_be_settled_for() {
    let Case { mut solver, items, .. } = job_shop(&mut Random(6), 6);
    let root = solver.checkpoint();
    let start = |solver: &mut Solver| {
        Labeling::new(solver, &goal("[min(V36)]"), items.clone()).unwrap().learning_at(16.0)
    };
    let (mut labeling, mut standings) = (start(&mut solver), Vec::new());
    let mut slices = 0;
    while labeling.advance(&mut solver, &mut 40) == Ok(Step::Paused) {
        slices += 1;
        let pair =
            labeling.standing().and_then(|it| Some((it.bound.machine()?, it.best.as_ref()?.machine()?)));
        standings.extend(pair.map(|pair| (pair, slices)));
    }
    standings.dedup_by_key(|standing| standing.0);
    let optimum = solver.machine_value(items[36]).unwrap();
    assert!(standings.is_sorted_by(|old, new| old.0.0 <= new.0.0 && old.0.1 >= new.0.1), "{standings:?}");
    assert_eq!(standings.last().unwrap().0, (optimum, optimum));
    assert!(standings.len() > 3, "{standings:?}");

    for ((_, best), slices) in standings {
        solver.undo_to(root);
        let mut labeling = start(&mut solver);
        (0..slices).for_each(|_| _ = labeling.advance(&mut solver, &mut 40));
        assert!(labeling.settle_for_best());
        assert_eq!(next_answer(&mut labeling, &mut solver, &items).unwrap()[36], best);
        assert!(labeling.is_spent());
    }
}
