//! The report of a complete check, in the page's words.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::claims::fingerprint;
use super::examination::FUEL;
use super::judgement::{ConditionRow, FailureRow, LISTED, ObligationRow};
use super::{CheckLimits, Examination, Rigour, Subject};
use crate::check::{
    COMPLETE_RERUN_STEPS, Completeness, Condition, Extent, Obligation, ObligationKind, Optimum, Report,
};
use crate::program::Goal;
use crate::term::Term;
use crate::words::{Speaker, counted, why_unsettled};

const BUDGET_GROWTH: u64 = 10;
/// JavaScript's numbers hold no larger integer exactly.
const LARGEST_BUDGET: u64 = (1 << 53) - 1;
const MOST_SETTLED: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Confirmed,
    /// The check could not tell.
    Open,
    Failed,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CountCheck {
    pub standing: Standing,
    /// "All 4 answers, checked".
    pub headline: String,
    /// What that means, or why the check could not tell.
    pub detail: String,
    /// Of each claim, unless the check failed. It says nothing of an answer that has another.
    pub fingerprints: Vec<u64>,
    pub best: Vec<BestAnswer>,
    /// Steps to try again with, if the check ran out of them.
    pub larger_budget: Option<u64>,
    /// C9 and C10, if there is a report.
    pub conditions: Vec<ConditionRow>,
    pub failures: Vec<FailureRow>,
    /// The answers that it covers rest on no obligation at all.
    pub settles_all: bool,
    /// They rest on no obligation of kind `commit`.
    pub settles_commits: bool,
    /// Otherwise, the first of those that it settles.
    pub settled: Vec<ObligationRow>,
}

/// An answer that has the optimum.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BestAnswer {
    /// From 0.
    pub answer: usize,
    pub detail: String,
}

impl CountCheck {
    fn plain(standing: Standing, headline: String, detail: String) -> CountCheck {
        CountCheck {
            standing,
            headline,
            detail,
            fingerprints: Vec::new(),
            best: Vec::new(),
            larger_budget: None,
            conditions: Vec::new(),
            failures: Vec::new(),
            settles_all: false,
            settles_commits: false,
            settled: Vec::new(),
        }
    }

    /// For so many answers, of which the checker could not tell.
    pub fn open(answers: usize, why: String) -> CountCheck {
        let headline = if answers == 0 { "No answer, not checked" } else { "Count not checked" };
        CountCheck::plain(Standing::Open, headline.to_owned(), why)
    }
}

/// The complete check of the answers that a run has found, in progress.
pub struct CountJudge {
    check: Examination,
    answers: usize,
    rerun_steps: Option<u64>,
}

impl CountJudge {
    /// The page says that there are so many `answers`.
    pub fn new(subject: Subject, document: String, limits: CheckLimits, answers: usize) -> CountJudge {
        let check = Examination::new(subject, document, Rigour::COMPLETE, limits);
        CountJudge { check, answers, rerun_steps: limits.rerun_steps }
    }

    /// Works for one slice, and gives the outcome if it is ready.
    pub fn advance(&mut self) -> Option<CountCheck> {
        match self.check.advance(FUEL) {
            Ok(report) => Some(self.count_check(&report?)),
            Err(limit) => {
                Some(CountCheck::open(self.answers, limit.sentence("One proof of all these answers")))
            }
        }
    }

