//! The proof reader with the checker: a document that is `checked` claims only true answers, and one that has
//! all the answers leaves none out.
#![no_main]

use hornbook::{Program, Request, Verdict};

thread_local! {
    /// Programs whose answers are all ground, with those answers, sorted.
    static PROGRAMS: [(Program, Vec<String>); 2] =
        [include_str!("../programs/routes.pl"), include_str!("../programs/routes.py")].map(|text| {
            let program = Program::load(text).unwrap();
            let answers = program.query(Request::new()).unwrap().map(|answer| answer.unwrap().to_string());
            let answers = comparable(answers);
            (program, answers)
        });
}

fn comparable(answers: impl Iterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut answers: Vec<_> = answers.map(|text| text.as_ref().replace(' ', "")).collect();
    answers.sort();
    answers
}

fn check(program: &Program, answers: &[String], document: &str, complete: bool) {
    let request = Request::new().limits(hornbook_fuzz::small_limits()).complete(complete);
    // Only a limit on memory is an error.
    let Ok(report) = program.check(document, request) else { return };
    assert!(report.to_string().contains("verdict("));
    let summary = serde_json::to_value(&report).unwrap();
    let claims =
        comparable(summary["answers"].as_array().unwrap().iter().map(|claim| claim.as_str().unwrap()));
    if report.verdict() == Verdict::Checked {
        claims.iter().for_each(|claim| assert!(answers.contains(claim), "{claim} is false"));
    }
    if report.completeness().is_some_and(|found| found.all) {
        assert_eq!(claims, answers);
    }
}

libfuzzer_sys::fuzz_target!(|document: &str| {
    PROGRAMS.with(|programs| {
        for (program, answers) in programs {
            check(program, answers, document, false);
            check(program, answers, document, true);
        }
    });
});
