//! The reasons for a yes or a no, with places in the editor and a picture.

mod saved;

use kernel::verdict::Reason;
use serde::Serialize;

use super::view::{Precedent, Shape, Standard};
use super::{Picture, Place, ViewChoice};
use crate::explain::{Aim, Diagnosis, NodeKind, Outcome, Scene, WhySearch};
use crate::playground::place::place_in;
use crate::session::{FUEL, Journal};
use saved::ReasonProver;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WhyNotNode {
    pub depth: usize,
    pub kind: NodeKind,
    /// A term, with its values. Empty for a clause or a note.
    pub goal: String,
    /// Reads on from the goal: "is false".
    pub sentence: String,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WhyNotView {
    pub outcome: Outcome,
    /// One or two sentences that name the cause.
    pub summary: String,
    /// A tree in preorder.
    pub nodes: Vec<WhyNotNode>,
    /// The goal as it stood in the furthest attempt, with the offending marks.
    pub picture: Option<Picture>,
    /// All of it, as the command line prints it.
    pub text: String,
}

pub struct WhyNotInquiry {
    pub(super) journal: Journal,
    search: WhySearch,
    found: Option<Diagnosis>,
    prover: Option<ReasonProver>,
    view: ViewChoice,
}

impl WhyNotInquiry {
    pub(super) fn new(journal: Journal, view: ViewChoice) -> WhyNotInquiry {
        WhyNotInquiry {
            search: WhySearch::new(journal.clone(), Aim::Either, true),
            journal,
            found: None,
            prover: None,
            view,
        }
    }

    /// Starts again, and shows no facts that almost fit.
    pub fn hide_near_misses(&mut self) {
        self.search = WhySearch::new(self.journal.clone(), Aim::Either, false);
        (self.found, self.prover) = (None, None);
    }

    /// Works for one slice at proving the yes or the no. Gives what the checker needs to save it, if that is ready.
    pub fn reason(&mut self) -> Option<Reason> {
        let Some(found) = &self.found else {
            self.advance();
            return None;
        };
        let Journal { question, limits, .. } = &self.journal;
        let reason = self
            .prover
            .get_or_insert_with(|| ReasonProver::new(question, *limits, found.clone()))
            .advance()?;
        self.prover = None;
        Some(reason)
    }

    /// Works for one slice, and gives the explanation if it is ready.
    pub fn advance(&mut self) -> Option<WhyNotView> {
        let found = self.search.advance(FUEL)?;
        self.found = Some(found.clone());
        let nodes = found.nodes.into_iter().map(|node| WhyNotNode {
            depth: node.depth,
            kind: node.kind,
            goal: node.goal,
            sentence: node.sentence,
            place: place_in(&self.journal.question, node.span),
        });
        Some(WhyNotView {
            outcome: found.outcome,
            summary: found.summary,
            nodes: nodes.collect(),
            picture: found.scene.and_then(|scene| self.picture(&scene)),
            text: found.text,
        })
    }

    fn picture(&self, scene: &Scene) -> Option<Picture> {
        let theory = &self.journal.question.theory;
        let goal = &self.journal.question.asked().first()?.term;
        match scene {
            Scene::Answer(instance) => {
                Precedent::new(theory, Some(goal), instance).picture(theory, instance, self.view)
            }
            Scene::Attempt { instance, domains, mentioned } => {
                let view = self.view.or_comment(theory);
                let shape = Shape::find(instance, view.kind, Standard::Attempt.for_goal(theory, goal))?;
                let mut picture = shape.draw(theory, instance, domains, view.transposed);
                picture.blame(mentioned, view.transposed);
                Some(picture)
            }
        }
    }
}
