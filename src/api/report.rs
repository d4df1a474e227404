//! Proofs, and what the checker says of them.

use std::fmt;
use std::rc::Rc;

use kernel::check;
use kernel::program::Theory;
use kernel::verdict::{Examination, ReportSummary, Subject};
use serde::{Serialize, Serializer};

use super::{Completeness, Limits, Node, Obligation, Task, Verdict};
use crate::session::{Question, Rigour};

/// A proof document, with the report of checking that very text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    pub document: String,
    pub report: Report,
}

impl Proof {
    /// Checks the document.
    pub(super) fn task(question: &Question, document: String, rigour: Rigour, limits: Limits) -> Task<Proof> {
        let theory = question.theory.clone();
        let subject = Subject { theory: theory.clone(), goals: question.goals.to_vec(), earlier: Vec::new() };
        let mut running = Some(Examination::new(subject, document, rigour, limits.into()));
        Task::new(move |fuel| {
            let Some(check) = &mut running else { return Ok(None) };
            let Some(report) = check.advance(fuel).map_err(|_| limits.out_of_memory())? else {
                return Ok(None);
            };
            let report = Report { theory: theory.clone(), report };
            Ok(running.take().map(|check| Proof { document: check.into_text(), report }))
        })
    }

    /// What the document says, as sentences with their files and lines. A step that is used twice is opened once.
    pub fn tree(&self) -> Node {
        let Report { theory, report, .. } = &self.report;
        Node::of_document(theory, self.document.clone(), report.completeness.is_some())
    }
}

/// The outcome of a check. It displays as the report document, and serializes as the object that
/// `--json` prints, with each failure, obligation and condition.
#[derive(Clone)]
pub struct Report {
    theory: Rc<Theory>,
    report: check::Report,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        Verdict::from(&self.report)
    }

    /// Whether no condition failed. There may be obligations.
    pub fn is_valid(&self) -> bool {
        self.report.is_valid()
    }

    pub fn claims(&self) -> usize {
        self.report.claims.len()
    }

    pub fn steps(&self) -> usize {
        self.report.steps
    }

    /// How many things the checker took on trust.
    pub fn obligations(&self) -> usize {
        self.report.obligations.len()
    }

    /// What the checker took on trust.
    pub fn trusted(&self) -> Vec<Obligation> {
        Obligation::list(&self.report.obligations, &self.report.terms(&self.theory))
    }

    /// What a [complete](super::Request::complete) check established. `None` for any other.
    pub fn completeness(&self) -> Option<Completeness> {
        Completeness::of(&self.report, &self.theory)
    }

    /// If the check failed: the names of the files that have changed since the proof was written.
    pub fn changed_inputs(&self) -> &[String] {
        &self.report.changed_inputs
    }

    /// Each failure: the condition (`C1` to `C10`), and what is wrong in words.
    pub fn failures(&self) -> impl Iterator<Item = (&str, &str)> {
        self.report.failures.iter().map(|failure| (failure.condition.id(), failure.detail.as_str()))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.report.text(&self.theory))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report.fmt(out)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ReportSummary::of(&self.report, &self.theory).serialize(serializer)
    }
}
