//! `asked` records that read well and say something false.

use super::{outcome, shown};
use crate::support::{Subject, prolog};

/// The honest records are `asked(1, 2, all). asked(2, 0, all). asked(3, 1, all).`
fn with_records(records: &str) -> (Subject, String) {
    let subject = prolog("pet(rex). pet(tom). wild(fox).\n?- pet(X).\n?- pet(fox).\n?- wild(X).\n");
    let document = subject.prove() + records + "\n";
    (subject.complete(), document)
}

#[test]
fn true_records_and_missing_ones() {
    for (records, expected) in [
        ("asked(1, 2, all). asked(2, 0, all). asked(3, 1, all).", "all(2) all(0) all(1)"),
        ("asked(1, 2, more). asked(2, 0, more). asked(3, 1, more).", "first(2) first(0) first(1)"),
        ("asked(3, 1, all).", "all(2) all(0) all(1)"),
        ("", "all(2) all(0) all(1)"),
    ] {
        let (subject, document) = with_records(records);
        let report = subject.check(&document);
        assert_eq!(outcome(&report), expected, "{records}");
        assert_eq!(report.has_all_answers(), !records.contains("more"));
    }
}

#[test]
fn a_false_record_fails_with_a_place_in_the_document() {
    for (records, fault) in [
        ("asked(4, 0, all).", "no question with this number"),
        ("asked(4294967295, 0, all).", "no question with this number"),
        ("asked(1, 4, all).", "fewer claims"),
        ("asked(1, 4294967295, more). asked(2, 4294967295, all).", "fewer claims"),
        ("asked(1, 2, all). asked(2, 1, all). asked(3, 1, all).", "fewer claims"),
        ("asked(1, 0, all).", "pet(rex) is not among"),
        ("asked(1, 1, all). asked(2, 1, all). asked(3, 1, all).", "pet(tom) is not among"),
        ("asked(1, 3, all). asked(2, 0, all). asked(3, 0, all).", "does not give this answer"),
        ("asked(1, 3, more). asked(2, 0, more). asked(3, 0, more).", "does not give this answer"),
        ("asked(1, 2, all). asked(2, 1, more). asked(3, 0, more).", "does not give this answer"),
        ("asked(1, 0, more). asked(2, 0, more). asked(3, 0, more).", "does not give this answer"),
        ("asked(1, 1, more). asked(2, 0, all). asked(3, 2, more).", "does not give this answer"),
    ] {
        let (subject, document) = with_records(records);
        let report = subject.check(&document);
        assert!(outcome(&report).starts_with("C10"), "{records}{}", shown(&subject, &report));
        let failure = &report.failures[0];
        assert!(failure.detail.contains(fault) && failure.position.is_some(), "{records}: {failure:?}");
    }
}

#[test]
fn the_first_answers_are_the_first() {
    let subject = prolog("p(1). p(2).").asked("p(X)").complete();
    let second = "p(2).\nstep(p(2), fact(2), [], []).\nasked(1, 1, more).\n";
    assert_eq!(outcome(&subject.check(second)), "C10");
}

#[test]
fn many_records_for_questions_that_do_not_exist() {
    let (subject, document) =
        with_records(&(1..20_000).map(|k| format!("asked({k}, 0, all).\n")).collect::<String>());
    let report = subject.check(&document);
    assert!(outcome(&report).starts_with("C10") && report.completeness.unwrap().work == 0);
}
