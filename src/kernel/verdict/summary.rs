//! A report as the object that JSON and JavaScript show.

use serde::Serialize;

use super::Completeness;
use crate::check::{self, Condition, ReportTerms};
use crate::program::Theory;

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

impl From<&check::Report> for Verdict {
    fn from(report: &check::Report) -> Verdict {
        match report.verdict() {
            check::Verdict::Checked => Verdict::Checked,
            check::Verdict::CheckedWithObligations => Verdict::CheckedWithObligations,
            check::Verdict::Failed(_) => Verdict::Failed,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ReportSummary {
    /// What the proof claims.
    pub answers: Vec<String>,
    /// No condition failed. There may be obligations.
    pub valid: bool,
    pub verdict: Verdict,
    pub steps: usize,
    pub claims: usize,
    /// Steps confirmed as instances of clauses.
    pub verified: usize,
    /// Builtin steps that held again.
    pub redecided: usize,
    /// Control steps that follow a branch.
    pub composed: usize,
    pub uses: usize,
    /// The obligations: what the checker took on trust.
    pub trusted: Vec<Obligation>,
    pub failures: Vec<Failure>,
    /// If there are failures: the files that have changed since the proof was written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changed_inputs: Vec<String>,
    pub conditions: Vec<ConditionSummary>,
    /// What a complete check established.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completeness: Option<Completeness>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum ConditionId {
    C1,
    C2,
    C3,
    C4,
    C5,
    C6,
    C7,
    C8,
    C9,
    C10,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ObligationKind {
    Absent,
    Collected,
    Assumed,
    Cut,
    /// A cut, a condition or a term test may have gone another way when it was called.
    Commit,
    /// The question may have other answers than those claimed.
    Complete,
}

/// Something that the steps of a proof do not show.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Obligation {
    pub kind: ObligationKind,
    pub reason: String,
    pub conclusion: String,
    /// The index of its step, from 0. An obligation of kind `complete` is about a question, and has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Failure {
    pub condition: ConditionId,
    pub detail: String,
    pub conclusion: String,
    /// The index of the step at fault, from 0, if it is a step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    /// Its place in the document, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ConditionSummary {
    pub id: ConditionId,
    pub name: &'static str,
    pub covered: usize,
    pub failed: usize,
}

impl From<Condition> for ConditionId {
    fn from(condition: Condition) -> ConditionId {
        match condition {
            Condition::Resolution => ConditionId::C1,
            Condition::WellFounded => ConditionId::C2,
            Condition::Justification => ConditionId::C3,
            Condition::Coverage => ConditionId::C4,
            Condition::ReDecision => ConditionId::C5,
            Condition::BoundaryConsistency => ConditionId::C6,
            Condition::Relevance => ConditionId::C7,
            Condition::WitnessIntegrity => ConditionId::C8,
            Condition::Settlement => ConditionId::C9,
            Condition::Answers => ConditionId::C10,
        }
    }
}

impl From<check::ObligationKind> for ObligationKind {
    fn from(kind: check::ObligationKind) -> ObligationKind {
        match kind {
            check::ObligationKind::Absent => ObligationKind::Absent,
            check::ObligationKind::Collected => ObligationKind::Collected,
            check::ObligationKind::Assumed => ObligationKind::Assumed,
            check::ObligationKind::Cut => ObligationKind::Cut,
            check::ObligationKind::Commit => ObligationKind::Commit,
            check::ObligationKind::Complete => ObligationKind::Complete,
        }
    }
}

impl Obligation {
    #[doc(hidden)]
    pub fn list(obligations: &[check::Obligation], terms: &ReportTerms) -> Vec<Obligation> {
        let shown = |obligation: &check::Obligation| Obligation {
            kind: obligation.kind.into(),
            reason: match obligation.reason.as_atom() {
                Some(name) => name.to_string(),
                None => terms.plain(&obligation.reason),
            },
            conclusion: terms.plain(&obligation.goal),
            step: obligation.step,
        };
        obligations.iter().map(shown).collect()
    }
}

impl ReportSummary {
    pub fn of(report: &check::Report, theory: &Theory) -> ReportSummary {
        let terms = report.terms(theory);
        let failures = report.failures.iter().map(|failure| Failure {
            condition: failure.condition.into(),
            detail: failure.detail.clone(),
            conclusion: terms.plain(&failure.subject),
            step: failure.step,
            line: failure.position.map(|position| position.line),
            column: failure.position.map(|position| position.column),
        });
        let conditions = report.conditions().map(|condition| ConditionSummary {
            id: condition.into(),
            name: condition.name(),
            covered: report.covered(condition),
            failed: report.failed(condition),
        });
        ReportSummary {
            answers: report.claims.iter().map(|claim| terms.plain(claim)).collect(),
            valid: report.is_valid(),
            verdict: report.into(),
            steps: report.steps,
            claims: report.claims.len(),
            verified: report.verified,
            redecided: report.recomputed,
            composed: report.composed,
            uses: report.uses,
            trusted: Obligation::list(&report.obligations, &terms),
            failures: failures.collect(),
            changed_inputs: report.changed_inputs.clone(),
            conditions: conditions.collect(),
            completeness: Completeness::of(report, theory),
        }
    }
}
