//! What the page shows about a program and its runs: help while editing, answers and their
//! pictures, proofs as trees of sentences, why not, the search, links and examples.
//!
//! Nothing here is trusted. A verdict comes from `check`, and this part only puts it into words.

mod editor;
mod gallery;
mod goals;
mod host;
mod link;
mod proof_tree;
mod replay;
mod session;
mod trace;
pub mod unused;
mod verdict;
mod view;
mod why_not;
mod words;
mod workspace;

pub use editor::{Completion, Completions, Editor, Help, Hover};
pub use gallery::{Example, Suggestion, examples};
pub use host::{Bounds, Ending, FUEL, Written, bounded};
pub use link::{LinkError, LinkState, MAX_LINK_BYTES, MAX_LINK_CONTENT_BYTES};
pub use proof_tree::{Fold, ProofTree, Row, StepDetail, StepKind, Use};
pub use replay::{Moment, Port, Replay, SearchNode, Stride, WINDOW};
pub use session::{AnswerRow, Session, Status};
pub use verdict::Verdict;
pub use view::{Mark, Picture, ViewChoice, ViewKind};
pub use why_not::{MAX_TRACED_CALLS, Node, NodeKind, Outcome, WhyNot, WhyNotSearch};
pub use words::Binding;
pub use workspace::{Edit, OpenedFile, Place, Problem, Question, Text, Workspace};

use goals::{called, conclusions, may_match};
