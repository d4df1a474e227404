//! Joins the constraint solver to the machine.

use super::{Cell, Exporter, Machine, Native};
use crate::term::Term;

/// Includes `'$fd_bound'(Id, Value)`, which the machine calls once a constrained variable is bound.
pub const NATIVES: &[Native] = &[];

#[derive(Clone, Copy)]
pub struct Mark;

#[derive(Default)]
pub struct State {
    /// The heap variable of each solver variable, or `[]`. The collector keeps these up to date.
    pub cells: Vec<Cell>,
}

impl State {
    pub fn undo_to(&mut self, _mark: Mark) {}

    pub fn bytes(&self) -> usize {
        0
    }

    /// Labeling's choices and failures.
    pub fn search_counts(&self) -> (u64, u64) {
        (0, 0)
    }
}

/// The constraints still pending on the exporter's variables.
pub fn residue(_machine: &mut Machine, _exporter: &mut Exporter) -> Vec<Term> {
    Vec::new()
}
