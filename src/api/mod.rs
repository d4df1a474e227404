//! The public face of `session` and `explain`. The command line and the JavaScript package are built on it.

mod answer;
mod data;
mod dialogue;
mod given;
mod program;
mod query;
mod report;
mod request;
mod task;
mod tree;
mod why_not;

pub use crate::explain::{NodeKind, Outcome};
pub use crate::explain::{TestBound, TestProgress, TestResult, TestRun, TestStatus, TestSummary};
pub use crate::session::{
    Diagnostic, Error, Files, Host, Keep, Limit, Limits, Location, Severity, Source, Statistics,
};
pub use answer::{Answer, Shape, Value};
pub use data::Data;
pub use dialogue::Dialogue;
pub use given::{Changes, Given};
#[doc(inline)]
pub use kernel::verdict::{
    Answered, Completeness, Direction, Extent, Obligation, ObligationKind, Optimum, Verdict,
};
pub use program::Program;
pub use query::{Ending, Progress, Query};
pub use report::{Proof, Report};
pub use request::Request;
pub use task::Task;
pub use tree::{FileLine, Node};
pub use why_not::{Explanation, WhyNot};
