//! The checker's report, in words and with places.

use serde::Serialize;

use super::claims::fingerprint;
use super::examination::FUEL;
use super::{
    Caveat, CheckLimits, ConditionId, Examination, ObligationKind, Place, Rigour, ShownAnswer, Subject,
    Verdict,
};
use crate::check::{self, Condition};
use crate::program::Theory;
use crate::words::{Lettering, Speaker, assumption, clause_label, counted, cutting_clause, why_unsettled};

/// How many failures, and how many obligations, are listed. The report has them all.
pub(super) const LISTED: usize = 200;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Judgement {
    /// With a caveat, it is never `checked`.
    pub verdict: Verdict,
    /// The claim rests on a kept solution, so the steps are judged, but not whether a plain run gives it.
    pub caveat: Option<Caveat>,
    /// "153 steps, none taken on trust."
    pub summary: String,
    /// What this verdict does and does not establish.
    pub meaning: &'static str,
    /// What the document claims: the first of `claimed` in all.
    pub claims: Vec<String>,
    pub claimed: usize,
    /// Of the first claim.
    pub fingerprint: Option<u64>,
    pub steps: usize,
    /// How many obligations there are, listed or not.
    pub trusted: usize,
    pub conditions: Vec<ConditionRow>,
    /// The causes.
    pub failures: Vec<FailureRow>,
    /// The first of the `stranded` steps, which no claim reaches because of those.
    pub consequences: Vec<FailureRow>,
    pub stranded: usize,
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
    /// The goal lettered on its own, by which another check's obligation is known to be the same.
    pub key: String,
    pub sentence: String,
    pub step: Option<usize>,
    /// For a cut, the earlier clause.
    pub place: Option<Place>,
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
        let reason = obligation.reason.as_atom().map(|reason| reason.name());
        let cutting = cutting_clause(theory, &obligation.reason)
            .filter(|_| obligation.kind == check::ObligationKind::Cut);
        let place = cutting
            .and_then(|clause| clause.span)
            .and_then(|span| Some(Place::new(span.file.among(&theory.sources)?, span)));
        let sentence = match obligation.kind {
            check::ObligationKind::Absent => "The negated goal has no proof.".to_owned(),
            check::ObligationKind::Collected => {
                "The solutions that this rests on are just those of its goal: none was left out, and none added.".to_owned()
            }
            check::ObligationKind::Assumed => assumption(theory, &obligation.goal, reason).to_owned(),
            check::ObligationKind::Cut => match cutting.zip(place.as_ref()) {
                Some((clause, place)) => format!(
                    "The earlier {}, on line {}, did not reach its cut, which would have blocked this.",
                    clause_label(clause),
                    place.line
                ),
                None if reason == Some("earlier_branch") => "The left branch did not reach its cut, which would have blocked the right one.".to_owned(),
                None => "An earlier clause in the library did not reach its cut.".to_owned(),
            },
            check::ObligationKind::Commit => {
                unsettled("A cut, condition or test went this way when it was reached.")
            }
            check::ObligationKind::Complete => unsettled("The question has just these answers."),
        };
        let goal = Speaker::new(theory).brief(&obligation.goal);
        ObligationRow {
            kind: obligation.kind.into(),
            key: goal.clone(),
            goal,
            sentence,
            step: obligation.step,
            place,
        }
    }
}

/// The check of one document, in progress.
pub struct Judge {
    check: Examination,
    caveat: Option<Caveat>,
    shown: Option<ShownAnswer>,
}

impl Judge {
    pub fn new(subject: Subject, document: String, limits: CheckLimits, caveat: Option<Caveat>) -> Judge {
        Judge { check: Examination::new(subject, document, Rigour::default(), limits), caveat, shown: None }
    }

    /// For a verdict that is to stand beside this answer.
    pub fn beside(self, shown: Option<ShownAnswer>) -> Judge {
        Judge { shown, ..self }
    }

