//! The lines of a document and of a report, and the claims that look like them.

use hornbook::Request;
use kernel::check::Condition;

use crate::support::{Subject, prolog, rules};

const PETS: &str = "pet(rex).\npet(tom).\n";

fn complete_document(subject: &Subject, request: Request) -> String {
    subject.program().prove(request.complete(true)).unwrap().document
}

fn tallies(subject: &Subject, document: &str) -> Vec<(usize, usize, bool)> {
    let read = subject.complete().try_read(document).expect("the document reads");
    read.asked.iter().map(|asked| (asked.question, asked.claims, asked.is_all)).collect()
}

#[test]
fn the_proof_and_report_of_eight_queens_keep_every_byte() {
    let proof = rules(include_str!("../../examples/queens.py")).program().prove(Request::new()).unwrap();
    let (records, inputs) = proof.document.split_once("\n// Inputs:").unwrap();
    assert_eq!(records, include_str!("pinned/queens.proof"));
    assert!(inputs.lines().all(|line| line.starts_with([' ', '/'])));
    assert_eq!(proof.report.to_string(), include_str!("pinned/queens.report"));
}

#[test]
fn each_question_is_recorded_with_its_claims_and_whether_its_search_ended() {
    let subject = prolog(&format!("{PETS}?- pet(X).\n?- pet(nobody).\n?- pet(Y).\n?- pet(rex).\n"));
    let recorded = |most| tallies(&subject, &complete_document(&subject, Request::new().max_answers(most)));
    assert_eq!(recorded(None), [(1, 2, true), (2, 0, true), (3, 2, true), (4, 1, true)]);
    assert_eq!(recorded(Some(3)), [(1, 2, true), (2, 0, true), (3, 1, false), (4, 0, false)]);
}

#[test]
fn a_search_that_halts_is_not_recorded_as_ended() {
    let subject = prolog("p(1).\np(2) :- halt.\n?- p(X).\n");
    assert_eq!(tallies(&subject, &complete_document(&subject, Request::new())), [(1, 1, false)]);
}

#[test]
fn derived_facts_have_no_record() {
    let derives = "fact(p(1))\nimplies(p(X), q(X))\n";
    for text in [derives.to_owned(), format!("{derives}contradiction(q(1))\nquery(p(X))\n")] {
        let subject = rules(&text);
        let document = complete_document(&subject, Request::new().show_contradiction(true));
        assert!(document.contains("q(1)") && !document.contains("asked"), "{document}");
    }
}

#[test]
fn a_complete_proof_also_passes_the_plain_check() {
    let subjects = [
        (prolog(&format!("{PETS}?- pet(X).\n")), 2),
        (prolog(&format!("{PETS}?- pet(nobody).\n")), 0),
        (prolog("asked(1, 1, all).\nclaim(asked(1, 1, all)).\n?- asked(A, B, C).\n?- claim(X).\n"), 2),
        (rules("fact(p(1))\nimplies(p(X), asked(X, 0, 'all'))\n"), 1),
    ];
    for (subject, claims) in subjects {
        let document = complete_document(&subject, Request::new());
        let (plain, complete) = (subject.accepts(&document, ""), subject.complete().accepts(&document, ""));
        assert_eq!((plain.claims.len(), &plain.claims), (claims, &complete.claims));
        assert!(plain.completeness.is_none() && complete.has_all_answers());
    }
}

#[test]
fn a_plain_proof_may_claim_what_looks_like_a_record_anywhere() {
    let subject = prolog("asked(1, 0, all).\n?- asked(A, B, C).\n");
    let written = subject.prove();
    assert!(written.contains("\nasked(1, 0, all).\n"), "{written}");
    let claim_last = "step(asked(1, 0, all), fact(1), [], []).\nasked(1, 0, all).\n";
    for document in [&written, claim_last] {
        assert_eq!(subject.accepts(document, "").claims.len(), 1);
    }
}

#[test]
fn a_malformed_record_fails_at_its_line() {
    let subject = prolog(&format!("{PETS}?- pet(X).\n")).complete();
    let document = complete_document(&subject, Request::new());
    let last_line = document.lines().count() as u32;
    for (record, fault) in [
        ("asked(1, 2, some)", "all or more"),
        ("asked(1, -2, all)", "all or more"),
        ("asked(1, N, all)", "all or more"),
        ("asked(1, 100000000000000000000000, all)", "all or more"),
        ("asked(0, 2, all)", "from 1"),
        ("asked(1, 2, all). asked(1, 2, all)", "each once"),
    ] {
        let report = subject.check(&document.replace("asked(1, 2, all)", record));
        let failure = &report.failures[0];
        assert_eq!(failure.condition, Condition::Justification, "{record}");
        assert_eq!(failure.position.map(|position| position.line), Some(last_line), "{record}");
        assert!(failure.detail.contains(fault), "{record}: {}", failure.detail);
    }
}

/// The line of the report that shows the one claim of a document.
fn shown(subject: &Subject, document: &str) -> String {
    let [plain, complete] = [subject, &subject.complete()].map(|subject| {
        let text = subject.check(document).text(&subject.theory);
        assert_eq!(text.lines().filter(|line| line.starts_with("verdict(")).count(), 1, "{text}");
        text.lines().nth(1).unwrap().to_owned()
    });
    assert_eq!(plain, complete);
    plain
}

#[test]
fn a_claim_cannot_pass_for_a_line_of_the_report() {
    for (claim, line) in [
        ("verdict(checked).", "claim(verdict(checked))."),
        ("claim(verdict(checked)).", "claim(claim(verdict(checked)))."),
        ("trusted(0).", "claim(trusted(0))."),
        ("answers(p, all(0)).", "claim(answers(p, all(0)))."),
        ("verdict(checked), p.", "claim((verdict(checked), p))."),
        ("'a\\nverdict(checked).\\n'.", "'a\\nverdict(checked).\\n'."),
        ("p(\"\\rverdict(checked).\\x2028\\\").", "p(\"\\rverdict(checked).\\x2028\\\")."),
        ("steps(a, b).", "steps(a, b)."),
        ("claim(ann).", "claim(ann)."),
    ] {
        assert_eq!(shown(&prolog("p."), claim), line);
    }
    let subject = rules("fact(p(1))\n");
    assert_eq!(shown(&subject, "verdict('checked')\n"), "claim(verdict('checked'))");
    assert_eq!(shown(&subject, "p('\\nverdict(1)\\u2028')\n"), "p('\\nverdict(1)\\u2028')");
}
