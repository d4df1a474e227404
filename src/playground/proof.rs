//! The proof of one answer as the page shows it: its tree, the card of each step, and its picture.

use std::cell::OnceCell;

use kernel::verdict::Context;
use serde::Serialize;

use super::ending::refusal;
use super::origins::Origins;
use super::place::place_in;
use super::view::Precedent;
use super::{Picture, Place, ViewChoice};
use crate::explain::trace::Domains;
use crate::explain::words::{Binding, FULL};
use crate::explain::{ProofTree, StepKind};
use crate::session::{Limits, write_document};

const MAX_USES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Use {
    pub goal: String,
    pub entry: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StepDetail {
    pub step: usize,
    /// Its place in the tree.
    pub entry: u32,
    /// This is a later use of a step that has appeared before.
    pub repeat: bool,
    /// The latest step that has appeared by here, which is how far the board is filled.
    pub reached: usize,
    pub goal: String,
    pub kind: StepKind,
    pub label: String,
    pub sentence: String,
    pub bindings: Vec<Binding>,
    pub uses: Vec<Use>,
    /// Its clause; for a step with none, the goal in the clause that uses it.
    pub place: Option<Place>,
    /// The entry above it.
    pub parent: Option<u32>,
}

pub struct ProofView {
    pub tree: ProofTree,
    /// For the check of its document.
    pub context: Context,
    pub(super) limits: Limits,
    precedent: Precedent,
    origins: OnceCell<Origins>,
}

impl ProofView {
    pub(super) fn new(tree: ProofTree, limits: Limits, precedent: Precedent, context: Context) -> ProofView {
        ProofView { tree, limits, precedent, context, origins: OnceCell::new() }
    }

    /// A step where it first appears.
    pub fn detail(&self, step: usize) -> Option<StepDetail> {
        self.detail_at(self.tree.home(step)?)
    }

    pub fn detail_at(&self, entry: u32) -> Option<StepDetail> {
        let tree = &self.tree;
        let position = tree.position(entry)?;
        // The slider passes through private steps too, and the card then stays with the goal that they serve.
        let shown = tree.position(tree.public_entry(entry))?.step;
        let step = &tree.proof().steps[shown];
        let mut speaker = tree.speaker();
        let goal = speaker.text(&step.goal, FULL);
        let (sentence, bindings, uses) = match tree.public_uses(shown) {
            Some(entries) => {
                let sentence = tree.library_sentence(step, &entries, &mut speaker);
                let used = |entry| Use { goal: speaker.brief(&tree.step(entry).goal), entry: Some(entry) };
                (sentence, Vec::new(), entries.into_iter().take(MAX_USES).map(used).collect())
            }
            None => {
                let sentence = tree.sentence(step, &mut speaker);
                let bindings = tree
                    .named_bindings(step)
                    .map(|(name, value)| speaker.binding(*name, value, FULL))
                    .collect();
                let used = |goal| Use {
                    goal: speaker.brief(goal),
                    entry: tree.steps_of(goal).first().and_then(|used| tree.use_of(shown, *used)),
                };
                (sentence, bindings, step.uses.iter().take(MAX_USES).map(used).collect())
            }
        };
        Some(StepDetail {
            step: position.step,
            entry,
            repeat: position.repeat,
            reached: position.reached,
            goal,
            kind: tree.kind(step),
            label: tree.label(step),
            sentence,
            bindings,
            uses,
            place: place_in(tree.question(), tree.span_at(entry)),
            parent: position.parent,
        })
    }

    /// The whole answer, each mark with the step that placed it.
    pub fn picture(&self, view: ViewChoice) -> Option<Picture> {
        let theory = self.tree.theory();
        let (claim, view) = (self.tree.proof().claims.first()?, view.or_comment(theory));
        let shape = self.precedent.shape(claim, view.kind)?;
        let mut picture = shape.draw(theory, claim, &Domains::default(), view.transposed);
        let steps = self.origins.get_or_init(|| Origins::trace(&self.tree)).cells(&shape);
        for mark in &mut picture.marks {
            mark.step = Some(steps.get(mark.cell).copied().unwrap_or(0));
        }
        Some(picture)
    }

    pub fn document(&self) -> Result<String, String> {
        let mut document = write_document(self.tree.theory(), self.tree.proof(), self.limits)
            .map_err(|error| refusal("Writing the proof", &error))?;
        if let Some(caveat) = &self.context.caveat {
            document.insert_str(0, &caveat.comment(self.tree.theory()));
        }
        Ok(document)
    }
}
