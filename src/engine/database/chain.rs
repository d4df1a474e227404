//! Sequences of records that can change while they are being searched.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::Record;
use super::clash::may_match;
use super::index::Index;
use crate::engine::{Cell, Heap};

/// Records are only ever added to a shared list. To drop erased ones a chain takes a new list,
/// and searches under way keep the old one.
#[derive(Default)]
pub(super) enum Chain {
    #[default]
    Empty,
    One(Rc<Record>),
    Many(Rc<RefCell<List>>),
}

#[derive(Default)]
pub(super) struct List {
    pub(super) records: VecDeque<Rc<Record>>,
    /// Positions count from the first record ever added, so that adding in front moves none.
    pub(super) first_position: isize,
    /// Erased records that searches have stepped over.
    pub(super) skipped: usize,
    gap: Gap,
    /// Live records that searches have stepped over, since it was last thought of indexing them.
    pub(super) missed: usize,
    pub(super) indexes: Vec<Index>,
}

/// A run of erased records, which the searches of this generation and later ones cross in one step.
/// A queue or a counter leaves such a run where every search begins.
#[derive(Default)]
struct Gap {
    start: isize,
    end: isize,
    generation: u64,
}

impl Chain {
    pub(super) fn len(&self) -> usize {
        match self {
            Chain::Empty => 0,
            Chain::One(_) => 1,
            Chain::Many(list) => list.borrow().records.len(),
        }
    }

    /// Returns how many entries that has made in indexes.
    pub(super) fn add(&mut self, record: &Rc<Record>, last: bool) -> usize {
        match self {
            Chain::One(other) if other.is_alive() => {
                let mut list = List::default();
                list.records.push_back(other.clone());
                list.add(record, last);
                *self = Chain::Many(Rc::new(RefCell::new(list)));
            }
            Chain::Empty | Chain::One(_) => *self = Chain::One(record.clone()),
            Chain::Many(list) => {
                if !last && Rc::strong_count(list) == 1 {
                    list.borrow_mut().trim_front();
                }
                return list.borrow_mut().add(record, last);
            }
        }
        0
    }

    /// Leaves out the erased records, and gives up the indexes.
    pub(super) fn compact(&mut self) -> Vec<Index> {
        match std::mem::take(self) {
            Chain::One(record) if record.is_alive() => *self = Chain::One(record),
            Chain::Many(list) => {
                let mut list = list.borrow_mut();
                for record in list.alive() {
                    self.add(record, true);
                }
                return std::mem::take(&mut list.indexes);
            }
            _ => {}
        }
        Vec::new()
    }

    /// Drops the erased records, once stepping over them has cost as much as that does.
    #[inline]
    pub(super) fn tidy(&mut self) {
        if matches!(self, Chain::Many(list) if list.borrow().is_littered()) {
            self.sweep();
        }
    }

    #[cold]
    fn sweep(&mut self) {
        let indexes = self.compact();
        if let Chain::Many(list) = self {
            list.borrow_mut().indexes = indexes;
        }
    }
}

impl List {
    fn add(&mut self, record: &Rc<Record>, last: bool) -> usize {
        if last {
            self.records.push_back(record.clone());
        } else {
            self.records.push_front(record.clone());
            self.first_position -= 1;
        }
        self.indexes.iter_mut().map(|index| index.add(record, last)).sum()
    }

    /// Keeps a stack from burying what was popped. No search may have the list.
    fn trim_front(&mut self) {
        while self.records.pop_front_if(|record| !record.is_alive()).is_some() {
            self.first_position += 1;
        }
        self.gap.start = self.gap.start.max(self.first_position);
    }

    fn is_littered(&self) -> bool {
        self.skipped > self.records.len()
    }

    pub(super) fn alive(&self) -> impl Iterator<Item = &Rc<Record>> {
        self.records.iter().filter(|record| record.is_alive())
    }

    #[inline(always)]
    pub(super) fn at(&self, position: isize) -> Option<&Rc<Record>> {
        self.records.get((position - self.first_position).cast_unsigned())
    }

    /// The next record that a search of this generation sees and that may match. Leaves `position` after it.
    #[inline(always)]
    pub(super) fn seek(
        &mut self,
        position: &mut isize,
        generation: u64,
        heap: &Heap,
        arguments: &[Cell],
    ) -> Option<Rc<Record>> {
        let mut missed = 0;
        let found = loop {
            let Some(record) = self.at(*position) else { break None };
            // Only the others are in order of birth: an erased one may be a row of another revision.
            if record.died.get() <= generation {
                *position = self.cross_erased(*position, generation, heap);
                continue;
            }
            *position += 1;
            if record.born > generation {
                break None;
            } else if may_match(record, heap, arguments) {
                break Some(record.clone());
            }
            missed += 1;
        };
        self.missed = self.missed.saturating_add(missed);
        heap.note_work(missed);
        found
    }

    /// The end of the run of erased records that begins at `start`.
    #[inline(never)]
    fn cross_erased(&mut self, start: isize, generation: u64, heap: &Heap) -> isize {
        let (mut end, mut steps) = (start, 0);
        let knows_gap = self.gap.generation <= generation;
        while self.at(end).is_some_and(|record| record.died.get() <= generation) {
            let is_in_gap = knows_gap && (self.gap.start..self.gap.end).contains(&end);
            end = if is_in_gap { self.gap.end } else { end + 1 };
            steps += 1;
        }
        if end - start > self.gap.end - self.gap.start {
            self.gap = Gap { start, end, generation };
        }
        self.skipped = self.skipped.saturating_add(steps);
        heap.note_work(steps);
        end
    }
}
