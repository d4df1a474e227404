//! Reading a table's answers, and skipping those that an earlier evaluation has dealt with.
//!
//! Up to its first look at an unfinished table, a branch of the search runs the same way in every
//! evaluation. Such *outer* readings therefore come in the same order each time, and an answer that led
//! to no further reading can give nothing new. Linear recursion thus handles each answer once.

use std::cell::Cell;
use std::rc::Rc;

use super::table::Table;

pub(super) struct Reading {
    pub table: Rc<Table>,
    /// The position of the table whose clauses are reading, if `table` is unfinished.
    pub reader: Option<usize>,
    pub next: Cell<usize>,
    /// The first answer that led to a further reading.
    first_unsettled: Cell<usize>,
    exhausted: Cell<bool>,
}

impl Reading {
    pub fn new(table: Rc<Table>, reader: Option<usize>, next: usize) -> Rc<Reading> {
        let (first_unsettled, exhausted) = (Cell::new(usize::MAX), Cell::new(false));
        Rc::new(Reading { table, reader, next: Cell::new(next), first_unsettled, exhausted })
    }

    /// Every answer so far has been read: a later one makes the reader stale.
    pub fn exhaust(&self) {
        self.exhausted.set(true);
        let mut readers = self.table.readers.borrow_mut();
        let is_new = readers.last() != self.reader.as_ref();
        readers.extend(self.reader.filter(|_| is_new));
    }
}

/// The outer readings of a table's evaluations.
#[derive(Default)]
pub(super) struct Progress {
    /// For each: the id of the table read, and how many of its answers need not be read again.
    settled: Vec<(i64, usize)>,
    /// How many have been completed in this evaluation.
    completed: usize,
    /// The latest. If a cut ends it, the rest of the evaluation counts as lying within it.
    latest: Option<Rc<Reading>>,
}

impl Progress {
    pub fn read(&mut self, table: Rc<Table>, reader: usize) -> Rc<Reading> {
        self.record();
        if let Some(outer) = &self.latest {
            outer.first_unsettled.update(|first| first.min(outer.next.get().saturating_sub(1)));
            return Reading::new(table, Some(reader), 0);
        }
        let earlier = self.settled.get(self.completed).filter(|(id, _)| *id == table.id);
        self.latest.insert(Reading::new(table, Some(reader), earlier.map_or(0, |(_, count)| *count))).clone()
    }

    pub fn end_evaluation(&mut self) {
        self.record();
        self.settled.truncate(self.completed);
        (self.completed, self.latest) = (0, None);
    }

    fn record(&mut self) {
        let Some(reading) = self.latest.take_if(|reading| reading.exhausted.get()) else { return };
        let entry = (reading.table.id, reading.next.get().min(reading.first_unsettled.get()));
        match self.settled.get_mut(self.completed) {
            Some(earlier) => *earlier = entry,
            None => self.settled.push(entry),
        }
        self.completed += 1;
    }
}
