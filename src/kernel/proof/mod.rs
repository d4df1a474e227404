//! The proof model, and its documents.

mod display;
mod read;
mod sharing;
mod step_line;
mod write;

pub use display::{DisplayedClause, Letters, Printer, display, justification_term, numbered};
pub use read::{Document, Reader};
pub use write::{MAX_DOCUMENT_BYTES, TooLarge};

use crate::term::{Atom, Term};

/// Variables are numbered across the whole proof. The clauses that it displays follow from its steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proof {
    pub claims: Vec<Term>,
    /// Depth first from the claims, one for each distinct goal.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub goal: Term,
    pub justification: Justification,
    pub bindings: Vec<(Atom, Term)>,
    pub uses: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Justification {
    Clause(u32),
    /// The clause at `index`, from 1, of a bundled predicate.
    Library {
        name: Atom,
        arity: u32,
        index: u32,
    },
    Builtin,
    Control,
    Absent,
    Collected,
    Assumed,
}