    /// Works for one slice, and gives the verdict if it is ready. An error says why there can be none.
    pub fn advance(&mut self) -> Result<Option<Judgement>, String> {
        let report = self.check.advance(FUEL).map_err(|limit| limit.sentence("Checking the proof"))?;
        let Some(report) = report else { return Ok(None) };
        let is_of_another =
            self.shown.as_ref().is_some_and(|shown| !shown.is_claimed(&self.check.subject, &report.claims));
        let judgement = match &self.caveat {
            Some(caveat) => self.judgement_of_steps(report, caveat),
            None => self.judgement(&report),
        };
        if is_of_another && judgement.verdict != Verdict::Failed {
            return Err(
                "The proof is of another claim than the answer that is shown. Do not rely on this answer."
                    .to_owned(),
            );
        }
        Ok(Some(judgement))
    }

    /// A plain run goes on to the optimum, so nobody claims that it gives this answer, which is what C6 tests.
    fn judgement_of_steps(&self, mut report: check::Report, caveat: &Caveat) -> Judgement {
        let theory = &self.check.subject.theory;
        let text = caveat.comment(theory) + &report.text(theory);
        report.failures.retain(|it| it.condition != Condition::BoundaryConsistency || it.step.is_some());
        report.obligations.retain(|obligation| obligation.kind != check::ObligationKind::Commit);
        let mut judgement = Judgement { report: text, ..self.judgement(&report) };
        if !report.is_valid() {
            return judgement;
        }
        judgement.conditions.retain(|row| row.id != ConditionId::C6);
        let steps = counted(report.steps, "step");
        let on_trust = "any cuts and conditions taken on trust";
        let summary = match report.obligations.len() {
            0 => format!("It meets every constraint. {steps}, with {on_trust}."),
            others => format!("{steps}, with {} and {on_trust}.", counted(others, "obligation")),
        };
        Judgement {
            verdict: Verdict::CheckedWithObligations,
            caveat: Some(caveat.clone()),
            summary,
            meaning: "The steps of the proof fit the program, and their constraints and calculations hold. \
                      A plain run goes on searching, so it may give another answer.",
            ..judgement
        }
    }

    fn judgement(&self, report: &check::Report) -> Judgement {
        let theory = &self.check.subject.theory;
        let steps = counted(report.steps, "step");
        // One missing link strands every step below it.
        let is_stranded =
            |failure: &&check::Failure| failure.condition == Condition::Relevance && failure.step.is_some();
        let (mut stranded, mut causes): (Vec<_>, Vec<_>) = report.failures.iter().partition(is_stranded);
        if causes.is_empty() {
            std::mem::swap(&mut stranded, &mut causes);
        }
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
            check::Verdict::Failed(_) => (
                format!(
                    "{}{} in {steps}.",
                    changes(&report.changed_inputs),
                    counted(causes.len(), "failure")
                ),
                "This proof does not establish its claim. The claim may still be true.",
            ),
        };
        let failure = |failure: &check::Failure| FailureRow {
            place: failure.span.map(|span| Place::new(self.check.document(), span)),
            ..FailureRow::new(theory, failure)
        };
        let assumed = report.obligations.iter().filter(|it| it.kind == check::ObligationKind::Assumed);
        let lettering =
            Lettering::of(theory, self.check.subject.asked(), &report.claims, assumed.map(|it| &it.goal));
        let brief = |goal| Speaker::with_lettering(theory, &lettering).brief(goal);
        let obligation = |index: usize| {
            let obligation = &report.obligations[index];
            ObligationRow { goal: brief(&obligation.goal), ..ObligationRow::new(theory, obligation) }
        };
        Judgement {
            verdict: report.into(),
            caveat: None,
            summary,
            meaning,
            claims: report.claims.iter().take(LISTED).map(brief).collect(),
            claimed: report.claims.len(),
            fingerprint: report.claims.first().map(|claim| fingerprint(theory, claim)),
            steps: report.steps,
            trusted: report.obligations.len(),
            conditions: report.conditions().map(|condition| ConditionRow::new(report, condition)).collect(),
            failures: causes.into_iter().take(LISTED).map(failure).collect(),
            stranded: stranded.len(),
            consequences: stranded.into_iter().take(LISTED).map(failure).collect(),
            obligations: (0..report.obligations.len().min(LISTED)).map(obligation).collect(),
            report: report.text(theory),
        }
    }
}

/// The sentence that comes before the failures, if some input is not as it was.
fn changes(inputs: &[String]) -> String {
    let verb = match inputs.len() {
        0 => return String::new(),
        1 => "has",
        _ => "have",
    };
    format!("{} {verb} changed since this proof was written. ", inputs.join(", "))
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
