//! Why an operation gave no result.

use std::fmt;

use super::Diagnostic;

/// The longest text of one answer, in bytes. A term of 100 nodes can print as 2^100 characters.
pub const MAX_ANSWER_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The program or a goal does not read or load.
    #[error("{}", lines(.0))]
    Invalid(Vec<Diagnostic>),
    /// The program raised an exception that it did not catch.
    #[error("{diagnostic}")]
    #[non_exhaustive]
    Uncaught {
        /// The term thrown, cut short when long.
        term: String,
        diagnostic: Box<Diagnostic>,
    },
    /// The answers given before it stand, but there may be more.
    #[error("{0}")]
    Limit(Limit),
    /// A `contradiction` holds, so the goal was not asked: it has neither an answer nor the lack of one.
    #[error("a contradiction holds, so the goal was not asked")]
    Contradiction,
    /// A value, a row, a function or a binding that the caller gave cannot be used.
    #[error("{0}")]
    Argument(String),
}

/// A bound that was reached, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    Inferences(u64),
    Depth(u64),
    Iterations(u64),
    /// In MiB.
    Memory(u64),
    /// The length of one answer as text. It is fixed.
    AnswerSize,
    /// The length of a proof document. It is fixed.
    ProofSize,
}

impl Error {
    pub(crate) fn invalid(fault: kernel::syntax::Diagnostic) -> Error {
        Error::Invalid(vec![Diagnostic::unplaced(fault)])
    }

    /// The located messages, if it has any.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Error::Invalid(diagnostics) => diagnostics,
            Error::Uncaught { diagnostic, .. } => std::slice::from_ref(diagnostic),
            Error::Limit(_) | Error::Contradiction | Error::Argument(_) => &[],
        }
    }
}

fn lines(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n")
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Limit::Inferences(count) => write!(out, "the limit of {count} inferences was reached"),
            Limit::Depth(depth) => write!(out, "the depth limit of {depth} was reached"),
            Limit::Iterations(count) => {
                write!(out, "the limit of {count} iterations of the forward rules was reached")
            }
            Limit::Memory(size) => write!(out, "the memory limit of {size} MiB was reached"),
            Limit::AnswerSize => {
                write!(out, "an answer is longer than the limit of {} MiB of text", MAX_ANSWER_BYTES >> 20)
            }
            Limit::ProofSize => kernel::proof::TooLarge.fmt(out),
        }
    }
}
