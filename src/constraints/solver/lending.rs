//! What a second solver needs of this one: its constraints as they once were, and a part of its memory.

use std::cell::Cell;
use std::rc::Rc;

use super::{Mark, Solver, Variable};
use crate::constraints::propagators::Shape;

/// Bytes that count as the solver's until this is dropped.
pub(in crate::constraints) struct Loan {
    total: Rc<Cell<usize>>,
    bytes: usize,
}

impl Loan {
    pub fn set(&mut self, bytes: usize) {
        self.total.set(self.total.get() - self.bytes + bytes);
        self.bytes = bytes;
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.set(0);
    }
}

impl Solver {
    pub(in crate::constraints) fn lend(&self) -> Loan {
        Loan { total: self.lent.clone(), bytes: 0 }
    }

    /// Of all the propagators that mention the variable, retired ones too.
    pub(in crate::constraints) fn shapes_on(&self, variable: Variable) -> impl Iterator<Item = Shape<'_>> {
        let watchers = self.links[variable.index()].watchers.iter();
        watchers.map(|&(id, _)| self.propagators[id as usize].propagator.shape())
    }

    /// A copy to read from. It shares the propagators, so they must not run in it.
    pub(in crate::constraints) fn as_at(&self, mark: Mark) -> Solver {
        let mut copy = Solver { lent: Rc::default(), ..self.clone() };
        copy.undo_to(mark);
        copy
    }
}
