//! Honest proofs of random programs with cuts, conditions, term tests and collections, against SWI-Prolog.

use super::control_programs::{Truth, cases};
use super::{Tally, claims, honest, outcome, shown};

#[test]
fn all_the_answers_are_those_of_swi_prolog() {
    let mut tally = Tally::default();
    for (subject, truth) in cases(1000) {
        let Truth::Answers(answers) = truth else { continue };
        let report = honest(&subject, &subject.complete().prove());
        if report.has_all_answers() {
            assert!(claims(&report) == answers, "not {answers:?}{}", shown(&subject, &report));
        }
        tally.add_report(&report);
    }
    tally.expect_at_least(&[("settled", 810), ("empty", 45)]);
}

#[test]
fn the_first_answers_are_those_of_swi_prolog() {
    let mut tally = Tally::default();
    for (subject, truth) in cases(300) {
        let Ok(document) = subject.complete().try_prove(Some(2)) else { continue };
        let report = honest(&subject, &document);
        if let (Truth::Answers(answers), "first(2)") = (truth, outcome(&report).as_str()) {
            assert!(answers.starts_with(&claims(&report)), "not {answers:?}{}", shown(&subject, &report));
            tally.add("first");
        }
    }
    tally.expect_at_least(&[("first", 205)]);
}

#[test]
fn no_answer_is_confirmed_only_where_swi_prolog_has_none() {
    let mut tally = Tally::default();
    for (subject, truth) in cases(1000) {
        let report = subject.complete().check("asked(1, 0, all).\n");
        let is_wrong = match truth {
            Truth::Answers(answers) if answers.is_empty() => !report.is_valid(),
            Truth::Answers(_) | Truth::Error => report.has_all_answers(),
            Truth::Unknown => false,
        };
        assert!(!is_wrong, "{}", shown(&subject, &report));
        tally.add(&outcome(&report));
    }
    tally.expect_at_least(&[("C10", 870), ("all(0)", 45)]);
}
