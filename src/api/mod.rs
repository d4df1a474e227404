//! The public API. The command line and the JavaScript package are built on it.

mod answer;
mod context;
mod diagnostic;
mod error;
mod program;
mod query;
mod report;
mod request;
mod task;
mod why_not;

pub use answer::{Answer, Shape, Value};
pub use diagnostic::{Diagnostic, Location, Severity};
pub use error::{Error, Limit};
pub use program::{Files, Program, Source};
pub use query::{Ending, Keep, Progress, Query, Statistics};
pub use report::{Proof, Report, Verdict};
pub use request::{Host, Limits, Request};
pub use task::Task;
pub use why_not::{Explanation, Outcome, WhyNot};
