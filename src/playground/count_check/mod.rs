//! The complete check of the answers that a run has found.
//!
//! Writing one proof of many answers cannot pause, so the page has this done in a worker of its own. That
//! worker is told only what was `Found`, and runs the program afresh, as `-c --complete --limit N` does.

mod found;
mod wording;

use serde::Serialize;

pub(super) use found::Digest;
pub use found::Found;
pub(super) use wording::why_unsettled;

use super::ending::refusal;
use super::verdict::{ConditionRow, FailureRow, ObligationRow};
use crate::session::{Check, Error, FUEL, Journal, Keep, Limits, Question, Rigour, Session, Step, Tally};

const COMPLETE: Rigour = Rigour { strict: false, complete: true };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Confirmed,
    /// The check could not tell.
    Open,
    Failed,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CountCheck {
    pub standing: Standing,
    /// "All 4 answers, checked".
    pub headline: String,
    /// What that means, or why the check could not tell.
    pub detail: String,
    pub best: Vec<BestAnswer>,
    /// Steps to try again with, if the check ran out of them.
    pub larger_budget: Option<u64>,
    /// C9 and C10, if there is a report.
    pub conditions: Vec<ConditionRow>,
    pub failures: Vec<FailureRow>,
    /// The answers that it covers rest on no obligation at all.
    pub settles_all: bool,
    /// They rest on no obligation of kind `commit`.
    pub settles_commits: bool,
    /// Otherwise, the first of those that it settles.
    pub settled: Vec<ObligationRow>,
}

/// An answer that has the optimum.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BestAnswer {
    /// From 0.
    pub answer: usize,
    pub detail: String,
}

pub struct Auditor {
    found: Found,
    stage: Stage,
}

enum Stage {
    Solving(Box<Session>, Digest),
    Checking(Box<Check>, Repeated),
    Unrepeatable,
}

/// What is kept of the session while its proof is checked.
struct Repeated {
    question: Question,
    tallies: Vec<Tally>,
    rerun_steps: Option<u64>,
}

impl Auditor {
    pub(super) fn new(question: Question, found: Found, limits: Limits) -> Auditor {
        let session = Session::repeat(Journal::still(question, limits), Keep::Proofs);
        Auditor { found, stage: Stage::Solving(Box::new(session), Digest::default()) }
    }

    /// For a goal that the program as written cannot be asked.
    pub(super) fn unrepeatable(found: Found) -> Auditor {
        Auditor { found, stage: Stage::Unrepeatable }
    }

    /// Works for one slice, and gives the outcome if it is ready.
    pub fn advance(&mut self) -> Option<CountCheck> {
        self.work().unwrap_or_else(|error| {
            Some(CountCheck::open(&self.found, refusal("One proof of all these answers", &error)))
        })
    }

    fn work(&mut self) -> Result<Option<CountCheck>, Error> {
        let (session, digest) = match &mut self.stage {
            Stage::Solving(session, digest) => (session, digest),
            Stage::Unrepeatable => return Ok(Some(CountCheck::unrepeatable(&self.found))),
            Stage::Checking(check, Repeated { question, tallies, rerun_steps }) => {
                let Some(report) = check.advance(FUEL)? else { return Ok(None) };
                let subject = wording::Subject { question, found: &self.found, tallies };
                return Ok(Some(subject.count_check(&report, *rerun_steps)));
            }
        };
        if self.found.has_ended || digest.answers() < self.found.answers {
            match session.advance(FUEL) {
                Ok(Step::Answer(answer)) if digest.answers() < self.found.answers => {
                    digest.add(&session.question().theory, &answer.instance);
                    return Ok(None);
                }
                Ok(Step::Paused) if self.found.allows(session.statistics().inferences) => return Ok(None),
                Ok(Step::Finished | Step::Contradiction) => {}
                Err(limit @ Error::Limit(_)) => return Err(limit),
                _ => return Ok(Some(CountCheck::unrepeatable(&self.found))),
            }
        }
        if digest.text() != self.found.digest {
            return Ok(Some(CountCheck::unrepeatable(&self.found)));
        }
        let (question, limits) = (session.question().clone(), session.limits());
        let check = Check::new(&question, session.document(COMPLETE)?, COMPLETE, limits);
        let repeated =
            Repeated { question, tallies: session.tallies().to_vec(), rerun_steps: limits.rerun_steps };
        self.stage = Stage::Checking(Box::new(check), repeated);
        Ok(None)
    }
}
