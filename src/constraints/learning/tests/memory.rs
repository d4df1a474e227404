//! Learned clauses count as the solver's memory, and are forgotten before it runs out.

use super::cases::{Case, goal};
use crate::constraints::{Labeling, Step};

/// The most memory on the way to finding that nine pigeons do not fit in eight holes.
fn peak_with(room: usize) -> usize {
    let mut goals: Vec<String> = (0..9).map(|pigeon| format!("V{pigeon} in 1..8")).collect();
    goals.extend((0..9).flat_map(|one| (0..one).map(move |other| format!("V{one} #\\= V{other}"))));
    let goals: Vec<_> = goals.iter().map(|text| goal(text)).collect();
    let Case { mut solver, items, .. } = Case::posted(&goals, 9, 9, Vec::new()).unwrap();
    let (before, mut peak) = (solver.memory_bytes(), 0);
    solver.allow(room);
    let mut labeling = Labeling::new(&mut solver, &goal("[]"), items).unwrap().learning_at(4.0);
    loop {
        let step = labeling.advance(&mut solver, &mut 2048).unwrap();
        peak = peak.max(solver.memory_bytes() - before);
        if step != Step::Paused {
            assert_eq!(step, Step::Exhausted);
            assert!(!solver.is_exhausted());
            return peak;
        }
    }
}

#[test]
fn clauses_are_counted_and_forgotten() {
    let (free, confined, starved) = (peak_with(1 << 30), peak_with(600_000), peak_with(100_000));
    assert!(free > 450_000, "{free}");
    assert!((200_000..400_000).contains(&confined), "{confined}");
    assert!(starved < 20_000, "{starved}");
}
