//! How a document shows a clause.

use crate::atom;
use crate::program::{Clause, ClauseKind};
use crate::term::Term;

/// The rule-language statement for a clause, over the clause's own variables.
pub fn display(clause: &Clause) -> Term {
    let (head, body) = (clause.head.clone(), clause.body.clone());
    match clause.kind {
        ClauseKind::Fact => Term::compound(atom!("fact"), [head]),
        ClauseKind::Backward => Term::compound(atom!("implied_by"), [head, body]),
        ClauseKind::Forward => Term::compound(atom!("implies"), [body, head]),
        ClauseKind::Contradiction => Term::compound(atom!("contradiction"), [body]),
        ClauseKind::Query | ClauseKind::Directive => Term::compound(atom!("query"), [body]),
    }
}
