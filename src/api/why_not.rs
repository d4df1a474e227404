//! Explanations in words.

use std::rc::Rc;

use kernel::program::Theory;
use serde::Serialize;

use super::query::FUEL;
use super::{Node, Task};
use crate::explain::{Aim, Diagnosis, Outcome, WhySearch};
use crate::session::Journal;

/// Why a goal has an answer, or has none. It is an explanation, not a checked proof.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    pub outcome: Outcome,
    /// A few sentences that name the answer or the cause.
    pub summary: String,
    /// The summary, and the tree as indented lines.
    pub text: String,
    /// What the answer rests on; or the rules that were tried, each down to what failed.
    #[serde(skip)]
    pub tree: Node,
}

/// The search for an [`Explanation`].
#[must_use]
pub struct WhyNot {
    search: WhySearch,
    theory: Rc<Theory>,
}

impl WhyNot {
    pub(super) fn new(journal: Journal, aim: Aim, near_misses: bool) -> WhyNot {
        WhyNot { theory: journal.question.theory.clone(), search: WhySearch::new(journal, aim, near_misses) }
    }

    /// Works for about `fuel` inferences, and gives the explanation if it is ready.
    pub fn advance(&mut self, fuel: u32) -> Option<Explanation> {
        let found = self.search.advance(fuel.max(1))?;
        Some(self.explanation(found))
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
        let found = self.search.give_up();
        self.explanation(found)
    }

    /// As work in which a limit of the run is an error.
    pub(super) fn into_task(mut self) -> Task<Explanation> {
        Task::new(move |fuel| match self.search.advance(fuel) {
            Some(Diagnosis { limit: Some(error), .. }) => Err(error),
            found => Ok(found.map(|found| self.explanation(found))),
        })
    }

    fn explanation(&self, found: Diagnosis) -> Explanation {
        let tree = Node::root(&self.theory, &found.nodes, &found.summary);
        Explanation { outcome: found.outcome, summary: found.summary, text: found.text, tree }
    }
}
