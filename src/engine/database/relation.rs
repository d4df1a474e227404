//! The records of one predicate, indexed on demand by whatever its goals bind.

use std::cell::Cell as Shared;
use std::rc::Rc;

use super::chain::Chain;
use super::cursor::Cursor;
use super::index::{Descent, Ledger, SHORT};
use super::{Record, RelationId};
use crate::engine::{Cell, Heap};

/// Erased records may hold this much, besides half of what the live ones do.
const ERASED_BYTES: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Relation {
    /// Its place in the database that has it. Its records share this, so that it can move to another.
    pub(super) id: Rc<Shared<RelationId>>,
    all: Chain,
    ledger: Ledger,
    /// How many records have ever been added.
    added: i64,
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
        earlier.ledger.charge_to(heap);
        *self = Relation { dynamic: self.dynamic, incremental: self.incremental, was_read: false, ..earlier };
    }

    /// The rank of a record that is to be added last, or first.
    pub(super) fn next_rank(&mut self, last: bool) -> i64 {
        self.added += 1;
        if last { self.added } else { -self.added }
    }

    pub(super) fn add(&mut self, record: &Rc<Record>, last: bool) {
        self.alive += 1;
        self.alive_bytes += record.bytes();
        self.ledger.add_entries(self.all.add(record, last));
    }

    pub(super) fn note_erased(&mut self, record: &Record) {
        let bytes = record.bytes();
        self.alive -= 1;
        self.alive_bytes -= bytes;
        self.erased += 1;
        self.erased_bytes += bytes;
        if self.erased > 4 * self.alive + SHORT || self.erased_bytes > self.alive_bytes / 2 + ERASED_BYTES {
            self.renew();
        }
    }

    /// Drops the erased records, and the indexes.
    #[cold]
    fn renew(&mut self) {
        self.all.compact();
        (self.ledger, self.erased, self.erased_bytes) = Default::default();
    }

    #[inline(always)]
    pub(super) fn search(&mut self, heap: &Heap, arguments: &[Cell], generation: u64) -> Cursor {
        if self.ledger.is_outdated {
            self.renew();
        }
        let (mut cursor, records) = (Cursor::new(generation), self.alive + self.erased);
        Descent { heap, arguments, ledger: &mut self.ledger, records }.gather(&mut self.all, 0, &mut cursor);
        cursor
    }

    /// The live record that so many come before.
    pub(super) fn nth(&mut self, heap: &Heap, place: usize) -> Option<Rc<Record>> {
        self.prepare_to_count(heap, place);
        match &self.all {
            Chain::One(record) if place == 0 && record.is_alive() => Some(record.clone()),
            Chain::Many(list) => match list.borrow() {
                list if list.records.len() == self.alive => list.records.get(place).cloned(),
                list => list.alive().nth(place).cloned(),
            },
            _ => None,
        }
    }

    /// How many live records come before this one.
    pub(super) fn place_of(&mut self, heap: &Heap, record: &Record) -> usize {
        let Chain::Many(list) = &self.all else { return 0 };
        let list = list.borrow();
        let before = list.records.partition_point(|other| other.rank < record.rank);
        if list.records.len() == self.alive {
            return before;
        }
        let place = list.records.range(..before).filter(|other| other.is_alive()).count();
        drop(list);
        self.prepare_to_count(heap, place);
        place
    }

    /// Among erased records a place has to be counted out. That goes on only until it has cost as much as dropping them.
    fn prepare_to_count(&mut self, heap: &Heap, place: usize) {
        if let Chain::Many(list) = &self.all
            && let list = &mut *list.borrow_mut()
            && list.records.len() > self.alive
        {
            let steps = place.min(self.alive) + list.records.len() - self.alive;
            list.skipped = list.skipped.saturating_add(steps);
            heap.note_work(steps);
        }
        self.all.tidy();
    }
}
