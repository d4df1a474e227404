//! Every fact that the learner knows or learns is a bound on a variable.

use std::ops::{Neg, Not};

/// The variables run from 0 to at most this, so that any bound and its negation fit 32 bits.
pub const MAX_WIDTH: i64 = i32::MAX as i64 - 2;

/// Past this, a bound says the same as any that is further out.
const FAR: i64 = MAX_WIDTH + 1;

#[inline]
fn clamped(value: i64) -> i32 {
    value.clamp(-FAR, FAR) as i32
}

/// A variable or its negative, so that an upper bound is a lower bound too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct View(u32);

impl View {
    /// The variable that is always 0.
    pub const ZERO: View = View(0);

    pub fn of(variable: usize) -> View {
        View(2 * variable as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn variable(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub fn is_negative(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub fn at_least(self, least: i32) -> Literal {
        Literal { view: self, least }
    }

    #[inline]
    pub fn at_most(self, most: i32) -> Literal {
        (-self).at_least(-most)
    }
}

impl Neg for View {
    type Output = View;

    #[inline]
    fn neg(self) -> View {
        View(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    pub view: View,
    pub least: i32,
}

impl Literal {
    pub const TRUE: Literal = Literal { view: View::ZERO, least: 0 };
    pub const FALSE: Literal = Literal { view: View(1), least: 1 };

    /// Of this literal and its negation, the one that is a lower bound on the variable itself.
    #[inline]
    pub fn upward(self) -> Literal {
        if self.view.is_negative() { !self } else { self }
    }

    pub fn implies(self, other: Literal) -> bool {
        self.view == other.view && self.least >= other.least
    }
}

impl Not for Literal {
    type Output = Literal;

    #[inline]
    fn not(self) -> Literal {
        self.view.at_most(self.least - 1)
    }
}

/// A view plus a constant. Variables that differ by a constant share one view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Operand {
    pub view: View,
    pub offset: i64,
}

impl Operand {
    pub fn constant(value: i64) -> Operand {
        Operand { view: View::ZERO, offset: value }
    }

    #[inline]
    pub fn plus(self, offset: i64) -> Operand {
        Operand { offset: self.offset + offset, ..self }
    }

    #[inline]
    pub fn at_least(self, least: i64) -> Literal {
        self.view.at_least(clamped(least.saturating_sub(self.offset)))
    }

    #[inline]
    pub fn at_most(self, most: i64) -> Literal {
        self.view.at_most(clamped(most.saturating_sub(self.offset)))
    }
}

impl From<View> for Operand {
    fn from(view: View) -> Operand {
        Operand { view, offset: 0 }
    }
}

impl Neg for Operand {
    type Output = Operand;

    #[inline]
    fn neg(self) -> Operand {
        Operand { view: -self.view, offset: -self.offset }
    }
}
