//! The comparisons that clauses begin with, in a form in which those of different clauses can be matched.

use kernel::term::Term;

use super::Unit;
use super::expressions::mirrored;
use super::operation::{Body, Operation};
use crate::engine::code::bytecode::Register;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Variable(Register),
    Small(i16),
}

#[derive(Clone, Copy)]
pub(super) struct Comparison {
    pub sides: (Register, Side),
    pub orders: u8,
}

impl Comparison {
    pub(super) fn leading(unit: &Unit, body: &Body) -> Option<Comparison> {
        let Operation::Compare(_, orders, terms) = &body.nodes.first()?.operation else { return None };
        let side = |term: &Term| match term {
            Term::Int(value) => i16::try_from(*value).ok().map(Side::Small),
            Term::Var(_) => {
                unit.arguments.iter().position(|it| it == term).map(|it| Side::Variable(it as Register))
            }
            _ => None,
        };
        match (side(&terms[0])?, side(&terms[1])?) {
            (Side::Variable(left), Side::Variable(right)) if left > right => {
                Some(Comparison { sides: (right, Side::Variable(left)), orders: mirrored(*orders) })
            }
            (Side::Variable(left), right) => Some(Comparison { sides: (left, right), orders: *orders }),
            (left, Side::Variable(right)) => {
                Some(Comparison { sides: (right, left), orders: mirrored(*orders) })
            }
            _ => None,
        }
    }
}
