//! Numbers for the places at which the variables can be split. Watches and activities are kept by these.
//!
//! A narrow variable has a number for each place. In a wide one, neighbouring places share a number.

use std::ops::RangeInclusive;

use super::literal::Literal;

#[derive(Default)]
pub struct Thresholds {
    /// For each variable, its first number, and by how many bits its places are shifted.
    variables: Vec<(u32, u32)>,
    count: usize,
}

impl Thresholds {
    /// Gives the next variable at most so many numbers.
    pub fn add_variable(&mut self, width: i32, most: usize) {
        let last = (width - 1).max(0) as usize;
        let shift = (0..).find(|shift| last >> shift < most).unwrap_or_default();
        self.variables.push((self.count as u32, shift));
        self.count += (last >> shift) + 1;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The same for a literal and its negation. Both must be possible in the variable's first domain.
    #[inline]
    pub fn of(&self, literal: Literal) -> usize {
        let (first, shift) = self.variables[literal.view.variable()];
        (first + ((literal.upward().least - 1) as u32 >> shift)) as usize
    }

    /// Those of two literals on one view, and all between.
    #[inline]
    pub fn between(&self, one: Literal, other: Literal) -> RangeInclusive<usize> {
        let (one, other) = (self.of(one), self.of(other));
        one.min(other)..=one.max(other)
    }
}
