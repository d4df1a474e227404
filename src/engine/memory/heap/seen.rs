//! Which compounds a traversal has met, in far less memory than the compounds take.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::memory::cell::Cell;

/// A page of the set covers so many cells.
const PAGE_CELLS: usize = 512;

/// A sparse bit set of addresses. The parts of a term are mostly near each other.
#[derive(Default)]
pub struct Seen {
    pages: Vec<[u64; PAGE_CELLS / 64]>,
    /// Where each page is, by its number.
    places: FxHashMap<usize, usize>,
    /// The number and place of the page last used.
    latest: Option<(usize, usize)>,
}

impl Seen {
    /// Whether what the cell points to is new.
    #[inline]
    pub fn insert(&mut self, pointer: Cell) -> bool {
        let address = pointer.address();
        let place = match self.latest {
            Some((number, place)) if number == address / PAGE_CELLS => place,
            _ => self.turn_to(address / PAGE_CELLS),
        };
        let (word, bit) = (&mut self.pages[place][address % PAGE_CELLS / 64], 1 << (address % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    #[inline(never)]
    fn turn_to(&mut self, number: usize) -> usize {
        let place = *self.places.entry(number).or_insert(self.pages.len());
        if place == self.pages.len() {
            self.pages.push(Default::default());
        }
        self.latest = Some((number, place));
        place
    }

    pub fn contains(&self, pointer: Cell) -> bool {
        let address = pointer.address();
        let page = self.places.get(&(address / PAGE_CELLS)).map(|place| &self.pages[*place]);
        page.is_some_and(|page| page[address % PAGE_CELLS / 64] >> (address % 64) & 1 == 1)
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
