//! What a second solver needs of this one: its constraints as they once were, and a part of its memory.

use std::cell::Cell;
use std::rc::Rc;

use super::{Mark, Solver};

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

    /// A copy to read from. It shares the propagators, so they must not run in it.
    pub(in crate::constraints) fn as_at(&self, mark: Mark) -> Solver {
        let mut copy = Solver { lent: Rc::default(), ..self.clone() };
        copy.undo_to(mark);
        copy
    }
}
