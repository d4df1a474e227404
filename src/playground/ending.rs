//! How work ended, in the page's words.

use serde::Serialize;

use super::Problem;
use crate::explain::words::limit_phrase;
use crate::session::{Error, Limit, Step};

/// A limit as JavaScript names it. The last two are the package's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum LimitName {
    Inferences,
    Depth,
    Iterations,
    MemoryMb,
    AnswerSize,
    ProofSize,
    IntegerSize,
    TimeoutMs,
}

impl From<Limit> for LimitName {
    fn from(limit: Limit) -> LimitName {
        match limit {
            Limit::Inferences(_) => LimitName::Inferences,
            Limit::Depth(_) => LimitName::Depth,
            Limit::Iterations(_) => LimitName::Iterations,
            Limit::Memory(_) => LimitName::MemoryMb,
            Limit::AnswerSize => LimitName::AnswerSize,
            Limit::ProofSize => LimitName::ProofSize,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum RunEnding {
    Finished {
        message: String,
    },
    Contradiction {
        message: String,
    },
    Halted {
        message: String,
    },
    Limit {
        limit: LimitName,
        message: String,
    },
    /// Stop ended an optimisation with its best solution so far.
    Kept {
        message: String,
    },
    Error {
        message: String,
        problem: Box<Problem>,
    },
}

impl RunEnding {
    pub(super) fn of(last: &Result<Step, Error>) -> RunEnding {
        match last {
            Ok(Step::Contradiction) => {
                RunEnding::Contradiction { message: "The rules lead to a contradiction.".into() }
            }
            Ok(Step::Halted(code)) => {
                RunEnding::Halted { message: format!("The program halted with status {code}.") }
            }
            Ok(_) => RunEnding::Finished { message: "No more answers.".into() },
            Err(Error::Limit(limit)) => {
                let message =
                    format!("The run reached {}, so there may be more answers.", limit_phrase(*limit));
                RunEnding::Limit { limit: (*limit).into(), message }
            }
            Err(error) => {
                let message = refusal("The run", error);
                let problem =
                    error.diagnostics().first().map_or_else(|| Problem::unplaced(&message), Problem::new);
                RunEnding::Error { message, problem: Box::new(problem) }
            }
        }
    }

    pub fn message(&self) -> &str {
        let (RunEnding::Finished { message }
        | RunEnding::Contradiction { message }
        | RunEnding::Halted { message }
        | RunEnding::Limit { message, .. }
        | RunEnding::Kept { message }
        | RunEnding::Error { message, .. }) = self;
        message
    }
}

/// Why a job has no result. Its name begins the sentence about a limit.
pub(super) fn refusal(job: &str, error: &Error) -> String {
    match error {
        Error::Limit(limit) => format!("{job} reached {}.", limit_phrase(*limit)),
        Error::Uncaught { diagnostic, .. } => diagnostic.message.clone(),
        other => other.to_string(),
    }
}
