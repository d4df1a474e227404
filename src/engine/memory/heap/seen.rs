//! Which compounds a traversal has met, in far less memory than the compounds take.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::memory::cell::Cell;

/// A sparse bit set of addresses. The parts of a term are mostly near each other.
#[derive(Default)]
pub(super) struct Seen(FxHashMap<usize, u64>);

impl Seen {
    /// Whether the compound is new.
    pub fn insert(&mut self, compound: Cell) -> bool {
        let (word, bit) =
            (self.0.entry(compound.address() / 64).or_default(), 1 << (compound.address() % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    pub fn contains(&self, compound: Cell) -> bool {
        self.0.get(&(compound.address() / 64)).is_some_and(|word| word >> (compound.address() % 64) & 1 == 1)
    }
}

/// For walking two terms in step. Only a pair whose left part has been met before is written down.
#[derive(Default)]
pub(super) struct SeenPairs {
    lefts: Seen,
    pairs: FxHashSet<(Cell, Cell)>,
}

impl SeenPairs {
    /// Whether to enter the pair, which it allows twice at most.
    pub fn admits(&mut self, left: Cell, right: Cell) -> bool {
        self.lefts.insert(left) || self.pairs.insert((left, right))
    }
}
