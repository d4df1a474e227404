//! The number functions of both notations.
//!
//! The rule language means what Python means. Prolog follows ISO, and SWI-Prolog where ISO is silent.
//! Floats go through `libm`, so that every platform computes the same bits.

mod days;
mod effort;
mod error;
mod evaluate;
mod float;
mod integer;
mod prolog;
mod python;
mod rational;
mod vocabulary;

pub use days::as_date;
pub use effort::take_work;
pub use error::ArithmeticError;
pub use evaluate::{character_code, evaluate, evaluate_is};
pub use rational::{MAX_RATIO_BITS, fraction, in_decimal};
pub use vocabulary::{Names, Vocabulary};

use crate::Notation;
use crate::term::{Atom, Number};

/// A result larger than this is refused before it is computed.
pub(crate) const MAX_INTEGER_BITS: usize = 1 << 26;

type Outcome = Result<Number, ArithmeticError>;

/// A number function of one notation. The named ones have fast paths in the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    /// Division that gives a float only if it is given one.
    DivideExactly,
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
    /// Any other, by its row in the tables of its notation.
    Listed(u8),
}

/// A name, the least and the greatest number of arguments, and the function.
type Row = (&'static str, usize, usize, fn(&[Number]) -> Outcome);

fn rows(notation: Notation) -> &'static [Row] {
    match notation {
        Notation::Rules => python::ROWS,
        Notation::Prolog => prolog::ROWS,
    }
}

impl Function {
    /// Pure functions and constants only: `random` and `cputime` belong to the engine.
    pub fn lookup(notation: Notation, name: Atom, arity: usize) -> Option<Function> {
        let name = &*name.text();
        let named = match notation {
            Notation::Rules => python::named(name, arity),
            Notation::Prolog => prolog::named(name, arity),
        };
        named.or_else(|| {
            let fits = |row: &Row| row.0 == name && (row.1..=row.2).contains(&arity);
            rows(notation).iter().chain(float::ROWS).position(fits).map(|row| Function::Listed(row as u8))
        })
    }

    /// `arguments` are as many as `lookup` was told.
    pub fn apply(self, notation: Notation, arguments: &[Number]) -> Outcome {
        let python = notation == Notation::Rules;
        match (self, arguments) {
            (Function::Listed(row), _) => {
                let (own, row) = (rows(notation), usize::from(row));
                own.get(row).unwrap_or_else(|| &float::ROWS[row - own.len()]).3(arguments)
            }
            (Function::DivideExactly, [Number::Float(_), _] | [_, Number::Float(_)]) => {
                if python {
                    float::divide(arguments)
                } else {
                    prolog::divide(arguments)
                }
            }
            (Function::DivideExactly, _) => rational::divide(arguments),
            (Function::Negate, [Number::Float(value)]) => float::checked(-value, arguments),
            (Function::Abs, [Number::Float(value)]) => Ok(Number::Float(value.abs())),
            (Function::Negate, [Number::Ratio(value)]) => Ok(Number::from(-&**value)),
            (Function::Negate, [value]) => Ok(Number::from(-&*integer::of(value)?)),
            (Function::Abs, [value]) if integer::is_negative(value) => {
                Function::Negate.apply(notation, arguments)
            }
            (Function::Abs, [value]) => Ok(value.clone()),
            (Function::Min | Function::Max, _) if python => Ok(python::extreme(self, arguments)),
            (Function::Min | Function::Max, [left, right]) => Ok(prolog::extreme(self, left, right)),
            (Function::ShiftLeft | Function::ShiftRight, [_, count])
                if python && integer::is_negative(count) =>
            {
                Err(ArithmeticError::Undefined)
            }
            (_, [Number::Float(_), _] | [_, Number::Float(_)]) => match self {
                Function::Add => float::binary(arguments, |left, right| left + right),
                Function::Subtract => float::binary(arguments, |left, right| left - right),
                Function::Multiply => float::binary(arguments, |left, right| left * right),
                Function::FloorDivide | Function::Modulo if python => python::divide_floats(self, arguments),
                _ => integer::binary(self, &arguments[0], &arguments[1]),
            },
            (Function::FloorDivide | Function::Modulo, [Number::Ratio(_), _] | [_, Number::Ratio(_)])
                if python =>
            {
                python::divide_ratios(self, arguments)
            }
            (_, [left @ Number::Ratio(_), right] | [left, right @ Number::Ratio(_)]) => {
                rational::binary(self, left, right)
            }
            (_, [left, right]) => integer::binary(self, left, right),
            _ => Err(ArithmeticError::Undefined),
        }
    }
}
