//! What a run keeps of each answer's derivation, and the proof that is built from it.

use std::ops::Range;

use kernel::budget;
use kernel::proof::Proof;
use kernel::term::{Interner, Term};

use super::{Run, out_of_memory};
use crate::engine::proving::lemma::{Entry, LemmaId};
use crate::engine::proving::prover::{LabelLeaf, Prover};
use crate::engine::{Exporter, Heap, RunError, Stored};

/// What the proof of an answer will be built from.
pub(super) enum Derivation {
    /// A copy of `[Log, Values...]`, which costs far less than building steps that nobody may ask for.
    Logged {
        question: usize,
        copy: Stored,
    },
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

    fn build_proof(&self, answers: Range<usize>, label_leaf: LabelLeaf) -> Result<Proof, RunError> {
        let mut heap = Heap::default();
        let mut exporter = Exporter::default();
        exporter.interner = Some(Interner::default());
        let kept =
            (self.forgotten..).zip(&self.derivations).skip(answers.start.saturating_sub(self.forgotten));
        let wanted = kept.take_while(|(number, _)| *number < answers.end && !budget::is_spent());
        let claims: Vec<(Term, Vec<Entry>)> =
            wanted.map(|(_, it)| self.claim(it, &mut heap, &mut exporter)).collect();
        let mut prover = Prover::new(&self.machine, &exporter, label_leaf);
        drop((exporter, heap));
        for (claim, entries) in &claims {
            prover.add_claim(claim.clone(), entries).map_err(RunError::Limit)?;
        }
        Ok(prover.into_proof())
    }

    fn claim(&self, derivation: &Derivation, heap: &mut Heap, exporter: &mut Exporter) -> (Term, Vec<Entry>) {
        match derivation {
            Derivation::Derived(fact, lemma) => {
                (fact.clone(), lemma.iter().copied().map(Entry::Lemma).collect())
            }
            Derivation::Logged { question, copy } => {
                let whole = heap.load(copy);
                let mut parts = Vec::new();
                heap.walk_list(whole, |part| parts.push(part));
                let values: Vec<Term> =
                    parts[1..].iter().map(|value| exporter.export(heap, *value)).collect();
                let claim =
                    self.questions[*question].term.substitute(|variable| values[variable as usize].clone());
                let theory = &self.machine.theory;
                (claim, self.machine.log.export(theory, heap, parts[0], exporter))
            }
        }
    }
}
