//! Tabling by SLG resolution with local scheduling, under the well-founded semantics.
//!
//! A new call runs its clauses once, and only then returns its answers. A call that meets an open table
//! is suspended: the rest of its clause is kept as a consumer, and resumed with each answer. Tables that
//! depend on one another are completed together by the oldest of them. A `tnot` that is still waiting
//! then is delayed, which makes the answers after it conditional until the whole group is settled.
//!
//! `library/tabling.pl` is the driver.

mod calls;
mod consumer;
mod delays;
mod evaluation;
mod schedule;
mod sets;
mod table;
mod well_founded;

use std::rc::Rc;

use kernel::program::PredicateKey;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use delays::is_undefined;

use super::{Charge, Machine, Native};
use schedule::Schedule;
use table::{Table, Variant};

pub const TABLES: [&[Native]; 3] = [calls::NATIVES, evaluation::NATIVES, sets::NATIVES];

#[derive(Default)]
pub struct State {
    ids: FxHashMap<(PredicateKey, Variant), i64>,
    tables: FxHashMap<i64, Rc<Table>>,
    schedule: Schedule,
    /// The sets of `distinct/2`.
    sets: FxHashMap<i64, (FxHashSet<Variant>, Charge)>,
    last_id: i64,
}

impl State {
    /// The frames up to this one lie outside the tabled clause that is running.
    pub(super) fn base_frame(&self) -> u32 {
        self.schedule.calls.last().map_or(0, |call| call.run.base_frame)
    }

    fn new_id(&mut self) -> i64 {
        self.last_id += 1;
        self.last_id
    }

    fn forget(&mut self, table: &Table) {
        self.ids.remove(&table.call);
        self.tables.remove(&table.id);
    }
}

impl Machine {
    /// Forgets the open tables of the calls that an exception leaves, as it cuts back to `level`.
    pub(super) fn abandon_tables(&mut self, level: usize) {
        for table in self.tables.schedule.abandon(level) {
            self.tables.forget(&table);
        }
    }
}