    fn count_check(&self, report: &Report) -> CountCheck {
        let conditions =
            [Condition::Settlement, Condition::Answers].map(|it| ConditionRow::new(report, it)).into();
        let Some(findings) = report.completeness.as_ref().filter(|_| report.is_valid()) else {
            return CountCheck { conditions, ..self.failed(report) };
        };
        if report.claims.len() != self.answers {
            let why = format!(
                "The proof is of {}, and not of those shown.",
                counted(report.claims.len(), "answer")
            );
            return CountCheck::open(self.answers, why);
        }
        let has = |kind| report.obligations.iter().any(|obligation| obligation.kind == kind);
        let unsettled = report.obligations.iter().find(|it| it.kind == ObligationKind::Complete);
        let words = match unsettled {
            Some(obligation) => CountCheck::open(self.answers, why_unsettled(&obligation.reason).to_owned()),
            None => self.confirmed(findings),
        };
        let is_short = report.obligations.iter().any(|obligation| obligation.reason == Term::atom("budget"));
        let larger = self.rerun_steps.unwrap_or(COMPLETE_RERUN_STEPS).max(1).saturating_mul(BUDGET_GROWTH);
        CountCheck {
            fingerprints: report
                .claims
                .iter()
                .map(|claim| fingerprint(&self.check.subject.theory, claim))
                .collect(),
            best: findings.optima.iter().filter_map(|optimum| self.best(optimum)).collect(),
            larger_budget: (is_short && larger <= LARGEST_BUDGET).then_some(larger),
            conditions,
            settles_all: report.obligations.iter().all(|it| it.kind == ObligationKind::Complete),
            settles_commits: !has(ObligationKind::Commit),
            settled: self.settled(&findings.settled, &report.obligations),
            ..words
        }
    }

    fn failed(&self, report: &Report) -> CountCheck {
        let row = |failure| FailureRow { step: None, ..FailureRow::new(&self.check.subject.theory, failure) };
        let detail =
            "The checker ran the program itself, and does not agree with these answers. Do not rely on them.";
        CountCheck {
            failures: report.failures.iter().take(LISTED).map(row).collect(),
            ..CountCheck::plain(Standing::Failed, "The check failed".to_owned(), detail.to_owned())
        }
    }

    fn confirmed(&self, findings: &Completeness) -> CountCheck {
        let has = |test: fn(&Extent) -> bool| findings.answers.iter().any(|answers| test(&answers.extent));
        let count = self.answers;
        let answers = counted(count, "answer");
        let (headline, detail) = if findings.answers.is_empty() {
            return CountCheck::open(self.answers, "Nothing was asked.".to_owned());
        } else if has(|extent| *extent == Extent::OneOf) {
            (
                "One possible result, checked".to_owned(),
                "The program leaves an order open, so other results would be right too. The checker confirmed that this is one of them.",
            )
        } else if has(|extent| matches!(extent, Extent::First(_))) {
            (
                if count == 1 {
                    "The first answer, checked".to_owned()
                } else {
                    format!("The first {answers}, checked")
                },
                "The checker ran the program itself, and got the same up to here. There may be more answers.",
            )
        } else if count == 0 {
            (
                "No answer, checked".to_owned(),
                "The checker went through the whole search itself, and found none either.",
            )
        } else if count == 1 && self.asks_once() {
            (
                "The first answer, checked".to_owned(),
                "The checker ran the program itself, and found this one first. The goal’s `once` or cut asks for no more: ask without it to have them all checked.",
            )
        } else {
            (
                if count == 1 { "The only answer".to_owned() } else { format!("All {answers}, checked") },
                "The checker went through the whole search itself, and found no other answer to this goal.",
            )
        };
        CountCheck::plain(Standing::Confirmed, headline, detail.to_owned())
    }

    /// Such a question has only one answer, but a reader would take "the only" to be about the goal inside.
    fn asks_once(&self) -> bool {
        let theory = &self.check.subject.theory;
        let mut goals = self.check.subject.asked().iter().flat_map(|asked| theory.conjuncts(&asked.term));
        goals.any(|goal| matches!(theory.view(&goal), Goal::Once(_) | Goal::Cut))
    }

    fn best(&self, optimum: &Optimum) -> Option<BestAnswer> {
        let value = Speaker::new(&self.check.subject.theory).brief(&optimum.value);
        let better = if optimum.is_min { "less" } else { "more" };
        optimum.is_overall.then(|| BestAnswer {
            answer: optimum.claim,
            detail: format!("It reaches {value}, and the checker found that no solution of the constraints gives {better}."),
        })
    }

    /// The page knows an obligation by its kind and its text, so none is listed that reads like an open one.
    fn settled(&self, settled: &[Obligation], open: &[Obligation]) -> Vec<ObligationRow> {
        let row = |obligation| ObligationRow::new(&self.check.subject.theory, obligation);
        let open: FxHashSet<String> = open.iter().map(|obligation| row(obligation).goal).collect();
        settled.iter().take(MOST_SETTLED).map(row).filter(|row| !open.contains(&row.goal)).collect()
    }
}
