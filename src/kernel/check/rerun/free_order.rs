//! The orders in which a search may give its solutions, where some of its choices are free.

use rustc_hash::FxHashMap;

/// A choice whose alternatives may come in any order, and which of them was taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fork {
    pub choice: u64,
    pub taken: u64,
}

/// The solutions, by index, in the allowed order that is nearest to the wanted one. Each comes with the free
/// choices that led to it and its wanted place. Only the alternatives of a free choice change places, each
/// with all that it led to.
pub fn nearest_order(solutions: &[(Vec<Fork>, usize)]) -> Vec<usize> {
    let (mut first_found, mut first_wanted) = (FxHashMap::default(), FxHashMap::default());
    for (index, (forks, place)) in solutions.iter().enumerate() {
        for fork in forks {
            first_found.entry(fork.choice).or_insert(index);
            let first = first_wanted.entry(*fork).or_insert(*place);
            *first = *place.min(first);
        }
    }
    let mut order: Vec<usize> = (0..solutions.len()).collect();
    order.sort_by_cached_key(|index| {
        let forks = solutions[*index].0.iter();
        forks
            .flat_map(|fork| [first_found[&fork.choice], first_wanted[fork]])
            .chain([*index])
            .collect::<Vec<_>>()
    });
    order
}
