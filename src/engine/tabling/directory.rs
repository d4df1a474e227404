//! All the tables, by number and by call.

use std::rc::{Rc, Weak};

use kernel::program::PredicateKey;

use super::index::{Index, hash_cells};
use super::rows::are_equal;
use super::table::Table;
use crate::engine::Cell;

#[derive(Default)]
pub(super) struct Directory {
    tables: Vec<Option<Rc<Table>>>,
    free: Vec<usize>,
    index: Index,
    /// Those that were still being read when they were forgotten.
    forgotten: Vec<Weak<Table>>,
}

fn hash_call(key: PredicateKey, call: &[Cell]) -> u32 {
    hash_cells(key.name.index().into(), call)
}

impl Directory {
    pub fn get(&self, id: usize) -> Option<&Rc<Table>> {
        self.tables.get(id)?.as_ref()
    }

    pub fn find(&self, key: PredicateKey, call: &[Cell]) -> Option<&Rc<Table>> {
        let is_wanted = |table: &Rc<Table>| table.predicate.key == key && are_equal(&table.call, call);
        self.get(self.index.find(hash_call(key, call), |id| self.get(id).is_some_and(is_wanted))?)
    }

    /// The number that the next table must have.
    pub fn next_id(&self) -> usize {
        self.free.last().copied().unwrap_or(self.tables.len())
    }

    pub fn add(&mut self, table: Rc<Table>) {
        self.index.insert(hash_call(table.predicate.key, &table.call), table.id, ());
        match self.free.pop() {
            Some(id) => self.tables[id] = Some(table),
            None => self.tables.push(Some(table)),
        }
    }

    pub fn forget(&mut self, id: usize) {
        let Some(table) = self.tables[id].take() else { return };
        self.index.remove(hash_call(table.predicate.key, &table.call), id);
        self.free.push(id);
        self.keep_in_sight(&table);
    }

    /// Forgets all but the open tables.
    pub fn forget_closed(&mut self) {
        for id in 0..self.tables.len() {
            if let Some(table) = self.tables[id].take_if(|table| table.position().is_none()) {
                self.keep_in_sight(&table);
            }
        }
        self.forgotten.retain(|table| table.strong_count() > 0);
        self.tables.truncate(self.tables.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        self.free = (0..self.tables.len()).rev().filter(|id| self.tables[*id].is_none()).collect();
        self.index.retain(&|id| self.tables.get(id).is_some_and(Option::is_some));
    }

    fn keep_in_sight(&mut self, table: &Rc<Table>) {
        if Rc::strong_count(table) == 1 {
            return;
        }
        if self.forgotten.len() == self.forgotten.capacity() {
            self.forgotten.retain(|table| table.strong_count() > 0);
            self.forgotten.reserve(self.forgotten.len());
        }
        self.forgotten.push(Rc::downgrade(table));
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty() && self.forgotten.is_empty()
    }

    /// Shows the rows of every table that may still be read.
    pub fn visit_rows(&self, visit: &mut dyn FnMut(&[Cell])) {
        let forgotten = self.forgotten.iter().filter_map(Weak::upgrade);
        for table in self.tables.iter().flatten().cloned().chain(forgotten) {
            visit(&table.call);
            table.answers.borrow().visit_rows(visit);
        }
    }
}
