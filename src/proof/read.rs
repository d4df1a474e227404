//! Reading a document.

use super::Proof;
use crate::program::Theory;
use crate::syntax::{Diagnostic, Parsed, Span};

/// A proof as read, with the place of each part. Equal terms share one node.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub proof: Proof,
    pub clauses: Vec<DisplayedClause>,
    pub claim_spans: Vec<Span>,
    pub step_spans: Vec<Span>,
}

#[derive(Clone, Debug)]
pub struct DisplayedClause {
    pub number: u32,
    pub record: Parsed,
}

pub struct Reader {}

impl Document {
    pub fn read(_theory: &Theory, _text: &str) -> Result<Document, Diagnostic> {
        todo!()
    }
}
