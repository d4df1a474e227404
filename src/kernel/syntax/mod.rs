//! Text to terms and back, for both notations.

mod diagnostic;
mod invisible;
pub mod prolog;
pub mod rules;
mod source;

pub use diagnostic::{Diagnostic, Fix, Severity, closest, oversized};
pub use source::{FileId, MAX_SOURCE_BYTES, Position, Source, Span};

use crate::term::{Atom, Term};

/// A term as read. `Term::Var(i)` is `variables[i]`, in order of first appearance.
#[derive(Clone, Debug)]
pub struct Parsed {
    pub term: Term,
    pub variables: Vec<Variable>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    /// For a `_`, the name that clause displays give it: `_0`, `_1`, ...
    pub name: Atom,
    pub anonymous: bool,
}

impl Variable {
    /// For a term that was not read from a program.
    pub fn wildcards(count: u32) -> Vec<Variable> {
        vec![Variable { name: crate::atom!("_"), anonymous: true }; count as usize]
    }
}

/// The text of a term would pass the bound that the caller gave. What fitted has been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong;
