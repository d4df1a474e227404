//! Which ground compounds on the heap are equal to which nodes of the tables' pool.
//!
//! With these a table takes in a large term, or gives one out, without going through it again. Backtracking
//! may undo the bindings that made a compound ground, so it removes the pairs made since.

use rustc_hash::FxHashMap;

use super::{Heap, Undo};
use crate::engine::memory::cell::Cell;

/// With its entries in the two maps.
const BYTES_PER_PAIR: usize = 64;

struct Pair {
    compound: Cell,
    node: Cell,
    /// How many pairs had been made before it.
    age: u64,
    /// No cell of this compound, or of an older pair's, is above this address.
    reach: usize,
}

#[derive(Default)]
pub struct Twins {
    /// Oldest first.
    pairs: Vec<Pair>,
    made: u64,
    nodes: FxHashMap<Cell, Cell>,
    /// The oldest twin of each node by its number, or `[]`.
    oldest: Vec<Cell>,
}

impl Twins {
    #[inline]
    pub fn node_of(&self, compound: Cell) -> Option<Cell> {
        self.nodes.get(&compound).copied()
    }

    #[inline]
    pub fn twin_of(&self, node: Cell) -> Option<Cell> {
        self.oldest.get(node.address()).copied().filter(|twin| *twin != Cell::NIL)
    }

    pub(super) fn bytes(&self) -> usize {
        self.pairs.len() * BYTES_PER_PAIR
    }

    fn push(&mut self, pair: Pair) {
        let number = pair.node.address();
        if self.oldest.len() <= number {
            self.oldest.resize(number + 1, Cell::NIL);
        }
        if self.oldest[number] == Cell::NIL {
            self.oldest[number] = pair.compound;
        }
        self.nodes.insert(pair.compound, pair.node);
        self.pairs.push(pair);
    }

    /// Removes the pairs from this age on.
    pub fn undo(&mut self, age: u64) {
        while let Some(Pair { compound, node, .. }) = self.pairs.pop_if(|pair| pair.age >= age) {
            self.nodes.remove(&compound);
            if self.oldest[node.address()] == compound {
                self.oldest[node.address()] = Cell::NIL;
            }
        }
    }

    /// Removes the pairs that a change to this cell could make wrong.
    pub(super) fn note_change(&mut self, address: usize) {
        if self.pairs.last().is_some_and(|newest| newest.reach >= address) {
            self.undo(self.pairs[self.pairs.partition_point(|pair| pair.reach < address)].age);
        }
    }

    /// The twins that may be given out, which the collector must keep whole.
    pub fn roots(&self) -> impl Iterator<Item = Cell> {
        self.pairs
            .iter()
            .filter(|pair| self.twin_of(pair.node) == Some(pair.compound))
            .map(|pair| pair.compound)
    }

    /// After a collection. `survivor` gives nothing for a compound that is gone.
    pub fn relocate(&mut self, survivor: &dyn Fn(Cell) -> Option<Cell>, moved: &dyn Fn(usize) -> usize) {
        self.remake(&|pair| {
            Some(Pair { compound: survivor(pair.compound)?, reach: moved(pair.reach), ..pair })
        });
    }

    /// Removes the pairs of the nodes that are gone.
    pub fn retain(&mut self, is_kept: &dyn Fn(Cell) -> bool) {
        self.remake(&|pair| is_kept(pair.node).then_some(pair));
    }

    fn remake(&mut self, change: &dyn Fn(Pair) -> Option<Pair>) {
        self.nodes = FxHashMap::default();
        for pair in &self.pairs {
            self.oldest[pair.node.address()] = Cell::NIL;
        }
        for pair in std::mem::take(&mut self.pairs).into_iter().filter_map(change) {
            self.push(pair);
        }
    }
}

impl Heap {
    /// Notes, until backtracking, that a ground compound is equal to a node. `reach` is the highest address
    /// in it, apart from those in other twins.
    pub fn add_twin(&mut self, compound: Cell, node: Cell, reach: usize) {
        let reach = self.twins.pairs.last().map_or(reach, |newest| newest.reach.max(reach));
        let age = self.twins.made;
        self.twins.made += 1;
        self.twins.push(Pair { compound, node, age, reach });
        self.record(Undo::Twins(age));
    }
}
