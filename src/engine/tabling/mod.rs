//! Tabling by SLG resolution with local scheduling, under the well-founded semantics.
//!
//! A new call runs its clauses once, and only then returns its answers. A call that meets an open table
//! is suspended: the rest of its clause is kept as a consumer, and resumed with each answer. Tables that
//! depend on one another are completed together by the oldest of them. A `tnot` that is still waiting
//! then is delayed, which makes the answers after it conditional until the whole group is settled.
//!
//! Calls, answers and consumers are all kept as rows (`encoding`). `library/tabling.pl` is the driver.

mod calls;
mod consumer;
mod delays;
mod directory;
mod encoding;
mod evaluation;
mod index;
mod pool;
mod rows;
mod schedule;
mod sets;
mod table;
mod well_founded;

use std::rc::Rc;

use kernel::program::Predicate;
use kernel::term::Atom;
use rustc_hash::FxHashMap;

pub(super) use delays::is_undefined;

use super::{Cell, Heap, Machine, Native, Raise};
use directory::Directory;
use encoding::{Encoder, has_large_part};
use pool::Pool;
use schedule::Schedule;
use sets::Set;

pub const TABLES: [&[Native]; 3] = [calls::NATIVES, evaluation::NATIVES, sets::NATIVES];

pub struct State {
    /// The tabled predicates that have been called, by the module and the functor of the goal.
    predicates: FxHashMap<(Atom, Cell), Rc<Predicate>>,
    directory: Directory,
    schedule: Schedule,
    pool: Pool,
    encoder: Encoder,
    sets: FxHashMap<i64, Set>,
    last_set: i64,
}

impl State {
    pub(super) fn new(heap: &Heap) -> State {
        State {
            predicates: FxHashMap::default(),
            directory: Directory::default(),
            schedule: Schedule::default(),
            pool: Pool::new(heap, true),
            encoder: Encoder::default(),
            sets: FxHashMap::default(),
            last_set: 0,
        }
    }

    /// The frames up to this one lie outside the tabled clause that is running.
    pub(super) fn base_frame(&self) -> u32 {
        self.schedule.calls.last().map_or(0, |call| call.run.base_frame)
    }

    pub(super) fn is_filling(&self) -> bool {
        !self.schedule.calls.is_empty()
    }

    /// For a goal that could see what the tables filled so far share.
    pub(super) fn give_copies(&mut self) {
        self.pool.gives_copies = true;
    }

    /// No row may be held outside the tables and the schedule.
    #[inline]
    fn sweep_if_due(&mut self, heap: &mut Heap) {
        if self.pool.is_due_for_sweep() {
            self.sweep(heap);
        }
    }

    #[cold]
    fn sweep(&mut self, heap: &mut Heap) {
        self.pool.sweep(heap, |visit| {
            self.directory.visit_rows(visit);
            self.schedule.consumers().for_each(|consumer| visit(consumer.row()));
        });
    }
}

/// Leaves the row of a dereferenced term's arguments in the encoder.
#[inline]
fn encode(machine: &mut Machine, term: Cell) -> Result<(), Raise> {
    machine.tables.encoder.encode(&mut machine.heap, &mut machine.tables.pool, term)
}

/// Packs the term that has just been encoded. Its variables are known, so it need not be searched for them.
#[inline]
fn pack_encoded(machine: &mut Machine, term: Cell, first_variable: usize) -> Cell {
    let may_be_constrained = machine.fd.cells.len() > first_variable
        || machine.tables.encoder.variables.iter().any(|variable| variable.is_attributed());
    if may_be_constrained { machine.pack_solution(term, first_variable) } else { term }
}

/// Whether the row that has just been encoded will not do for giving its term out again.
#[inline]
fn must_not_share(machine: &mut Machine) -> bool {
    let state = &machine.tables;
    has_large_part(&state.pool, &state.encoder.row) && machine.builtins.sharing.would_show(&machine.theory)
}

impl Machine {
    /// Forgets the open tables of the calls that an exception leaves, as it cuts back to `level`.
    pub(super) fn abandon_tables(&mut self, level: usize) {
        for table in self.tables.schedule.abandon(level) {
            self.tables.directory.forget(table.id);
        }
    }
}
