//! Verdicts as the command, the package and the page show them.
//!
//! They are worded here so that a host can have them from an instance that holds nothing but this crate. What
//! comes in is text and plain data, and what goes out needs no further work by the engine.

mod claims;
mod completeness;
mod count;
mod examination;
mod judgement;
mod place;
mod saved;
mod subject;
mod summary;

pub use claims::ShownAnswer;
pub use completeness::{Answered, Completeness, Direction, Extent, Optimum};
pub use count::{CountCheck, CountJudge, Standing};
pub use examination::{CheckLimits, Evidence, Examination, OutOfMemory, Rigour};
pub use judgement::{Judge, Judgement};
pub use place::{Place, Text};
pub use saved::{Finding, LineMark, Reason, ReasonLine, ReasonWriter};
pub use subject::{Caveat, Context, Subject};
pub use summary::{ConditionId, Obligation, ObligationKind, ReportSummary, Verdict};
