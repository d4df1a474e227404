//! Proofs, and what the checker says of them.

use std::fmt;

use kernel::check::{self, Checker};
use serde::{Serialize, Serializer};

use super::context::Context;
use super::{Program, Task};

/// A proof document, with the report of checking that very text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    pub document: String,
    pub report: Report,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Each claim follows from the program. It does not say that the claims are all the answers.
    Checked,
    /// Each claim follows, provided that the report's obligations hold.
    CheckedWithObligations,
    Failed,
}

/// The outcome of a check. It displays as the report document, and serializes as the object that
/// `--json` prints, with each failure, obligation and condition.
#[derive(Clone)]
pub struct Report {
    program: Program,
    report: check::Report,
}

impl Report {
    pub(super) fn task(context: &Context, document: String) -> Task<Report> {
        let program = context.program.clone();
        let mut checker =
            Checker::new(program.theory().clone(), context.goals.clone(), document, context.strict);
        let (limits, mut budget) = (context.limits, context.limits.budget());
        Task::new(move |fuel| {
            let report = budget.spend(|| checker.advance(fuel)).map_err(|_| limits.out_of_memory())?;
            Ok(report.map(|report| Report { program: program.clone(), report }))
        })
    }

    pub fn verdict(&self) -> Verdict {
        match self.report.verdict() {
            check::Verdict::Checked => Verdict::Checked,
            check::Verdict::CheckedWithObligations => Verdict::CheckedWithObligations,
            check::Verdict::Failed(_) => Verdict::Failed,
        }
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

    /// Each failure: the condition (`C1` to `C8`), and what is wrong in words.
    pub fn failures(&self) -> impl Iterator<Item = (&str, &str)> {
        self.report.failures.iter().map(|failure| (failure.condition.id(), failure.detail.as_str()))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.report.text(self.program.theory()))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report.fmt(out)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.report.summary(self.program.theory()).serialize(serializer)
    }
}
