//! The records of one predicate, indexed on demand by whichever arguments its goals bind.

use std::cell::Cell as Shared;
use std::mem::discriminant;
use std::rc::Rc;

use super::chain::{Chain, Cursor};
use super::index::{Index, Memory, Selector};
use super::{Record, RelationId};
use crate::engine::{Cell, Heap};

/// A chain this short is searched without an index, or without looking for a better one.
pub(super) const SHORT: usize = 8;
/// Erased records may hold this much, besides half of what the live ones do.
const ERASED_BYTES: usize = 8 << 20;
/// Of each kind, so that a goal still has the roots of its arguments when many others have had their sets.
const MAX_INDEXES: usize = 12;

#[derive(Default)]
pub(super) struct Relation {
    /// Its place in the database that has it. Its records share this, so that it can move to another.
    pub(super) id: Rc<Shared<RelationId>>,
    all: Chain,
    indexes: Vec<Index>,
    pub(super) alive: usize,
    pub(super) alive_bytes: usize,
    /// Of the erased records that the chains may still hold.
    erased_bytes: usize,
    erased: usize,
    pub(super) dynamic: bool,
    pub(super) abolished: bool,
    /// Incremental tables follow its changes.
    pub(super) incremental: bool,
    /// It is among the incremental relations that have been read.
    pub(super) was_read: bool,
    /// The generation of its last change.
    pub(super) changed_at: u64,
}

impl Relation {
    /// Takes the records and indexes of a relation from an earlier run.
    pub(super) fn take_over(&mut self, heap: &Heap, mut earlier: Relation) {
        earlier.id.set(self.id.get());
        // Earlier runs must not use up the indexes that this one may have.
        if earlier.indexes.len() >= MAX_INDEXES {
            earlier.indexes.clear();
        }
        earlier.indexes.iter_mut().for_each(|index| index.charge_to(heap));
        *self = Relation { dynamic: self.dynamic, incremental: self.incremental, was_read: false, ..earlier };
    }

    pub(super) fn add(&mut self, record: &Rc<Record>, last: bool) {
        self.alive += 1;
        self.alive_bytes += record.bytes();
        self.all.add(record, last);
        for index in &mut self.indexes {
            index.add(record, last);
        }
    }

    pub(super) fn note_erased(&mut self, record: &Record) {
        let bytes = record.bytes();
        self.alive -= 1;
        self.alive_bytes -= bytes;
        self.erased += 1;
        self.erased_bytes += bytes;
        if self.erased > 4 * self.alive + SHORT || self.erased_bytes > self.alive_bytes / 2 + ERASED_BYTES {
            self.all = self.all.compacted();
            self.indexes.clear();
            (self.erased, self.erased_bytes) = (0, 0);
        }
    }

    #[inline]
    pub(super) fn candidates(&mut self, heap: &Heap, arguments: &[Cell], generation: u64) -> Cursor {
        if self.alive <= SHORT {
            return self.all.cursor(generation);
        }
        let memory = Memory::of(heap);
        let ground = memory.ground_places(arguments);
        // All the ground arguments, then those of them that the records have ground too, then each root.
        let mut whole = ground;
        let mut roots = 0..arguments.len();
        let mut covered: u32 = 0;
        let mut best: Option<(usize, u64)> = None;
        let mut fewest = self.alive;
        loop {
            let places = std::mem::take(&mut whole);
            let selector = if places != 0 {
                Selector::Whole(places)
            } else if let Some(place) = roots.find(|place| covered.unbounded_shr(*place as u32) & 1 == 0) {
                Selector::Root(place)
            } else {
                break;
            };
            let Some(key) = memory.key(selector, arguments) else { continue };
            let Some(position) = self.index(heap, selector) else { continue };
            let index = &mut self.indexes[position];
            if !index.is_blunt() {
                covered |= places;
            } else if places & index.open_places != 0 {
                whole = places & !index.open_places;
            }
            if !index.is_usable() {
                continue;
            }
            let bucket = index.bucket(key);
            let length = bucket.len();
            if length <= SHORT {
                return bucket.cursor(generation);
            }
            if length < fewest {
                (best, fewest) = (Some((position, key)), length);
            }
        }
        best.map_or(&mut self.all, |(position, key)| self.indexes[position].bucket(key)).cursor(generation)
    }

    fn index(&mut self, heap: &Heap, selector: Selector) -> Option<usize> {
        self.indexes.iter().position(|index| index.selector == selector).or_else(|| {
            let is_alike = |index: &&Index| discriminant(&index.selector) == discriminant(&selector);
            (self.indexes.iter().filter(is_alike).count() < MAX_INDEXES).then(|| {
                let mut index = Index::new(heap, selector);
                heap.note_work(8 * self.alive);
                self.all.for_each_alive(|record| index.add(record, true));
                self.indexes.push(index);
                self.indexes.len() - 1
            })
        })
    }
}
