//! The cleanup goals of `setup_call_cleanup/3` whose goals still have choice points.

use std::rc::Rc;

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
    due: Vec<(Reason, Cleanup)>,
}

enum Reason {
    Cut,
    /// `exception` or `external_exception`, and the packed ball.
    Ball(Atom, Rc<Stored>),
}

impl Cleanups {
    fn remove_from(&mut self, level: usize) -> Vec<Cleanup> {
        let kept = self.watched.partition_point(|cleanup| cleanup.level < level);
        let removed = self.watched.drain(kept..).rev().collect();
        self.watched_below = self.watched.last().map_or(0, |cleanup| cleanup.level + 1);
        removed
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
        let removed = self.cleanups.remove_from(level);
        self.cleanups.due.extend(removed.into_iter().map(|cleanup| (Reason::Cut, cleanup)));
        self.heap.record(Undo::DueCleanups);
        self.heap.interrupt();
    }

    /// Before a ball removes the choice points from `level` up.
    pub fn unwind_cleanups(&mut self, level: usize, ball: &Rc<Stored>) {
        // A goal has not exited while the frame of its `call_cleanup` is among the callers.
        let mut frames = self.stacks.callers().map(|(frame, _)| frame).peekable();
        for cleanup in self.cleanups.remove_from(level) {
            let own = self.stacks.choices.get(cleanup.level).map_or(0, |choice| choice.frame);
            while frames.next_if(|frame| *frame > own).is_some() {}
            let name =
                if frames.peek() == Some(&own) { atom!("exception") } else { atom!("external_exception") };
            self.cleanups.due.push((Reason::Ball(name, ball.clone()), cleanup));
        }
        self.cleanups.fall_back_on_copies();
    }

    /// The events that run the cleanups which are due.
    pub fn take_cleanup_events(&mut self) -> Vec<Cell> {
        let due = std::mem::take(&mut self.cleanups.due);
        let event = |(reason, cleanup): (Reason, Cleanup)| {
            let goal = cleanup.goal.unwrap_or_else(|| {
                let copy = self.heap.load(&cleanup.copy);
                self.unpack_lazily(copy)
            });
            let Reason::Ball(name, ball) = reason else {
                return self.heap.compound(atom!("cleanup"), &[goal]);
            };
            let ball = self.heap.load(&ball);
            let ball = self.unpack_lazily(ball);
            let reason = self.heap.compound(name, &[ball]);
            self.heap.compound(atom!("unwound"), &[goal, reason])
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
