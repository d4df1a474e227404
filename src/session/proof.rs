//! Writing a proof as a document.

use kernel::program::Theory;
use kernel::proof::Proof;

use super::{Error, Limit, Limits, Rigour, Session};
use crate::engine;

pub fn write_document(theory: &Theory, proof: &Proof, limits: Limits) -> Result<String, Error> {
    limits.bound(|| engine::write_document(theory, proof).map_err(|_| Error::Limit(Limit::ProofSize)))
}

impl Session {
    /// Under `Keep::Proofs`: the document that proves all the answers so far, for a check of this rigour.
    pub fn document(&self, rigour: Rigour) -> Result<String, Error> {
        let theory = &self.question.theory;
        self.limits.bound(|| {
            let proof = self.proof(0..self.statistics().answers as usize)?;
            let written = if rigour.complete {
                engine::write_complete_document(theory, &proof, self.run.tallies(), &self.run.learned())
            } else {
                engine::write_document(theory, &proof)
            };
            written.map_err(|_| Error::Limit(Limit::ProofSize))
        })
    }
}
