//! Which consumer to resume next, and when a group of open tables is complete.
//!
//! The groups are the strongly connected components of the calls, found as in Tarjan's algorithm: a
//! call leads a group unless it has come to depend on an older open table.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::consumer::Consumer;
use super::delays::Derivation;
use super::table::{Sources, Status, Table};
use super::well_founded::Residual;
use crate::engine::database::RelationId;

#[derive(Default)]
pub(super) struct Schedule {
    /// Oldest first. Positions are places in this list.
    pub open: Vec<Open>,
    /// The new calls under way, outermost first.
    pub calls: Vec<Call>,
}

pub(super) struct Open {
    pub table: Rc<Table>,
    /// The consumers that have had all its answers so far.
    waiting: Vec<Consumer>,
    /// Of its conditional answers.
    pub derivations: Vec<Derivation>,
}

pub(super) struct Call {
    pub position: usize,
    /// The oldest open table that this call has been found to depend on.
    oldest_needed: usize,
    /// The height of the choice stack when it began.
    pub level: usize,
    /// The consumers that have answers to read. First in, first out: `min` then converges quickly.
    ready: VecDeque<Consumer>,
    /// The suspended calls of `tnot`.
    negations: VecDeque<Consumer>,
    pub run: Run,
    /// Set once no more answers can come, if some are conditional.
    pub residual: Option<Box<Residual>>,
    pub sources: FxHashSet<RelationId>,
    generation: u64,
}

/// One stretch of a call's work: the clauses of its table, or one resumed consumer.
pub(super) struct Run {
    /// The table that its solutions are answers of.
    pub owner: Rc<Table>,
    /// The frames up to this one, and the choice points below this height, are the driver's.
    pub base_frame: u32,
    pub level: usize,
    /// The solver's variables from this one on were made by the run.
    pub first_variable: usize,
    /// The consumer, until it has read all that there is. A cut leaves it here, to be dropped.
    pub resumed: Option<Consumer>,
    /// The table that the consumer waited for, until it is known to have made no late cut.
    pub suspect: Option<Rc<Table>>,
    pub has_answered: bool,
}

impl Run {
    pub fn new(owner: Rc<Table>, base_frame: u32, level: usize, first_variable: usize) -> Run {
        Run { owner, base_frame, level, first_variable, resumed: None, suspect: None, has_answered: false }
    }
}

impl Call {
    pub fn is_leader(&self) -> bool {
        self.oldest_needed == self.position
    }

    /// A negation is resumed, as a delay, only when nothing else can move.
    pub fn next_consumer(&mut self) -> Option<Consumer> {
        loop {
            let consumer = self.ready.pop_front().or_else(|| self.negations.pop_back())?;
            if consumer.can_matter() {
                return Some(consumer);
            }
        }
    }
}

/// In time proportional to the shorter, since a long queue may be handed up a long chain of calls.
fn append(queue: &mut VecDeque<Consumer>, mut later: VecDeque<Consumer>) {
    if later.len() > queue.len() {
        while let Some(consumer) = queue.pop_back() {
            later.push_front(consumer);
        }
        *queue = later;
    } else {
        queue.append(&mut later);
    }
}

impl Schedule {
    pub fn begin(&mut self, run: Run, generation: u64) {
        let (position, level) = (self.open.len(), run.level);
        run.owner.status.set(Status::Open(position));
        self.open.push(Open { table: run.owner.clone(), waiting: Vec::new(), derivations: Vec::new() });
        self.calls.push(Call {
            position,
            oldest_needed: position,
            level,
            ready: VecDeque::new(),
            negations: VecDeque::new(),
            run,
            residual: None,
            sources: FxHashSet::default(),
            generation,
        });
    }

    pub fn consumers(&self) -> impl Iterator<Item = &Consumer> {
        let of_calls = self
            .calls
            .iter()
            .flat_map(|call| call.ready.iter().chain(&call.negations).chain(&call.run.resumed));
        self.open.iter().flat_map(|open| &open.waiting).chain(of_calls)
    }

    /// Files a consumer of an open table, new or just resumed.
    pub fn wait(&mut self, consumer: Consumer) {
        let (Some(call), Some(position)) = (self.calls.last_mut(), consumer.table.position()) else { return };
        call.oldest_needed = call.oldest_needed.min(position);
        if consumer.is_negation {
            call.negations.push_back(consumer);
        } else if consumer.has_answers_to_read() {
            call.ready.push_back(consumer);
        } else if !consumer.table.is_answered() {
            self.open[position].waiting.push(consumer);
        }
    }

    /// The table has a new answer.
    pub fn wake(&mut self, table: &Table) {
        if let (Some(call), Some(position)) = (self.calls.last_mut(), table.position()) {
            let waiting = &mut self.open[position].waiting;
            if !waiting.is_empty() {
                call.ready.extend(waiting.drain(..));
            }
            if table.is_answered() {
                waiting.shrink_to_fit();
            }
        }
    }

    /// Ends the innermost call. A leader completes its group; any other leaves its work to its caller.
    pub fn end_call(&mut self) {
        let Some(call) = self.calls.pop() else { return };
        if call.is_leader() {
            let relations = call.sources.iter().copied().collect();
            let sources = (!call.sources.is_empty())
                .then(|| Rc::new(Sources { relations, generation: call.generation }));
            for Open { table, .. } in self.open.drain(call.position..) {
                table.complete();
                if let Some(sources) = sources.clone().filter(|_| table.is_incremental()) {
                    table.sources.get_or_init(|| sources);
                }
            }
        }
        let Some(caller) = self.calls.last_mut() else { return };
        caller.oldest_needed = caller.oldest_needed.min(call.oldest_needed);
        append(&mut caller.ready, call.ready);
        append(&mut caller.negations, call.negations);
        caller.sources.extend(call.sources);
    }

    /// Gives up the calls that began at `level` or above, and returns the tables that they leave open.
    pub fn abandon(&mut self, level: usize) -> Vec<Rc<Table>> {
        let mut first = self.open.len();
        while let Some(call) = self.calls.pop_if(|call| call.level >= level) {
            first = call.position;
            if let Some(caller) = self.calls.last_mut() {
                caller.oldest_needed = caller.oldest_needed.min(call.oldest_needed);
                caller.sources.extend(call.sources);
            }
        }
        let dropped: Vec<_> = self.open.drain(first..).map(|open| open.table).collect();
        dropped.iter().for_each(|table| table.status.set(Status::Unfilled));
        dropped
    }
}
