//! A program and its runs in words: why an answer holds, why there is none, and which clauses are unused.
//!
//! Nothing here is trusted, and nothing here is drawn: it gives terms, sentences and spans.

mod equations;
mod goals;
mod proof_tree;
mod runaway;
mod testing;
pub mod trace;
mod unused;
mod why;
mod why_not;
pub mod words;

pub use equations::{Binding, Equations, bindings};
pub use goals::{called, conclusions, may_match};
pub use proof_tree::{Fold, ProofRow, ProofTree, StepKind};
pub use runaway::runaway;
pub use testing::{TestBound, TestProgress, TestResult, TestRun, TestStatus, TestSummary};
pub use unused::Unused;
pub use why::{Aim, Diagnosis, Node, NodeKind, WhySearch, outline};
pub use why_not::{Outcome, Scene};
