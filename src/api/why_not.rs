//! Explanations of failure.

use serde::Serialize;

use super::context::Context;
use super::query::FUEL;
use crate::explain::{self, WhyNotSearch};

/// Why a goal has no answer. It is an explanation, not a checked proof.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    pub outcome: Outcome,
    /// One or two sentences that name the cause.
    pub summary: String,
    /// The clauses tried, each down to the goal that failed.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    Fails,
    /// The goal has an answer after all.
    Holds,
    /// The search was too long to finish, so the goal may or may not hold.
    CutOff,
    /// The goal raises an error.
    Error,
}

/// The search for an [`Explanation`].
#[must_use]
pub struct WhyNot(WhyNotSearch);

impl WhyNot {
    pub(super) fn new(context: &Context) -> WhyNot {
        let theory = context.program.theory().clone();
        WhyNot(WhyNotSearch::new(theory, context.goals[0].clone(), context.limits.for_engine()))
    }

    /// Works for about `fuel` inferences, and gives the explanation if it is ready.
    pub fn advance(&mut self, fuel: u32) -> Option<Explanation> {
        self.0.advance(fuel.max(1)).map(explanation)
    }

    pub fn finish(mut self) -> Explanation {
        loop {
            if let Some(explanation) = self.advance(FUEL) {
                return explanation;
            }
        }
    }

    /// Explains as much as has been searched.
    pub fn give_up(mut self) -> Explanation {
        explanation(self.0.give_up())
    }
}

fn explanation(found: explain::WhyNot) -> Explanation {
    let outcome = match found.outcome {
        explain::Outcome::Fails => Outcome::Fails,
        explain::Outcome::Holds => Outcome::Holds,
        explain::Outcome::CutOff => Outcome::CutOff,
        explain::Outcome::Error => Outcome::Error,
    };
    Explanation { outcome, summary: found.summary, text: found.text }
}
