//! The checker's own interpreter, through whole checks: C6, C9 and C10.
//!
//! An unsettled rerun is never wrong, so each random test also sets a floor on how many cases settle.

mod asked;
mod blind_spots;
mod collection;
mod control;
mod control_programs;
mod forward;
mod learned;
mod mixtures;
mod models;
mod mutants;
mod planted;
mod sizes;
mod slices;
mod tables;
mod unsettled;

use std::collections::BTreeMap;

use hornbook::{Notation, write_document};
use kernel::check::{Extent, ObligationKind, Report, Verdict};
use kernel::proof::Proof;
use kernel::term::Term;

use crate::support::Subject;

/// `HORNBOOK_SCALE=20` makes each random test try twenty times as many cases.
fn scaled(cases: u64) -> u64 {
    cases * std::env::var("HORNBOOK_SCALE").map_or(1, |scale| scale.parse().expect("a whole number"))
}

/// In short, what a complete check says of the questions: its failures, or else the extents that it confirmed and
/// the reasons why it left the others.
fn outcome(report: &Report) -> String {
    let mut words: Vec<String> =
        report.failures.iter().map(|failure| failure.condition.id().into()).collect();
    if report.is_valid() {
        let answers = &report.completeness.as_ref().expect("the check is complete").answers;
        words.extend(answers.iter().map(|answers| match answers.extent {
            Extent::All(count) => format!("all({count})"),
            Extent::First(count) => format!("first({count})"),
            Extent::OneOf => "one_of".into(),
        }));
        let open = report.obligations.iter().filter(|one| one.kind == ObligationKind::Complete);
        words.extend(open.map(|one| one.reason.as_atom().unwrap().to_string()));
    }
    words.join(" ")
}

/// All that is needed to repeat a case.
fn shown(subject: &Subject, report: &Report) -> String {
    format!("\n{:.4000}\n{:.4000}", subject.text(), report.text(&subject.theory))
}

/// The report of a complete check on an honest proof, which must pass that and the default check.
#[track_caller]
fn honest(subject: &Subject, document: &str) -> Report {
    let [_, complete] = [subject, &subject.complete()].map(|subject| {
        let report = subject.check(document);
        assert!(report.is_valid(), "an honest proof fails{}", shown(subject, &report));
        report
    });
    complete
}

/// A document which says that the claims are all the answers of the one question.
fn as_all(subject: &Subject, proof: &Proof) -> String {
    let (document, count) = (write_document(&subject.theory, proof).unwrap(), proof.claims.len());
    match subject.theory.notation {
        Notation::Prolog => format!("{document}asked(1, {count}, all).\n"),
        Notation::Rules => format!("{document}asked(1, {count}, 'all')\n"),
    }
}

/// The claims, with their variables numbered afresh in each.
fn claims(report: &Report) -> Vec<Term> {
    report.claims.iter().map(|claim| claim.renumbered().0).collect()
}

/// How many cases ended in each way.
#[derive(Debug, Default)]
struct Tally(BTreeMap<String, u64>);

impl Tally {
    fn add(&mut self, ending: &str) {
        *self.0.entry(ending.into()).or_default() += 1;
    }

    /// Counts an honest proof as `settled`, `empty`, or by the reason why it is neither.
    fn add_report(&mut self, report: &Report) {
        let outcome = outcome(report);
        match report.verdict() {
            Verdict::Checked if report.claims.is_empty() => self.add("empty"),
            Verdict::Checked => self.add("settled"),
            _ => self.add(outcome.split('(').next().unwrap()),
        }
    }

    #[track_caller]
    fn expect_at_least(&self, floors: &[(&str, u64)]) {
        println!("{self:?}");
        for (ending, floor) in floors {
            assert!(self.0.get(*ending).is_some_and(|count| count >= floor), "too few {ending}: {self:?}");
        }
    }
}
