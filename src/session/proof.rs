//! Writing a proof as a document, and checking a document.

use kernel::budget::Budget;
use kernel::check::{Checker, Demands, Report};
use kernel::program::Theory;
use kernel::proof::Proof;
use kernel::syntax::Source;

use super::{Error, Limit, Limits, Question, Session};
use crate::engine;

pub fn write_document(theory: &Theory, proof: &Proof, limits: Limits) -> Result<String, Error> {
    limits.bound(|| engine::write_document(theory, proof).map_err(|_| Error::Limit(Limit::ProofSize)))
}

/// What a check is to demand beyond C1 to C8.
#[derive(Clone, Copy, Default)]
pub struct Rigour {
    pub strict: bool,
    pub complete: bool,
}

impl Session {
    /// Under `Keep::Proofs`: the document that proves all the answers so far, for a check of this rigour.
    pub fn document(&self, rigour: Rigour) -> Result<String, Error> {
        let theory = &self.question.theory;
        self.limits.bound(|| {
            let proof = self.proof(0..self.statistics().answers as usize)?;
            let written = if rigour.complete {
                engine::write_complete_document(theory, &proof, self.tallies(), &self.run.learned())
            } else {
                engine::write_document(theory, &proof)
            };
            written.map_err(|_| Error::Limit(Limit::ProofSize))
        })
    }
}

/// A check in progress. It is given text, so it learns nothing from the run that wrote that.
pub struct Check {
    checker: Checker,
    limits: Limits,
    budget: Budget,
}

impl Check {
    pub fn new(question: &Question, document: String, rigour: Rigour, limits: Limits) -> Check {
        let demands =
            Demands { strict: rigour.strict, complete: rigour.complete, rerun_steps: limits.rerun_steps };
        let checker = Checker::new(question.theory.clone(), question.goals.to_vec(), document, demands)
            .after(question.earlier.to_vec());
        Check { checker, limits, budget: limits.budget() }
    }

    /// Works for about `fuel` steps, and gives the report if it is ready.
    pub fn advance(&mut self, fuel: u32) -> Result<Option<Report>, Error> {
        self.budget.spend(|| self.checker.advance(fuel)).map_err(|_| self.limits.out_of_memory())
    }

    pub fn document(&self) -> &Source {
        self.checker.document()
    }

    pub fn into_text(self) -> String {
        self.checker.into_text()
    }
}
