//! When the solver forgets variables that have values: see `Solver::forget_solved`.
//!
//! Only those made since the newest choice point go. Whatever counts variables from a mark has made one there.

use crate::constraints::Variable;
use crate::engine::Machine;
use crate::engine::memory::heap::Undo;

/// Fewer are not worth the search.
const LEAST_KNOWN: usize = 8;

/// So many variables are made between two searches, and more after a long one.
const INTERVAL: usize = 256;

/// A search may fall due under choice points that are soon cut. It is made again below so many of them.
const RETRIES: u8 = 4;

#[derive(Default)]
pub(super) struct Forgetting {
    variables_until_due: usize,
    /// How many choice points there were at the last search.
    level: usize,
    retries: u8,
}

impl Forgetting {
    pub fn note_variable(&mut self) {
        self.variables_until_due = self.variables_until_due.saturating_sub(1);
    }
}

impl Machine {
    /// A cut of choice points that are older than the last change to the solver.
    #[inline(never)]
    pub fn cut_after_constraints(&mut self, level: usize) {
        self.fd.note_commitment();
        self.drop_choices(level);
        forget_if_due(self);
    }
}

#[inline]
pub(super) fn forget_if_due(machine: &mut Machine) {
    let Forgetting { variables_until_due, level, retries } = machine.fd.forgetting;
    if variables_until_due == 0 {
        forget(machine, RETRIES);
    } else if retries > 0 && machine.choice_count() < level {
        forget(machine, retries - 1);
    }
}

fn forget(machine: &mut Machine, retries: u8) {
    let Machine { heap, fd, stacks, .. } = machine;
    // An error may come between a variable's value and its binding.
    let is_solved = |&index: &usize| {
        let variable = Variable(index as u32);
        fd.solver.is_known(variable) && fd.cell_of(variable).is_none_or(|cell| !heap.deref(cell).is_var())
    };
    let known = (0..fd.solver.variable_count()).rev().take_while(is_solved).count();
    if known < LEAST_KNOWN {
        return;
    }
    let trail_top = stacks.choices.last().map_or(0, |choice| choice.trail_top as usize);
    let floor = heap.undos_since(trail_top).iter().find_map(|undo| match undo {
        Undo::Solver(snapshot) => Some(snapshot.mark),
        _ => None,
    });
    let steps = floor.map_or(0, |floor| fd.solver.forget_solved(known, floor));
    fd.cells.truncate(fd.solver.variable_count());
    fd.committed = fd.committed.min(fd.cells.len() as u32);
    let work = steps + known + heap.trail_top() - trail_top;
    fd.forgetting =
        Forgetting { variables_until_due: INTERVAL + work / 8, level: stacks.choices.len(), retries };
    heap.note_work(work);
}
