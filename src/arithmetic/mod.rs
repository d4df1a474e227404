//! The number functions of both notations.

use crate::syntax::Notation;
use crate::term::{Atom, Number, Term};

/// A number function of one notation. The named ones have fast paths in the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    /// Integer division that rounds toward zero.
    Quotient,
    FloorDivide,
    /// Has the sign of the divisor.
    Modulo,
    /// Has the sign of the dividend.
    Remainder,
    Negate,
    Abs,
    Min,
    Max,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ArithmeticError {
    Unbound,
    NotEvaluable(Term),
}

impl ArithmeticError {
    /// The first argument of the ISO `error/2` term.
    pub fn formal(&self) -> Term {
        todo!()
    }
}

impl Function {
    /// Pure functions and constants only: `random` and `cputime` belong to the engine.
    pub fn lookup(_notation: Notation, _name: Atom, _arity: usize) -> Option<Function> {
        todo!()
    }

    pub fn apply(self, _notation: Notation, _arguments: &[Number]) -> Result<Number, ArithmeticError> {
        todo!()
    }
}

/// The value of an expression.
pub fn evaluate(_notation: Notation, _expression: &Term) -> Result<Number, ArithmeticError> {
    todo!()
}
