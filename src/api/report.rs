//! Proofs, and what the checker says of them.

use std::fmt;
use std::rc::Rc;

use kernel::check;
use kernel::program::Theory;
use serde::{Serialize, Serializer};

use super::summary::ReportSummary;
use super::{Completeness, Limits, Node, Obligation, Task};
use crate::session::{Check, Question, Rigour};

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
        let mut running = Some(Check::new(question, document, rigour, limits));
        Task::new(move |fuel| {
            let Some(check) = &mut running else { return Ok(None) };
            let Some(report) = check.advance(fuel)? else { return Ok(None) };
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Each claim follows from the program. Whether they are all the answers is for [`Completeness`] to say.
    Checked,
    /// Each claim follows, provided that the report's obligations hold.
    CheckedWithObligations,
    Failed,
}

impl Verdict {
    pub(crate) fn of(report: &check::Report) -> Verdict {
        match report.verdict() {
            check::Verdict::Checked => Verdict::Checked,
            check::Verdict::CheckedWithObligations => Verdict::CheckedWithObligations,
            check::Verdict::Failed(_) => Verdict::Failed,
        }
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
        Verdict::of(&self.report)
    }

    /// Whether no condition failed. There may be obligations.
    pub fn is_valid(&self) -> bool {
        self.report.is_valid()
    }

    pub(crate) fn summary(&self) -> ReportSummary {
        ReportSummary::of(&self.report, &self.theory)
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
        self.summary().serialize(serializer)
    }
}
