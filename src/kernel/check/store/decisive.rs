//! Whether values for some unknowns decide all the constraints around them, without any search.
//!
//! Only then does a labeling give the same tuples however strongly it narrows. Otherwise a weaker solver
//! also gives tuples that cannot be completed.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Unknown;
use super::network::Network;
use super::rules::{Constraint, Linear, Relation, Rule};

/// The answer, and the ticks that it took.
pub fn decide_all(network: &Network, items: &[Unknown], constraints: &[usize]) -> (bool, usize) {
    let mut decided: FxHashSet<Unknown> = items.iter().copied().collect();
    let (mut queue, mut ticks) = (VecDeque::from(constraints.to_vec()), 0);
    let mut queued: FxHashSet<usize> = constraints.iter().copied().collect();
    let mut undecided = queued.clone();
    while let Some(number) = queue.pop_front() {
        queued.remove(&number);
        let constraint = &network.constraints[number];
        let is_open = |unknown: &Unknown| !decided.contains(unknown) && !network.domains.is_known(*unknown);
        ticks += 4 + constraint.places.len();
        if !follows(network, constraint, is_open, &mut ticks) {
            continue;
        }
        undecided.remove(&number);
        for unknown in constraint.unknowns().filter(is_open).collect::<Vec<_>>() {
            decided.insert(unknown);
            let waiting = network.constraints_on(unknown).inspect(|_| ticks += 1);
            queue.extend(waiting.filter(|other| undecided.contains(other) && queued.insert(*other)));
        }
    }
    (undecided.is_empty(), ticks)
}

/// Whether the constraint's open unknowns follow from its others.
fn follows(
    network: &Network,
    constraint: &Constraint,
    is_open: impl Fn(&Unknown) -> bool,
    ticks: &mut usize,
) -> bool {
    let open_among = |places: &[Unknown]| places.iter().filter(|place| is_open(place)).count();
    let places = &constraint.places[..];
    let must_hold = constraint.truth.is_none_or(|truth| network.domains[truth].value() == Some(1));
    match &constraint.rule {
        Rule::Linear(Linear { relation: Relation::Equal, .. }) if must_hold => open_among(places) <= 1,
        Rule::Function(_) => open_among(&places[..2]) == 0,
        Rule::Element => !is_open(&places[0]) && open_among(&places[2..]) == 0,
        Rule::Cardinality(keys) => open_among(&places[keys.len()..]) == 0,
        Rule::Table(rows) if must_hold && open_among(places) > 0 => {
            let given: Vec<usize> = (0..places.len()).filter(|column| !is_open(&places[*column])).collect();
            rows.differ_in(&given, ticks)
        }
        _ => open_among(places) == 0,
    }
}
