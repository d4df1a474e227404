//! Tabling, by evaluating each call again until no table that it read has grown.
//!
//! A new call runs its clauses to exhaustion, and only then returns its answers. A call that meets an
//! unfinished table reads what is there, and is marked stale if more arrives later. Tables that depend
//! on one another are finished together by the oldest of them, which evaluates the stale ones until
//! none is left. No continuation is captured, so cut, negation and proofs work as they do elsewhere.
//! `library/tabling.pl` is the driver.

mod coroutines;
mod natives;
mod reading;
mod schedule;
mod table;

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use coroutines::constraints_on;
pub use natives::NATIVES;
use schedule::Schedule;
use table::{Table, Variant};

#[derive(Default)]
pub struct State {
    ids: FxHashMap<Variant, i64>,
    tables: FxHashMap<i64, Rc<Table>>,
    schedule: Schedule,
    /// The sets of `distinct/2`.
    sets: FxHashMap<i64, (FxHashSet<Variant>, table::Charge)>,
    last_id: i64,
    bytes: Rc<Cell<usize>>,
}

impl State {
    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    fn new_id(&mut self) -> i64 {
        self.last_id += 1;
        self.last_id
    }

    fn forget(&mut self, table: &Table) {
        self.ids.remove(&table.variant);
        self.tables.remove(&table.id);
    }
}
