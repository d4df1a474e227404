//! What the checker did and did not confirm of one yes or no, for a reader who is no logician.

use crate::check::{Extent, ObligationKind, Report};
use crate::program::Theory;
use crate::verdict::Standing;
use crate::verdict::judgement::{LISTED, ObligationRow};
use crate::words::{FULL, Speaker, counted, why_unsettled};

pub struct Attestation {
    pub standing: Standing,
    pub headline: &'static str,
    pub detail: String,
    /// What was claimed, taken on trust or found wrong: a goal, and a sentence about it.
    pub points: Vec<(String, String)>,
}

impl Attestation {
    pub fn unchecked(detail: impl Into<String>) -> Attestation {
        Attestation {
            standing: Standing::Open,
            headline: "Not checked",
            detail: detail.into(),
            points: Vec::new(),
        }
    }

    /// `report` is of a complete check of the first answer, or of there being none, and the file `says_yes` or no.
    pub fn of(theory: &Theory, report: &Report, says_yes: bool) -> Attestation {
        if !report.is_valid() {
            let failures = report.failures.iter().take(LISTED);
            return Attestation {
                standing: Standing::Failed,
                headline: "The check failed",
                detail: "The independent checker does not confirm this result. Do not rely on it.".to_owned(),
                points: failures.map(|it| (theory.show(&it.subject), it.detail.clone())).collect(),
            };
        }
        match (&report.claims[..], says_yes) {
            ([], false) => Attestation::of_no(report),
            ([claim], true) => {
                let mut attestation = Attestation::of_yes(theory, report);
                let claim = Speaker::new(theory).text(claim, FULL);
                attestation.points.insert(0, (claim, "This is the answer that the proof is of.".to_owned()));
                attestation
            }
            _ => Attestation::unchecked("The proof is of another result than this one."),
        }
    }

    fn of_no(report: &Report) -> Attestation {
        let questions = report.completeness.as_ref().map_or(&[][..], |findings| &findings.answers);
        let is_whole =
            matches!(questions, [only] if !matches!(only.extent, Extent::First(_) | Extent::OneOf));
        match report.obligations.first() {
            None if is_whole => Attestation {
                standing: Standing::Confirmed,
                headline: "Checked: there is no answer",
                detail: "An independent checker went through the whole search itself, on the files below, \
                         and found no answer either. It took nothing on trust."
                    .to_owned(),
                points: Vec::new(),
            },
            open => {
                let why = open.map_or("", |obligation| why_unsettled(&obligation.reason));
                Attestation::unchecked(format!(
                    "The checker could not confirm that there is no answer. {why}"
                ))
            }
        }
    }

    fn of_yes(theory: &Theory, report: &Report) -> Attestation {
        let trusted: Vec<_> =
            report.obligations.iter().filter(|it| it.kind != ObligationKind::Complete).collect();
        let steps = counted(report.steps, "step");
        let confirmed = format!(
            "An independent checker went through a proof of this answer, of {steps}, against the files below."
        );
        let others = "This does not say whether the goal has other answers.";
        if trusted.is_empty() {
            let detail =
                format!("{confirmed} It took nothing on trust, not even a negation or a sum. {others}");
            return Attestation {
                standing: Standing::Confirmed,
                headline: "Checked",
                detail,
                points: Vec::new(),
            };
        }
        let rows = trusted.iter().take(LISTED).map(|obligation| ObligationRow::new(theory, obligation));
        Attestation {
            standing: Standing::Open,
            headline: "Checked in part",
            detail: format!(
                "{confirmed} The answer follows only if {} that it could not confirm {} true. {others}",
                counted(trusted.len(), "point"),
                if trusted.len() == 1 { "is" } else { "are" }
            ),
            points: rows.map(|row| (row.goal, row.sentence)).collect(),
        }
    }
}
