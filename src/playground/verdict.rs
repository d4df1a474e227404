//! The checker's report, in words and with places.

use kernel::check::{self, Condition};
use kernel::program::Theory;
use serde::Serialize;

use super::Place;
use super::count_check::why_unsettled;
use super::ending::refusal;
use crate::api::Verdict;
use crate::api::summary::{ConditionId, ObligationKind};
use crate::explain::words::{Speaker, counted};
use crate::session::{Check, FUEL, Limits, Location, Question, Rigour};

/// How many failures, and how many obligations, are listed. The report has them all.
pub(super) const LISTED: usize = 200;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Judgement {
    pub verdict: Verdict,
    /// "153 steps, none taken on trust."
    pub summary: String,
    /// What this verdict does and does not establish.
    pub meaning: &'static str,
    /// What the document claims: the first of `claimed` in all.
    pub claims: Vec<String>,
    pub claimed: usize,
    pub steps: usize,
    /// How many obligations there are, listed or not.
    pub trusted: usize,
    pub conditions: Vec<ConditionRow>,
    pub failures: Vec<FailureRow>,
    pub obligations: Vec<ObligationRow>,
    /// As the command line prints it.
    pub report: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ConditionRow {
    pub id: ConditionId,
    pub name: &'static str,
    pub meaning: &'static str,
    pub covered: usize,
    pub failed: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FailureRow {
    pub condition: ConditionId,
    pub detail: String,
    pub goal: String,
    pub step: Option<usize>,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ObligationRow {
    pub kind: ObligationKind,
    pub goal: String,
    pub sentence: String,
    pub step: Option<usize>,
}

impl ConditionRow {
    pub(super) fn new(report: &check::Report, condition: Condition) -> ConditionRow {
        ConditionRow {
            id: condition.into(),
            name: condition.name(),
            meaning: meaning_of(condition),
            covered: report.covered(condition),
            failed: report.failed(condition),
        }
    }
}

impl FailureRow {
    /// Without its place.
    pub(super) fn new(theory: &Theory, failure: &check::Failure) -> FailureRow {
        FailureRow {
            condition: failure.condition.into(),
            detail: failure.detail.clone(),
            goal: Speaker::new(theory).brief(&failure.subject),
            step: failure.step,
            place: None,
        }
    }
}

impl ObligationRow {
    pub(super) fn new(theory: &Theory, obligation: &check::Obligation) -> ObligationRow {
        let unsettled = |what: &str| format!("{what} {}", why_unsettled(&obligation.reason));
        let sentence = match obligation.kind {
            check::ObligationKind::Absent => "The negated goal has no proof.".to_owned(),
            check::ObligationKind::Collected => "No solution was left out.".to_owned(),
            check::ObligationKind::Assumed => "This held during the run.".to_owned(),
            check::ObligationKind::Cut => "The cut of an earlier clause or branch did not apply.".to_owned(),
            check::ObligationKind::Commit => {
                unsettled("A cut, condition or test went this way when it was reached.")
            }
            check::ObligationKind::Complete => unsettled("The question has just these answers."),
        };
        let goal = Speaker::new(theory).brief(&obligation.goal);
        ObligationRow { kind: obligation.kind.into(), goal, sentence, step: obligation.step }
    }
}

/// A check in progress.
pub struct Judge {
    question: Question,
    check: Check,
}

impl Judge {
    pub(super) fn new(question: Question, document: String, limits: Limits) -> Judge {
        Judge { check: Check::new(&question, document, Rigour::default(), limits), question }
    }

    /// Works for one slice, and gives the verdict if it is ready. An error says why there can be none.
    pub fn advance(&mut self) -> Result<Option<Judgement>, String> {
        let report = self.check.advance(FUEL).map_err(|error| refusal("Checking the proof", &error))?;
        Ok(report.map(|report| self.judgement(&report)))
    }

    fn judgement(&self, report: &check::Report) -> Judgement {
        let theory = &self.question.theory;
        let steps = counted(report.steps, "step");
        let (summary, meaning) = match report.verdict() {
            check::Verdict::Checked if report.claims.is_empty() => (
                "It claims nothing.".to_owned(),
                "A document with no claim has no fault, but it establishes nothing: \
                 not even that there is no answer.",
            ),
            check::Verdict::Checked => (
                format!("{steps}, none taken on trust."),
                "A plain run of the program gives this answer. \
                 This proof alone does not make it the only answer, the best or the first.",
            ),
            check::Verdict::CheckedWithObligations => (
                format!("{steps}, with {} taken on trust.", counted(report.obligations.len(), "obligation")),
                "The answer follows from the program's clauses if the obligations hold. \
                 The steps of its proof do not show that they do.",
            ),
            check::Verdict::Failed(count) => (
                format!("{} in {steps}.", counted(count, "failure")),
                "This proof does not establish its claim. The claim may still be true.",
            ),
        };
        let failure = |failure: &check::Failure| FailureRow {
            place: failure.span.map(|span| Place::new(&Location::new(self.check.document(), span))),
            ..FailureRow::new(theory, failure)
        };
        let obligation = |obligation| ObligationRow::new(theory, obligation);
        Judgement {
            verdict: Verdict::of(report),
            summary,
            meaning,
            claims: report
                .claims
                .iter()
                .take(LISTED)
                .map(|claim| Speaker::new(theory).brief(claim))
                .collect(),
            claimed: report.claims.len(),
            steps: report.steps,
            trusted: report.obligations.len(),
            conditions: report.conditions().map(|condition| ConditionRow::new(report, condition)).collect(),
            failures: report.failures.iter().take(LISTED).map(failure).collect(),
            obligations: report.obligations.iter().take(LISTED).map(obligation).collect(),
            report: report.text(theory),
        }
    }
}

fn meaning_of(condition: Condition) -> &'static str {
    match condition {
        Condition::Resolution => "Steps are instances of their clauses.",
        Condition::WellFounded => "No step depends on itself.",
        Condition::Justification => "Each step has a fitting justification.",
        Condition::Coverage => "Each claim and each use has a step.",
        Condition::ReDecision => "Tests and calculations hold again.",
        Condition::BoundaryConsistency => "Cuts and conditions go as in a plain run.",
        Condition::Relevance => "Each step serves the question.",
        Condition::WitnessIntegrity => "Invented values are the right ones.",
        Condition::Settlement => "Negations, collections and cuts hold.",
        Condition::Answers => "The checker’s own run agrees.",
    }
}
