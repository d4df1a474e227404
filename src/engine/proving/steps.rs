//! The steps of a proof as they are finished, over all its claims.

use indexmap::IndexMap;
use kernel::proof::{Proof, Step};
use kernel::term::Term;
use rustc_hash::FxBuildHasher;

use super::stretch::Stretch;

pub struct Finished {
    pub step: Step,
    /// The places of the steps that it uses.
    pub uses: Vec<u32>,
    /// The part of a claim's own log that it was made from.
    pub stretch: Option<Stretch>,
}

#[derive(Default)]
pub struct Steps {
    /// Each goal keeps the derivation that finished first, so every use precedes its step.
    pub finished: IndexMap<Term, Finished, FxBuildHasher>,
    pub claims: Vec<Term>,
    /// The places of the claims' steps.
    pub roots: Vec<u32>,
    /// How many variables they have.
    pub variables: u32,
}

impl Steps {
    /// Gives the place of the goal's step.
    pub fn finish(&mut self, mut finished: Finished) -> u32 {
        finished.step.uses.shrink_to_fit();
        let entry = self.finished.entry(finished.step.goal.clone());
        let place = entry.index() as u32;
        entry.or_insert(finished);
        place
    }

    /// The steps that the claims rest on, depth first.
    pub fn into_proof(self) -> Proof {
        let mut unplaced: Vec<Option<Finished>> = self.finished.into_values().map(Some).collect();
        let mut steps = Vec::with_capacity(unplaced.len());
        let mut pending: Vec<u32> = self.roots.into_iter().rev().collect();
        while let Some(index) = pending.pop() {
            if let Some(Finished { step, uses, .. }) = unplaced[index as usize].take() {
                steps.push(step);
                pending.extend(uses.into_iter().rev());
            }
        }
        Proof { claims: self.claims, steps }
    }
}
