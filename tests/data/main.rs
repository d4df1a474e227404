//! Tables as facts: from a file as people save it to checked decisions.

#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
mod common;
mod decimals;
mod given;
mod goals;
mod inputs;
mod reading;

use hornbook::{Diagnostic, Error, Notation, Program, Request, Verdict};

type Files<'a> = &'a [(&'a str, &'a str)];

fn try_load(text: &str, files: Files) -> Result<Program, Error> {
    common::try_load(if text.starts_with(":-") { Notation::Prolog } else { Notation::Rules }, text, files)
}

#[track_caller]
fn load(text: &str, files: Files) -> Program {
    try_load(text, files)
        .unwrap_or_else(|error| panic!("{text}\n{files:?}\n{:#?}", described(error.diagnostics())))
}

/// The answers, which a complete check must confirm to be all.
#[track_caller]
fn answers(program: &Program, goal: &str) -> Vec<String> {
    let proof =
        program.prove(Request::from(goal).complete(true)).unwrap_or_else(|error| panic!("{goal}: {error}"));
    assert_eq!(proof.report.verdict(), Verdict::Checked, "{}\n{}", proof.document, proof.report);
    program.query(goal).unwrap().map(|answer| answer.unwrap().text().to_owned()).collect()
}

/// The value of `X` in each answer.
#[track_caller]
fn values(program: &Program, goal: &str) -> Vec<String> {
    answers(program, goal);
    program.query(goal).unwrap().map(|answer| answer.unwrap().get("X").unwrap().to_string()).collect()
}

/// Each as `file:line:column: severity: message | help`.
fn described(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(|each| format!("{each} | {}", each.help.as_deref().unwrap_or_default())).collect()
}

#[track_caller]
fn refusal(text: &str, files: Files) -> Vec<String> {
    let Err(error) = try_load(text, files) else { panic!("this loads: {text} {files:?}") };
    described(error.diagnostics())
}

/// The first message holds each of the parts that `*` separates.
#[track_caller]
fn assert_says(messages: &[String], expected: &str) {
    let first = messages.first().map_or("", String::as_str);
    assert!(expected.split('*').all(|part| first.contains(part)), "wanted: {expected}\n{messages:#?}");
}
