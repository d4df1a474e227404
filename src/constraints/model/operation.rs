//! The functions that a constraint may use, in the spellings of both notations.

use std::sync::LazyLock;

use kernel::Notation;
use kernel::arithmetic::{ArithmeticError, Function};
use kernel::term::{Atom, Number};
use rustc_hash::FxHashMap;

use crate::constraints::Int;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Negate,
    Identity,
    /// Rounds toward zero.
    Quotient,
    FloorDivide,
    /// Defined only where nothing is left over.
    ExactDivide,
    Modulo,
    Remainder,
    Power,
    Abs,
    Sign,
    Min,
    Max,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Complement,
    HighestBit,
    LowestBit,
    BitCount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    /// Such as a division by zero.
    NoValue,
    TooLarge,
}

/// The first name of each is its name in Prolog's arithmetic.
const SPELLINGS: &[(Operation, usize, &[&str])] = &[
    (Operation::Add, 2, &["+", "add"]),
    (Operation::Subtract, 2, &["-", "sub"]),
    (Operation::Multiply, 2, &["*", "mul"]),
    (Operation::Negate, 1, &["-", "neg"]),
    (Operation::Identity, 1, &["+", "pos"]),
    (Operation::Quotient, 2, &["//", "/"]),
    (Operation::FloorDivide, 2, &["div", "floordiv"]),
    (Operation::ExactDivide, 2, &["rdiv"]),
    (Operation::Modulo, 2, &["mod"]),
    (Operation::Remainder, 2, &["rem"]),
    (Operation::Power, 2, &["^", "**", "pow"]),
    (Operation::Abs, 1, &["abs"]),
    (Operation::Sign, 1, &["sign"]),
    (Operation::Min, 2, &["min"]),
    (Operation::Max, 2, &["max"]),
    (Operation::ShiftLeft, 2, &["<<", "shl"]),
    (Operation::ShiftRight, 2, &[">>", "shr"]),
    (Operation::And, 2, &["/\\"]),
    (Operation::Or, 2, &["\\/"]),
    (Operation::Xor, 2, &["xor"]),
    (Operation::Complement, 1, &["\\"]),
    (Operation::HighestBit, 1, &["msb"]),
    (Operation::LowestBit, 1, &["lsb"]),
    (Operation::BitCount, 1, &["popcount"]),
];

static BY_NAME: LazyLock<FxHashMap<(Atom, usize), Operation>> = LazyLock::new(|| {
    let spelt = |&(operation, arity, names): &(Operation, usize, &'static [&'static str])| {
        names.iter().map(move |name| ((Atom::new(name), arity), operation))
    };
    SPELLINGS.iter().flat_map(spelt).collect()
});

impl Operation {
    pub fn named(name: Atom, arity: usize) -> Option<Operation> {
        BY_NAME.get(&(name, arity)).copied()
    }

    /// Its name and arity in Prolog.
    pub fn spelling(self) -> (&'static str, usize) {
        let (_, arity, names) = SPELLINGS[self as usize];
        (names[0], arity)
    }

    /// An operation of one argument ignores `right`.
    pub fn apply(self, left: &Int, right: &Int) -> Result<Int, Undefined> {
        use Operation::*;
        Ok(match self {
            Add => left + right,
            Subtract => left - right,
            Multiply if matches!((left, right), (Int::Small(_), Int::Small(_))) => left * right,
            Negate => -left,
            Identity => left.clone(),
            Abs => left.abs(),
            Sign => left.sign().into(),
            Min => left.min(right).clone(),
            Max => left.max(right).clone(),
            Complement => &-left - 1,
            Quotient | FloorDivide | ExactDivide | Modulo | Remainder if right.sign() == 0 => {
                return Err(Undefined::NoValue);
            }
            Quotient => left.quotient(right),
            FloorDivide => left.floor_div(right),
            ExactDivide => left.exact_div(right).ok_or(Undefined::NoValue)?,
            Modulo => left.modulo(right),
            Remainder => left - &(&left.quotient(right) * right),
            Power if right.sign() < 0 && left.abs() != Int::ONE => return Err(Undefined::NoValue),
            _ => return self.apply_as_arithmetic(left, right),
        })
    }

    fn apply_as_arithmetic(self, left: &Int, right: &Int) -> Result<Int, Undefined> {
        let (name, arity) = self.spelling();
        let function =
            Function::lookup(Notation::Prolog, Atom::new(name), arity).ok_or(Undefined::NoValue)?;
        let arguments = [left, right].map(|each| each.to_term().as_number().unwrap_or(Number::Int(0)));
        match function.apply(Notation::Prolog, &arguments[..arity]) {
            Ok(value) => Int::from_term(&value.into()).ok_or(Undefined::NoValue),
            Err(ArithmeticError::TooLarge) => Err(Undefined::TooLarge),
            Err(_) => Err(Undefined::NoValue),
        }
    }
}
