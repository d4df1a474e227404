//! The rule language, from text to checked answers.

#[cfg(target_arch = "wasm32")]
#[macro_use]
extern crate in_wasm;

mod arithmetic;
#[path = "../common/mod.rs"]
mod common;
mod forward;
mod joins;
mod library;
mod loading;
mod primitives;
mod random_programs;
mod reading;
mod round_trip;
mod unused;
mod warnings;

use common::seeded;
use hornbook::{Error, Notation, Program, Request};

fn try_load(text: &str) -> Result<Program, Error> {
    let files = [("saved.txt", "// saved\np(1) p(X, X, _)\n"), ("broken.txt", "p(1)\np(2 3)")];
    common::try_load(Notation::Rules, text, &files)
}

fn load(text: &str) -> Program {
    try_load(text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn run(program: &Program, request: impl Into<Request>) -> Result<Vec<String>, Error> {
    program.query(request)?.map(|answer| Ok(answer?.text().to_owned())).collect()
}

/// The program's own output, after making sure that its proof passes the check.
fn answers(text: &str) -> Vec<String> {
    let program = load(text);
    let answers = run(&program, Request::new()).unwrap_or_else(|error| panic!("{text}\n{error}"));
    if !answers.is_empty() {
        let proof = program.prove(Request::new()).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert!(proof.report.is_valid(), "{text}\n{}\n{}", proof.document, proof.report);
        assert_eq!(proof.report.claims(), answers.len(), "{text}");
    }
    answers
}

/// Each reason why the program does not load, as `line:column message | help`.
fn refusal(text: &str) -> Vec<String> {
    let Err(error) = try_load(text) else { panic!("this loads: {text}") };
    error.diagnostics().iter().map(describe).collect()
}

fn describe(diagnostic: &hornbook::Diagnostic) -> String {
    let place = diagnostic.location.as_ref().expect("every message has a place");
    let help = diagnostic.help.as_deref().unwrap_or_default();
    format!("{}:{} {} | {help}", place.line, place.column, diagnostic.message)
}

/// Each program is refused for one reason, whose description holds the text beside it.
fn assert_refused(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let reasons = refusal(text);
        assert!(
            reasons.len() == 1 && reasons[0].contains(expected),
            "{text}\nwanted: {expected}\n{reasons:#?}"
        );
    }
}
