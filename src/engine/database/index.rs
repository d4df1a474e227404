//! Hash indexes, which grow into a discrimination tree where the goals need one.
//!
//! An index divides a chain into buckets, and the open records, which have a variable where it looks. A search takes
//! one bucket and the open records. Each of those is a chain, and may get indexes of its own. A chain gets one when
//! searches have stepped over enough of its records to pay for it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Record;
use super::chain::{Chain, List};
use super::clash::may_match;
use super::cursor::{Cursor, Lane};
use super::planning::{SAMPLE, choose_shape, has_many_rivals};
use super::shape::{Head, Shape};
use crate::engine::memory::heap::Charge;
use crate::engine::{Cell, Heap};

/// A chain this short is searched without an index.
pub(super) const SHORT: usize = 8;
/// A longer relation does not wait for searches to pay for its first index.
const LONG: usize = 128;
/// Of indexes within indexes. It bounds the recursion of adding, searching and dropping.
const MAX_DEPTH: usize = 12;
/// No index is added once a relation's have this many entries for each of its records.
const MAX_ENTRIES_PER_RECORD: usize = 32;
/// A record's entry in a table that is half full, or in a chain.
const BYTES_PER_ENTRY: usize = 56;
/// A relation that has grown so many times over has its indexes chosen afresh, if they prove too coarse.
const OUTGROWN: usize = 4;

pub(super) struct Index {
    shape: Shape,
    buckets: FxHashMap<u64, Chain>,
    open: Chain,
}

impl Index {
    /// Returns how many entries that has made, here and further down.
    pub(super) fn add(&mut self, record: &Rc<Record>, last: bool) -> usize {
        let chain = match self.shape.key(&Head::of_record(record)) {
            Some(key) => self.buckets.entry(key).or_default(),
            None => &mut self.open,
        };
        1 + chain.add(record, last)
    }
}

/// What the indexes of one relation have cost.
#[derive(Default)]
pub(super) struct Ledger {
    entries: usize,
    charge: Option<Charge>,
    /// How many records there were when the first index was made. It is 0 until one has been thought of.
    planned_for: usize,
    /// The records of the chains that were refused an index.
    refused: usize,
    /// The indexes suit an earlier size of the relation, or earlier goals.
    pub(super) is_outdated: bool,
}

impl Ledger {
    pub(super) fn add_entries(&mut self, entries: usize) {
        self.entries += entries;
        if let Some(charge) = &self.charge {
            charge.add(entries * BYTES_PER_ENTRY);
        }
    }

    pub(super) fn charge_to(&mut self, heap: &Heap) {
        self.charge = Some(heap.charge(self.entries * BYTES_PER_ENTRY));
    }
}

/// A goal on its way down the indexes of a relation.
pub(super) struct Descent<'a> {
    pub heap: &'a Heap,
    pub arguments: &'a [Cell],
    pub ledger: &'a mut Ledger,
    /// How many records the relation has, with the erased ones that it may still hold.
    pub records: usize,
}

impl Descent<'_> {
    /// Gives the cursor the records of a chain that may match.
    #[inline(always)]
    pub(super) fn gather(&mut self, chain: &mut Chain, depth: usize, cursor: &mut Cursor) {
        chain.tidy();
        match chain {
            Chain::One(record) if record.is_alive() && may_match(record, self.heap, self.arguments) => {
                cursor.join(Lane::of_one(record.clone()))
            }
            Chain::Many(shared) => {
                let list = &mut *shared.borrow_mut();
                if list.records.len() > SHORT && self.gather_by_index(list, depth, cursor) {
                    return;
                }
                if let Some(lane) = Lane::of_list(shared, list, cursor.generation, self.heap, self.arguments)
                {
                    cursor.join(lane);
                }
            }
            _ => {}
        }
    }

    /// Says whether there was an index for the goal.
    #[inline(never)]
    fn gather_by_index(&mut self, list: &mut List, depth: usize, cursor: &mut Cursor) -> bool {
        let goal = Head::of_goal(self.heap, self.arguments);
        let mut best = best_index(&list.indexes, &goal);
        let length = list.records.len();
        let is_first = self.ledger.planned_for == 0 && length > LONG;
        if best.is_none() && (is_first || list.missed > length / 2 + 4 * SHORT) {
            self.add_index(list, depth);
            best = best_index(&list.indexes, &goal);
        }
        let Some((number, key)) = best else { return false };
        let Index { buckets, open, .. } = &mut list.indexes[number];
        let (mut chain, mut next) =
            (buckets.get_mut(&key), Some(open).filter(|it| !matches!(it, Chain::Empty)));
        while let Some(chain) = chain.take().or_else(|| next.take()) {
            self.gather(chain, depth + 1, cursor);
        }
        true
    }

    #[cold]
    fn add_index(&mut self, list: &mut List, depth: usize) {
        let (ledger, length) = (&mut *self.ledger, list.records.len());
        if ledger.entries == 0 {
            ledger.planned_for = self.records.max(1);
            ledger.charge_to(self.heap);
        }
        // The misses may be another goal's, which is still to get its index.
        if !has_many_rivals(list, self.heap, self.arguments) {
            list.missed = list.missed.saturating_sub(SAMPLE);
            return;
        }
        list.missed = 0;
        if depth > 0 && self.records / OUTGROWN > ledger.planned_for {
            ledger.is_outdated = true;
            return;
        }
        if depth == MAX_DEPTH || ledger.entries / MAX_ENTRIES_PER_RECORD > self.records {
            ledger.refused = ledger.refused.saturating_add(length);
            ledger.is_outdated = ledger.refused / MAX_ENTRIES_PER_RECORD > ledger.entries;
            return;
        }
        self.heap.note_work(8 * length);
        if let Some(shape) = choose_shape(list, self.heap, self.arguments) {
            let mut index = Index { shape, buckets: FxHashMap::default(), open: Chain::Empty };
            ledger.add_entries(list.alive().map(|record| index.add(record, true)).sum());
            list.indexes.reserve_exact(1);
            list.indexes.push(index);
        }
    }
}

/// The index that leaves the goal few records, or else the fewest, and the goal's key in it.
#[inline(always)]
fn best_index(indexes: &[Index], goal: &Head) -> Option<(usize, u64)> {
    let (mut best, mut fewest) = (None, usize::MAX);
    for (number, index) in indexes.iter().enumerate() {
        let Some(key) = index.shape.key(goal) else { continue };
        if best.is_none() && number + 1 == indexes.len() {
            return Some((number, key));
        }
        let length = index.buckets.get(&key).map_or(0, Chain::len) + index.open.len();
        if length <= SHORT {
            return Some((number, key));
        }
        if length < fewest {
            (best, fewest) = (Some((number, key)), length);
        }
    }
    best
}
