//! The proof reader with the checker: a document that is `checked` claims only true answers.
#![no_main]

use hornbook::{Program, Request, Verdict};

thread_local! {
    /// Programs whose answers are all ground, with those answers.
    static PROGRAMS: [(Program, Vec<String>); 2] =
        [include_str!("../programs/routes.pl"), include_str!("../programs/routes.py")].map(|text| {
            let program = Program::load(text).unwrap();
            let answers = program.query(Request::new()).unwrap().map(|answer| answer.unwrap().to_string());
            (program, answers.map(|text| text.replace(' ', "")).collect())
        });
}

libfuzzer_sys::fuzz_target!(|document: &str| {
    PROGRAMS.with(|programs| {
        for (program, answers) in programs {
            let report = program.check(document, Request::new()).unwrap();
            assert!(report.to_string().contains("verdict("));
            let summary = serde_json::to_value(&report).unwrap();
            if report.verdict() == Verdict::Checked {
                for claim in summary["answers"].as_array().unwrap() {
                    assert!(answers.contains(&claim.as_str().unwrap().replace(' ', "")), "{claim} is false");
                }
            }
        }
    });
});
