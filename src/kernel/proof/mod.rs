//! The proof model, and the reading of its documents.

mod asked;
mod display;
mod inputs;
mod learned;
mod lemmas;
mod read;
mod step_line;

pub use asked::{Asked, looks_asked};
pub use display::{
    DisplayedClause, Letters, Printer, clause_record, display, is_record, justification_term, numbered,
};
pub(crate) use inputs::changed_inputs;
pub use learned::{Learned, MAX_LEARNED_SIZE};
pub use lemmas::{Comparison, Condition, Lemmas, Subject};
pub use read::{Document, Reader};

use crate::term::{Atom, Term};

/// No larger document is written or read.
pub const MAX_DOCUMENT_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the proof is larger than the limit of {} MiB", MAX_DOCUMENT_BYTES >> 20)]
pub struct TooLarge;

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
