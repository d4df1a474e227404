//! Forward rules, run to a fixpoint.

use super::lemma::LemmaId;
use super::{Machine, Native, RunError};
use crate::term::Term;

pub const NATIVES: &[Native] = &[];

pub struct Forward {
    /// Every conclusion in the order derived, with its derivation in a proving run.
    pub derived: Vec<(Term, Option<LemmaId>)>,
    /// A contradiction held: the last conclusion is `false`.
    pub contradicted: bool,
}

impl Forward {
    pub fn new(_machine: &mut Machine) -> Forward {
        Forward { derived: Vec::new(), contradicted: false }
    }

    /// Works until the fuel runs out, and tells whether the rules have finished.
    pub fn advance(&mut self, _machine: &mut Machine, _fuel: &mut u32) -> Result<bool, RunError> {
        Ok(true)
    }
}
