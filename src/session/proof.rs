//! Writing a proof as a document, and checking a document.

use kernel::budget::Budget;
use kernel::check::{Checker, Demands, Report};
use kernel::program::Theory;
use kernel::proof::Proof;
use kernel::syntax::Source;

use super::{Error, Limit, Limits, Question};
use crate::engine;

pub fn write_document(theory: &Theory, proof: &Proof, limits: Limits) -> Result<String, Error> {
    limits.bound(|| engine::write_document(theory, proof).map_err(|_| Error::Limit(Limit::ProofSize)))
}

/// A check in progress. It is given text, so it learns nothing from the run that wrote that.
pub struct Check {
    checker: Checker,
    limits: Limits,
    budget: Budget,
}

impl Check {
    /// A `strict` check allows no obligations.
    pub fn new(question: &Question, document: String, strict: bool, limits: Limits) -> Check {
        let checker = Checker::new(
            question.theory.clone(),
            question.goals.to_vec(),
            document,
            Demands { strict, ..Demands::default() },
        );
        Check { checker, limits, budget: limits.budget() }
    }

    /// Works for about `fuel` steps, and gives the report if it is ready.
    pub fn advance(&mut self, fuel: u32) -> Result<Option<Report>, Error> {
        self.budget.spend(|| self.checker.advance(fuel)).map_err(|_| self.limits.out_of_memory())
    }

    pub fn document(&self) -> &Source {
        self.checker.document()
    }
}
