//! Runs whose output is kept for the page or dropped, and how a run ends, in words.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::budget::{Budget, Spent};
use kernel::program::Theory;
use kernel::syntax::{Diagnostic, Parsed};
use serde::{Deserialize, Serialize};

use super::words::counted;
use super::{Problem, Question};
use crate::engine::{Channel, Host, Keep, Limit, Limits, Progress, Run, RunError};

/// The inferences in one slice: well under a millisecond.
pub const FUEL: u32 = 10_000;
/// Of output between two looks at it. The rest is dropped.
const MAX_OUTPUT_BYTES: usize = 1 << 20;
const MAX_WARNINGS: usize = 100;

/// The bounds that the page lets its user set.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Bounds {
    pub inferences: Option<u64>,
    pub depth: Option<u64>,
    pub iterations: Option<u64>,
    pub memory_mb: Option<u64>,
}

impl From<Bounds> for Limits {
    fn from(Bounds { inferences, depth, iterations, memory_mb }: Bounds) -> Limits {
        let memory_mb = memory_mb.unwrap_or(crate::Limits::default().memory_mb);
        crate::Limits { inferences, depth, iterations, memory_mb }.for_engine()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Written {
    pub channel: &'static str,
    pub text: String,
}

#[derive(Default)]
pub struct Transcript {
    pub output: Vec<Written>,
    pub warnings: Vec<Diagnostic>,
    bytes: usize,
}

pub struct Recorder {
    /// `None` drops everything.
    pub transcript: Option<Rc<RefCell<Transcript>>>,
    pub clock: fn() -> f64,
}

impl Host for Recorder {
    fn write(&mut self, channel: Channel, text: &str) {
        let Some(mut transcript) = self.transcript.as_ref().map(|it| it.borrow_mut()) else { return };
        let Some(room) = MAX_OUTPUT_BYTES.checked_sub(transcript.bytes) else { return };
        transcript.bytes = transcript.bytes.saturating_add(text.len());
        let (channel, kept) =
            (if channel == Channel::Output { "output" } else { "error" }, text.floor_char_boundary(room));
        match transcript.output.last_mut() {
            Some(last) if last.channel == channel => last.text += &text[..kept],
            _ => transcript.output.push(Written { channel, text: text[..kept].to_owned() }),
        }
        if kept < text.len() {
            transcript
                .output
                .push(Written { channel: "error", text: "\n[some output is left out]\n".to_owned() });
        }
    }

    fn read(&mut self) -> Option<String> {
        None
    }

    fn now_ms(&mut self) -> f64 {
        (self.clock)()
    }

    fn warn(&mut self, warning: Diagnostic) {
        if let Some(mut transcript) = self.transcript.as_ref().map(|it| it.borrow_mut())
            && transcript.warnings.len() < MAX_WARNINGS
        {
            transcript.warnings.push(warning);
        }
    }
}

/// A run with no input, no output, and a clock that stands still.
pub fn quiet_run(theory: &Rc<Theory>, goals: Vec<Parsed>, keep: Keep, limits: Limits) -> Run {
    Run::new(theory.clone(), goals, keep, limits, Box::new(Recorder { transcript: None, clock: || 0.0 }))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ending {
    pub kind: &'static str,
    pub message: String,
    /// The field of `Bounds` that was reached.
    pub limit: Option<&'static str>,
    pub problem: Option<Problem>,
}

impl Ending {
    pub(super) fn of(last: &Result<Progress, RunError>, question: &Question, limits: &Limits) -> Ending {
        let plain = |kind, message: String| Ending { kind, message, limit: None, problem: None };
        match last {
            Ok(Progress::Contradiction) => {
                plain("contradiction", "The rules lead to a contradiction.".into())
            }
            Ok(Progress::Halted(code)) => plain("halted", format!("The program halted with status {code}.")),
            Ok(_) => plain("finished", "No more answers.".into()),
            Err(RunError::Limit(limit)) => {
                let (field, bound) = describe_limit(*limit, limits);
                let message = format!("The run reached {bound}, so there may be more answers.");
                Ending { limit: Some(field), ..plain("limit", message) }
            }
            Err(RunError::Uncaught(_, diagnostic)) => Ending {
                problem: Some(question.problem(diagnostic)),
                ..plain("error", diagnostic.message.clone())
            },
        }
    }
}

/// Does a job that may take as much memory as a run may. `job_name` begins the sentence that refuses it.
pub fn bounded<T>(job_name: &str, limits: &Limits, job: impl FnOnce() -> T) -> Result<T, String> {
    let refusal = |Spent| format!("{job_name} reached {}.", describe_limit(Limit::Memory, limits).1);
    Budget::new(limits.memory_bytes).spend(job).map_err(refusal)
}

/// The field of `Bounds` for a limit, and the limit in words.
pub fn describe_limit(limit: Limit, limits: &Limits) -> (&'static str, String) {
    let of = |bound: Option<u64>, unit| format!("the limit of {}", counted(bound.unwrap_or(0), unit));
    match limit {
        Limit::Inferences => ("inferences", of(limits.inferences, "inference")),
        Limit::Depth => ("depth", of(limits.depth, "nested call")),
        Limit::Iterations => ("iterations", of(limits.iterations, "round") + " of forward rules"),
        Limit::Memory => ("memoryMb", format!("the memory limit of {} MiB", limits.memory_bytes >> 20)),
    }
}
