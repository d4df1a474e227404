//! Prolog's builtins.

use super::{Machine, Native, Raise};
use crate::program::Theory;
use crate::term::{Atom, Number};

pub const TABLES: &[&[Native]] = &[];

/// Streams, flags, operators and the random generator.
pub struct State {}

impl State {
    pub fn new(_theory: &Theory) -> State {
        State {}
    }

    pub fn bytes(&self) -> usize {
        0
    }
}

/// The number functions that are not pure, such as `random/1` and `cputime`. `None` for other names.
pub fn impure_function(
    _machine: &mut Machine,
    _name: Atom,
    _arguments: &[Number],
) -> Option<Result<Number, Raise>> {
    None
}
