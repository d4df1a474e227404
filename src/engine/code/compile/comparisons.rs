//! The comparisons that clauses begin with, in a form in which those of different clauses can be matched.

use kernel::term::Term;

use super::Unit;
use super::expressions::mirrored;
use super::operation::{Body, Operation};
use crate::engine::code::bytecode::Register;

/// An argument of the head, or a part of it at most two levels down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    pub argument: Register,
    pub path: [Option<u8>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Variable(Position),
    Small(i16),
}

#[derive(Clone, Copy)]
pub(super) struct Comparison {
    pub sides: (Position, Side),
    pub orders: u8,
}

impl Position {
    /// A whole argument, if the variable is one.
    fn of(variable: &Term, arguments: &[Term]) -> Option<Position> {
        if let Some(argument) = arguments.iter().position(|argument| argument == variable) {
            return Some(Position { argument: argument as Register, path: [None; 2] });
        }
        let among = |term: &Term| {
            term.args().iter().zip(0..u8::MAX).find(|(part, _)| *part == variable).map(|(_, number)| number)
        };
        for (term, argument) in arguments.iter().zip(0..) {
            let deeper = || {
                term.args()
                    .iter()
                    .zip(0..u8::MAX)
                    .find_map(|(part, first)| Some([Some(first), Some(among(part)?)]))
            };
            if let Some(path) = among(term).map(|first| [Some(first), None]).or_else(deeper) {
                return Some(Position { argument, path });
            }
        }
        None
    }

    pub(super) fn is_argument(self) -> bool {
        self.path[0].is_none()
    }
}

impl Comparison {
    pub(super) fn leading(unit: &Unit, body: &Body) -> Option<Comparison> {
        let Operation::Compare(_, orders, terms) = &body.nodes.first()?.operation else { return None };
        let side = |term: &Term| match term {
            Term::Int(value) => i16::try_from(*value).ok().map(Side::Small),
            Term::Var(_) => Position::of(term, unit.arguments).map(Side::Variable),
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

    pub(super) fn is_on_arguments(self) -> bool {
        match self.sides {
            (left, Side::Variable(right)) => left.is_argument() && right.is_argument(),
            (left, Side::Small(_)) => left.is_argument(),
        }
    }
}
