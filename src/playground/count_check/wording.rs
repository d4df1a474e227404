//! The report of a complete check, in the page's words.

use kernel::check::{
    COMPLETE_RERUN_STEPS, Completeness, Condition, Extent, Obligation, ObligationKind, Optimum, Report,
};
use kernel::program::Goal;
use kernel::term::Term;
use rustc_hash::FxHashSet;

use super::{BestAnswer, CountCheck, Found, Standing};
use crate::explain::words::{Speaker, counted};
use crate::playground::verdict::{ConditionRow, FailureRow, LISTED, ObligationRow};
use crate::session::{Question, Tally};

const BUDGET_GROWTH: u64 = 10;
/// JavaScript's numbers hold no larger integer exactly.
const LARGEST_BUDGET: u64 = (1 << 53) - 1;
const MOST_SETTLED: usize = 10_000;

/// Why the checker's own run settled nothing, as a sentence.
pub fn why_unsettled(reason: &Term) -> &'static str {
    match reason.as_atom().map_or("", |reason| reason.name()) {
        "budget" => "The checker’s own run used up its steps before it could tell.",
        "memory" => "The checker’s own run needed more memory than it may take.",
        "error" => "The program raises an error on the way, and the checker does not follow errors.",
        "dynamic" => "The program relies on facts that can be added or removed while it runs.",
        "not_repeatable" => {
            "The program relies on something that the checker cannot repeat, such as chance, the clock, input or a stored value."
        }
        "pending" => {
            "Some constraints or waiting goals are still undecided. Labeling all the variables may help."
        }
        "propagation" => {
            "The program looks at a constrained variable before it has a value, so the outcome depends on how much the solver has worked out."
        }
        "cyclic_term" => "The program builds a term that contains itself.",
        "variable_order" => {
            "The program compares or sorts variables that have no value, and their order is not defined."
        }
        "free_order" => {
            "The outcome depends on an order that the program leaves open, as tables and some labeling options do."
        }
        "table_cycle" => {
            "A tabled predicate depends on itself through a negation, a condition or a collection."
        }
        "mode_tabled" => {
            "A table keeps only some of its answers, such as the least, and the checker does not redo that choice."
        }
        "contradiction" => {
            "The rules lead to a contradiction, which ends the run before everything is derived."
        }
        "more_answers" => {
            "There are more answers than these. Find them all, and they can be checked together."
        }
        _ => "The program uses a feature that the checker cannot run itself.",
    }
}

impl CountCheck {
    fn plain(standing: Standing, headline: String, detail: String) -> CountCheck {
        CountCheck {
            standing,
            headline,
            detail,
            best: Vec::new(),
            larger_budget: None,
            conditions: Vec::new(),
            failures: Vec::new(),
            settles_all: false,
            settles_commits: false,
            settled: Vec::new(),
        }
    }

    pub(super) fn open(found: &Found, why: String) -> CountCheck {
        let headline = if found.answers == 0 { "No answer, not checked" } else { "Count not checked" };
        CountCheck::plain(Standing::Open, headline.to_owned(), why)
    }

    pub(super) fn unrepeatable(found: &Found) -> CountCheck {
        let why = if found.has_read {
            "The run rests on what you typed, and the checker knows only the program."
        } else if found.follows_changes {
            "The run rests on what earlier goals changed, and the checker knows only the program as written."
        } else {
            "The program went differently when it was run again, as it may by chance or by the clock."
        };
        CountCheck::open(found, why.to_owned())
    }
}

/// What a report is about.
pub struct Subject<'a> {
    pub question: &'a Question,
    pub found: &'a Found,
    pub tallies: &'a [Tally],
}

