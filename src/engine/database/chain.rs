//! Sequences of records that can change while they are being searched.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::Record;
use super::index::may_match;
use crate::engine::{Cell, Heap};

/// Records are only ever added to a shared list. To drop erased ones a chain takes a new list,
/// and searches under way keep the old one.
#[derive(Clone, Default)]
pub(super) enum Chain {
    #[default]
    Empty,
    One(Rc<Record>),
    Many(Rc<RefCell<List>>),
}

#[derive(Default)]
pub(super) struct List {
    records: VecDeque<Rc<Record>>,
    /// Positions count from the first record ever added, so that adding in front moves none.
    first_position: isize,
    /// Erased records that searches have stepped over.
    skipped: usize,
}

impl Chain {
    fn of(records: VecDeque<Rc<Record>>) -> Chain {
        Chain::Many(Rc::new(RefCell::new(List { records, ..List::default() })))
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Chain::Empty => 0,
            Chain::One(_) => 1,
            Chain::Many(list) => list.borrow().records.len(),
        }
    }

    pub(super) fn add(&mut self, record: &Rc<Record>, last: bool) {
        match self {
            Chain::One(other) if other.is_alive() => {
                let pair =
                    if last { [other.clone(), record.clone()] } else { [record.clone(), other.clone()] };
                *self = Chain::of(pair.into());
            }
            Chain::Empty | Chain::One(_) => *self = Chain::One(record.clone()),
            Chain::Many(list) if last => list.borrow_mut().records.push_back(record.clone()),
            Chain::Many(list) => {
                let mut list = list.borrow_mut();
                list.records.push_front(record.clone());
                list.first_position -= 1;
            }
        }
    }

    pub(super) fn for_each_alive(&self, mut visit: impl FnMut(&Rc<Record>)) {
        match self {
            Chain::One(record) if record.is_alive() => visit(record),
            Chain::Many(list) => {
                list.borrow().records.iter().filter(|record| record.is_alive()).for_each(visit)
            }
            _ => {}
        }
    }

    /// A chain of the same live records that shares no list with this one.
    pub(super) fn compacted(&self) -> Chain {
        let mut copy = Chain::Empty;
        self.for_each_alive(|record| copy.add(record, true));
        copy
    }

    #[inline]
    pub(super) fn cursor(&mut self, generation: u64) -> Cursor {
        self.tidy();
        let mut cursor = Cursor { list: None, position: 0, generation, found: None };
        match self {
            Chain::One(record) if record.is_alive() => cursor.found = Some(record.clone()),
            Chain::Many(list) => {
                (cursor.position, cursor.list) = (list.borrow().first_position, Some(list.clone()))
            }
            _ => {}
        }
        cursor
    }

    /// Keeps a relation used as a queue or a stack from being searched through its erased records.
    fn tidy(&mut self) {
        let Chain::Many(shared) = self else { return };
        let mut list = shared.borrow_mut();
        while Rc::strong_count(shared) == 1
            && list.records.pop_front_if(|record| !record.is_alive()).is_some()
        {}
        if list.skipped > list.records.len() {
            drop(list);
            *self = self.compacted();
        }
    }
}

/// A search through a relation. It looks one record ahead, so that the last leaves no choice point.
pub struct Cursor {
    list: Option<Rc<RefCell<List>>>,
    position: isize,
    generation: u64,
    found: Option<Rc<Record>>,
}

impl Cursor {
    pub fn is_finished(&self) -> bool {
        self.found.is_none()
    }

    /// The next candidate. Pass the same arguments each time, before unifying any of them.
    #[inline]
    pub fn advance(&mut self, heap: &Heap, arguments: &[Cell]) -> Option<Rc<Record>> {
        let record = self.found.take()?;
        self.seek(heap, arguments);
        Some(record)
    }

    #[inline]
    pub(super) fn seek(&mut self, heap: &Heap, arguments: &[Cell]) {
        let Some(shared) = &self.list else { return };
        let list = &mut *shared.borrow_mut();
        let start = self.position;
        while let Some(record) = list.records.get((self.position - list.first_position).cast_unsigned()) {
            self.position += 1;
            // Only the others are in order of birth: an erased one may be a row of another revision.
            if record.died.get() <= self.generation {
                list.skipped += 1;
            } else if record.born > self.generation {
                break;
            } else if may_match(record, heap, arguments) {
                self.found = Some(record.clone());
                break;
            }
        }
        heap.note_work(self.position.abs_diff(start));
    }
}
