//! The trusted part: confirms a proof against its program, and never calls the engine.

mod report;

use std::rc::Rc;

pub use report::{Condition, Failure, Obligation, ObligationKind, Report, Summary, Verdict};

use crate::program::Theory;
use crate::proof::{Document, Justification};
use crate::syntax::Parsed;
use crate::term::Term;

/// How an honest proof justifies a goal that has no derivation of its own: a builtin, a negation, a
/// collection, a cut, a caught exception, or a call of a dynamic or mode-tabled predicate.
pub fn leaf_justification(_theory: &Theory, _goal: &Term) -> Justification {
    todo!()
}

pub struct Checker {}

impl Checker {
    pub fn new(_theory: Rc<Theory>, _goals: Vec<Parsed>, _document: String, _strict: bool) -> Checker {
        todo!()
    }

    pub fn advance(&mut self, _fuel: u32) -> Option<Report> {
        todo!()
    }

    pub fn finish(self) -> Report {
        todo!()
    }

    pub fn into_document(self) -> Document {
        todo!()
    }
}
