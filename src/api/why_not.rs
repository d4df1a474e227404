//! Explanations in words.

use serde::Serialize;

use super::query::FUEL;
use crate::explain::{Diagnosis, Outcome, WhyNotSearch};
use crate::session::Journal;

/// Why a goal has an answer, or has none. It is an explanation, not a checked proof.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Explanation {
    pub outcome: Outcome,
    /// One or two sentences that name the cause.
    pub summary: String,
    /// The clauses tried, each down to the goal that failed; or those that the answer rests on.
    pub text: String,
}

/// The search for an [`Explanation`].
#[must_use]
pub struct WhyNot(WhyNotSearch);

impl WhyNot {
    pub(super) fn new(journal: Journal) -> WhyNot {
        WhyNot(WhyNotSearch::new(journal))
    }

    /// Works for about `fuel` inferences, and gives the explanation if it is ready.
    pub fn advance(&mut self, fuel: u32) -> Option<Explanation> {
        self.0.advance(fuel.max(1)).map(Explanation::of)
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
        Explanation::of(self.0.give_up())
    }
}

impl Explanation {
    pub(super) fn of(found: Diagnosis) -> Explanation {
        Explanation { outcome: found.outcome, summary: found.summary, text: found.text }
    }
}
