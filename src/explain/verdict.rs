//! The checker's report, in words and with places.

use kernel::check::{self, Checker, Condition, ObligationKind};
use serde::Serialize;

use super::words::{Speaker, counted};
use super::workspace::Text;
use super::{Place, Question};

/// How many failures, and how many obligations, are listed. The report has them all.
const LISTED: usize = 200;

#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    pub verdict: &'static str,
    pub summary: String,
    pub meaning: &'static str,
    pub steps: usize,
    pub conditions: Vec<Outcome>,
    pub failures: Vec<Failure>,
    pub obligations: Vec<Obligation>,
    pub report: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    pub id: &'static str,
    pub name: &'static str,
    pub meaning: &'static str,
    pub covered: usize,
    pub failed: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    pub condition: &'static str,
    pub detail: String,
    pub goal: String,
    pub step: Option<usize>,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Obligation {
    pub kind: &'static str,
    pub goal: String,
    pub sentence: &'static str,
    pub step: usize,
}

impl Verdict {
    pub fn of(question: &Question, document: &str) -> Verdict {
        let theory = &question.theory;
        let report = Checker::new(theory.clone(), question.goals(), document.to_owned(), false).finish();
        let steps = counted(report.steps, "step");
        let (summary, meaning) = match report.verdict() {
            check::Verdict::Checked => (
                format!("{steps}, none taken on trust."),
                "The answer follows from the program's clauses, read as logic. \
                 That does not make it the only answer, the best or the first.",
            ),
            check::Verdict::CheckedWithObligations => (
                format!("{steps}, with {} taken on trust.", counted(report.obligations.len(), "obligation")),
                "The answer follows from the program's clauses if the obligations hold. \
                 The checker does not search, so it cannot confirm them.",
            ),
            check::Verdict::Failed(count) => (
                format!("{} in {steps}.", counted(count, "failure")),
                "This proof does not establish its claim. The claim may still be true.",
            ),
        };
        let outcome = |condition: Condition| Outcome {
            id: condition.id(),
            name: condition.name(),
            meaning: condition.meaning(),
            covered: report.covered(condition),
            failed: report.failed(condition),
        };
        let failure = |failure: &check::Failure| Failure {
            condition: failure.condition.id(),
            detail: failure.detail.clone(),
            goal: Speaker::new(theory).brief(&failure.subject),
            step: failure.step,
            place: failure.span.map(|span| Place::new(Text::Proof, document, span)),
        };
        let obligation = |obligation: &check::Obligation| Obligation {
            kind: obligation.kind.name(),
            goal: Speaker::new(theory).brief(&obligation.goal),
            sentence: match obligation.kind {
                ObligationKind::Absent => "The negated goal has no proof.",
                ObligationKind::Collected => "No solution was left out.",
                ObligationKind::Assumed => "This held during the run.",
                ObligationKind::Cut => "The cut of an earlier clause or branch did not apply.",
            },
            step: obligation.step,
        };
        Verdict {
            verdict: report.verdict().name(),
            summary,
            meaning,
            steps: report.steps,
            conditions: Condition::ALL.map(outcome).into(),
            failures: report.failures.iter().take(LISTED).map(failure).collect(),
            obligations: report.obligations.iter().take(LISTED).map(obligation).collect(),
            report: report.text(theory),
        }
    }
}
