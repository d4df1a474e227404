mod cases;
mod models;
mod random;
mod records;

use super::*;
use models::{UNKNOWNS, read};

/// A store with the goals, unless one fails.
fn store_with(goals: &[Term]) -> Answer<Option<Store>> {
    let mut store = Store::default();
    for _ in 0..UNKNOWNS {
        store.unknown();
    }
    for goal in goals {
        if !store.post(goal.parts().unwrap().0, goal.args())? {
            return Ok(None);
        }
    }
    Ok(Some(store))
}

fn finish<T>(mut advance: impl FnMut() -> Answer<Progress<T>>) -> Answer<T> {
    loop {
        if let Progress::Done(result) = advance()? {
            return Ok(result);
        }
    }
}

/// What `take_known` gives, in the order of the unknowns.
fn known(store: &mut Store) -> Vec<(Unknown, Term)> {
    let mut known: Vec<_> = std::iter::from_fn(|| store.take_known()).collect();
    known.sort_by_key(|pair| pair.0);
    known
}

/// The values of the items in each solution.
fn label(store: &mut Store, options: &str, items: &Term, hints: &[Term], fuel: u64) -> Answer<Vec<Vec<i64>>> {
    let mut labeling = Labeling::new(store, &read(options), items, hints, &Default::default())?;
    let mut solutions = Vec::new();
    while finish(|| labeling.next(store, fuel))? {
        solutions.push(
            items.variables().iter().map(|&item| store.network.domains[item].value().unwrap()).collect(),
        );
    }
    Ok(solutions)
}

fn probe(store: &mut Store, since: Mark, shown: &[Unknown], fuel: u64) -> Answer<Found> {
    let mut probe = Probe::new(store, since, shown);
    finish(|| probe.advance(store, fuel))
}
