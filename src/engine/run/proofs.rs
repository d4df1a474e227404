//! What a run keeps of each answer's derivation, and the proof that is built from it.

use std::ops::Range;

use kernel::budget;
use kernel::proof::{Learned, MAX_LEARNED_SIZE, Proof};
use kernel::term::{Interner, Term};

use super::{Run, out_of_memory};
use crate::engine::proving::lemma::{Entry, LemmaId};
use crate::engine::proving::prover::{LabelLeaf, Prover};
use crate::engine::proving::saved::SavedLog;
use crate::engine::proving::steps::Steps;
use crate::engine::{Exporter, RunError};

/// Room for a condition of a nogood while it is written and checked, several times over.
const BYTES_PER_CONDITION: usize = 256;

/// What the proof of an answer will be built from.
pub(super) enum Derivation {
    Logged { question: usize, copy: SavedLog },
    Derived(Term, Option<LemmaId>),
}

impl Run {
    /// Frees what the proofs of the answers before this one would need.
    pub fn forget_proofs(&mut self, before: usize) {
        let count = before.saturating_sub(self.forgotten).min(self.derivations.len());
        for derivation in self.derivations.drain(..count) {
            if let Derivation::Logged { copy, .. } = derivation {
                self.machine.meter.held_bytes -= copy.bytes();
            }
        }
        self.forgotten += count;
    }

    /// Under `Keep::Proofs`: the proof of these answers, counted from 0 in the order given so far.
    pub fn proof(&self, answers: Range<usize>, label_leaf: LabelLeaf) -> Result<Proof, RunError> {
        self.budget().spend(|| self.build_proof(answers, label_leaf)).map_err(out_of_memory)?
    }

    /// Under `Keep::Proofs`: the nogoods of the hard labelings so far. It takes about as long as they did.
    pub fn learned(&self) -> Vec<Learned> {
        self.machine.fd.certificates.records(MAX_LEARNED_SIZE.min(budget::room() / BYTES_PER_CONDITION))
    }

    fn build_proof(&self, answers: Range<usize>, label_leaf: LabelLeaf) -> Result<Proof, RunError> {
        let (mut steps, mut interner) = (Steps::default(), Some(Interner::default()));
        let kept =
            (self.forgotten..).zip(&self.derivations).skip(answers.start.saturating_sub(self.forgotten));
        for (_, derivation) in kept.take_while(|(number, _)| *number < answers.end && !budget::is_spent()) {
            let mut exporter = Exporter::default();
            (exporter.interner, exporter.first_variable) = (interner, steps.variables);
            let (claim, entries) = self.claim(derivation, &mut exporter);
            let prover = Prover::new(&self.machine, &mut steps, &entries, &exporter, label_leaf);
            interner = exporter.interner.take();
            drop(exporter);
            prover.add_claim(claim).map_err(RunError::Limit)?;
        }
        drop(interner);
        Ok(steps.into_proof())
    }

    fn claim(&self, derivation: &Derivation, exporter: &mut Exporter) -> (Term, Vec<Entry>) {
        match derivation {
            Derivation::Derived(fact, lemma) => {
                (fact.clone(), lemma.iter().copied().map(Entry::Lemma).collect())
            }
            Derivation::Logged { question, copy } => {
                let (values, entries) = copy.export(&self.machine, exporter);
                let question = &self.questions[*question].term;
                (question.substitute(|variable| values[variable as usize].clone()), entries)
            }
        }
    }
}