impl Subject<'_> {
    pub fn count_check(&self, report: &Report, budget: Option<u64>) -> CountCheck {
        let conditions =
            [Condition::Settlement, Condition::Answers].map(|it| ConditionRow::new(report, it)).into();
        let Some(findings) = report.completeness.as_ref().filter(|_| report.is_valid()) else {
            return CountCheck { conditions, ..self.failed(report) };
        };
        let has = |kind| report.obligations.iter().any(|obligation| obligation.kind == kind);
        let unsettled = report.obligations.iter().find(|it| it.kind == ObligationKind::Complete);
        let words = match unsettled {
            Some(obligation) => CountCheck::open(self.found, why_unsettled(&obligation.reason).to_owned()),
            None => self.confirmed(findings),
        };
        let is_short = report.obligations.iter().any(|obligation| obligation.reason == Term::atom("budget"));
        let larger = budget.unwrap_or(COMPLETE_RERUN_STEPS).max(1).saturating_mul(BUDGET_GROWTH);
        CountCheck {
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
        let row = |failure| FailureRow { step: None, ..FailureRow::new(&self.question.theory, failure) };
        let detail =
            "The checker ran the program itself, and does not agree with these answers. Do not rely on them.";
        CountCheck {
            failures: report.failures.iter().take(LISTED).map(row).collect(),
            ..CountCheck::plain(Standing::Failed, "The check failed".to_owned(), detail.to_owned())
        }
    }

    fn confirmed(&self, findings: &Completeness) -> CountCheck {
        let has = |test: fn(&Extent) -> bool| findings.answers.iter().any(|answers| test(&answers.extent));
        let count = self.found.answers;
        let answers = counted(count, "answer");
        let (headline, detail) = if findings.answers.is_empty() {
            return CountCheck::open(self.found, "Nothing was asked.".to_owned());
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
        let theory = &self.question.theory;
        let mut goals = self.question.asked().iter().flat_map(|asked| theory.conjuncts(&asked.term));
        goals.any(|goal| matches!(theory.view(&goal), Goal::Once(_) | Goal::Cut))
    }

    fn best(&self, optimum: &Optimum) -> Option<BestAnswer> {
        let question = optimum.question.renumbered().0;
        let index = self.question.asked().iter().position(|asked| asked.term.renumbered().0 == question)?;
        let value = Speaker::new(&self.question.theory).brief(&optimum.value);
        let better = if optimum.is_min { "less" } else { "more" };
        (optimum.is_overall && self.tallies.get(index)?.answers > 0).then(|| BestAnswer {
            answer: self.tallies[..index].iter().map(|tally| tally.answers).sum(),
            detail: format!("It reaches {value}, and the checker found that no solution of the constraints gives {better}."),
        })
    }

    /// The page knows an obligation by its kind and its text, so none is listed that reads like an open one.
    fn settled(&self, settled: &[Obligation], open: &[Obligation]) -> Vec<ObligationRow> {
        let row = |obligation| ObligationRow::new(&self.question.theory, obligation);
        let open: FxHashSet<String> = open.iter().map(|obligation| row(obligation).goal).collect();
        settled.iter().take(MOST_SETTLED).map(row).filter(|row| !open.contains(&row.goal)).collect()
    }
}

#[cfg(test)]
mod tests {
    use kernel::Notation;

    use super::*;
    use crate::api::summary::ConditionId;
    use crate::playground::count_check::COMPLETE;
    use crate::session::{Check, FUEL, Limits, Source, load};

    #[test]
    fn a_lost_answer_is_a_failure_that_settles_nothing() {
        let (sources, limits) = (vec![Source::new("program", "pet(rex).")], Limits::default());
        let loaded = load(sources, Some(Notation::Prolog), &Vec::new(), limits).unwrap();
        let question = Question::read(&loaded.theory, ["pet(X)".to_owned()]).unwrap();
        let mut check = Check::new(&question, "asked(1, 0, all).".to_owned(), COMPLETE, limits);
        let report = std::iter::repeat_with(|| check.advance(FUEL).unwrap()).flatten().next().unwrap();
        let found = Found {
            answers: 0,
            has_ended: true,
            inferences: 0,
            digest: String::new(),
            follows_changes: false,
            has_read: false,
        };
        let words = Subject { question: &question, found: &found, tallies: &[] }.count_check(&report, None);
        assert_eq!((words.standing, words.failures[0].condition), (Standing::Failed, ConditionId::C10));
        assert!(!words.settles_all && !words.settles_commits);
    }
}
