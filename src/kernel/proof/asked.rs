//! The `asked` records, which say how many claims each question has and whether its run was finished.
//!
//! They follow the last step. The name is reserved only in a complete check, so they are read as claims and
//! told apart at the end.

use rustc_hash::FxHashSet;

use super::Document;
use crate::syntax::{Diagnostic, Span};
use crate::term::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asked {
    /// From 1.
    pub question: usize,
    pub claims: usize,
    /// The run found no further answer.
    pub is_all: bool,
    pub span: Span,
}

impl Asked {
    fn read(fields: &[Term], span: Span) -> Option<Asked> {
        let count = |term: &Term| usize::try_from(term.as_int()?).ok();
        let [question, claims, extent] = fields else { return None };
        let is_all = match extent.parts()? {
            ("all", []) => true,
            ("more", []) => false,
            _ => return None,
        };
        Some(Asked { question: count(question)?, claims: count(claims)?, is_all, span })
    }
}

/// Whether a complete check would read the term as something other than a claim of itself.
pub fn looks_asked(mut term: &Term) -> bool {
    while let Some(("claim", [inner])) = term.parts() {
        term = inner;
    }
    matches!(term.parts(), Some(("asked", [_, _, _])))
}

impl Document {
    /// Whether some claim can only be meant as a complete check reads it. Each claim of a valid proof has a
    /// step, so this holds of no proof that is valid as it stands.
    pub(super) fn is_written_for_complete_check(&self) -> bool {
        let mut unproved: FxHashSet<&Term> =
            self.proof.claims.iter().filter(|claim| looks_asked(claim)).collect();
        if !unproved.is_empty() {
            for step in self.proof.steps.iter().filter(|step| looks_asked(&step.goal)) {
                unproved.remove(&step.goal);
            }
        }
        !unproved.is_empty()
    }

    /// Takes the records out of the claims, and unwraps the claims that look like them.
    pub(super) fn separate_asked(&mut self) -> Result<(), Diagnostic> {
        let steps_end = self.step_spans.last().map_or(0, |span| span.end);
        let (terms, spans) = (std::mem::take(&mut self.proof.claims), std::mem::take(&mut self.claim_spans));
        for (term, span) in terms.iter().zip(spans) {
            let claim = match term.parts() {
                Some(("asked", fields @ [_, _, _])) if span.start >= steps_end => {
                    self.add_asked(fields, span).map_err(|message| Diagnostic::error(message, span))?;
                    continue;
                }
                Some(("claim", [inner])) if looks_asked(inner) => inner,
                _ => term,
            };
            self.proof.claims.push(claim.clone());
            self.claim_spans.push(span);
        }
        Ok(())
    }

    fn add_asked(&mut self, fields: &[Term], span: Span) -> Result<(), &'static str> {
        let asked = Asked::read(fields, span)
            .ok_or("an asked record has the number of a question, a count of claims, and all or more")?;
        if asked.question <= self.asked.last().map_or(0, |last| last.question) {
            return Err("asked records number the questions from 1, in order, each once");
        }
        self.asked.push(asked);
        Ok(())
    }
}
