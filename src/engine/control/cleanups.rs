//! The cleanup goals of `setup_call_cleanup/3` whose goals still have choice points.

use kernel::atom;
use kernel::term::Atom;

use super::natives::expect_level;
use crate::engine::memory::heap::{Charge, Undo};
use crate::engine::{Cell, Machine, Outcome, Stored};

struct Cleanup {
    /// The level of its own choice point.
    level: usize,
    /// The goal itself, with all bindings since, until backtracking may have discarded it.
    goal: Option<Cell>,
    /// The goal as it was at first, which is what runs after an exception.
    copy: Stored,
    _charge: Charge,
}

#[derive(Default)]
pub struct Cleanups {
    watched: Vec<Cleanup>,
    /// A cut to a level below this removes a watched choice point.
    pub watched_below: usize,
    /// Each with the name of the event that runs it.
    due: Vec<(Atom, Cleanup)>,
}

impl Cleanups {
    fn remove_from(&mut self, level: usize) -> Vec<Cleanup> {
        let kept = self.watched.partition_point(|cleanup| cleanup.level < level);
        let removed = self.watched.drain(kept..).rev().collect();
        self.watched_below = self.watched.last().map_or(0, |cleanup| cleanup.level + 1);
        removed
    }

    fn make_due(&mut self, level: usize, event: Atom) {
        let removed = self.remove_from(level);
        self.due.extend(removed.into_iter().map(|cleanup| (event, cleanup)));
    }

    pub fn unwind(&mut self, level: usize) {
        self.make_due(level, atom!("unwound"));
        self.fall_back_on_copies();
    }

    pub fn fall_back_on_copies(&mut self) {
        self.due.iter_mut().for_each(|(_, cleanup)| cleanup.goal = None);
    }

    #[inline(always)]
    pub fn any_is_due(&self) -> bool {
        !self.due.is_empty()
    }

    pub fn roots(&mut self) -> impl Iterator<Item = &mut Cell> {
        let due = self.due.iter_mut().map(|(_, cleanup)| cleanup);
        self.watched.iter_mut().chain(due).filter_map(|cleanup| cleanup.goal.as_mut())
    }
}

impl Machine {
    #[cold]
    pub fn cut_cleanups(&mut self, level: usize) {
        self.cleanups.make_due(level, atom!("cleanup"));
        self.heap.record(Undo::DueCleanups);
        self.heap.interrupt();
    }

    /// The events that run the cleanups which are due.
    pub fn take_cleanup_events(&mut self) -> Vec<Cell> {
        let due = std::mem::take(&mut self.cleanups.due);
        let event = |(name, cleanup): (Atom, Cleanup)| {
            let goal = cleanup.goal.unwrap_or_else(|| {
                let copy = self.heap.load(&cleanup.copy);
                self.unpack_lazily(copy)
            });
            self.heap.compound(name, &[goal])
        };
        due.into_iter().map(event).collect()
    }
}

pub fn watch(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let level = machine.choice_count() - 1;
    machine.cleanups.remove_from(level);
    let packed = machine.pack(arguments[0]);
    let copy = machine.heap.store(packed);
    let charge = machine.heap.charge(copy.bytes());
    machine.cleanups.watched.push(Cleanup { level, goal: Some(arguments[0]), copy, _charge: charge });
    machine.cleanups.watched_below = level + 1;
    Ok(true)
}

pub fn unwatch(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let level = expect_level(machine, arguments[0])?;
    machine.cleanups.remove_from(level);
    Ok(true)
}
