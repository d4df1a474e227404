//! Prolog as a user meets it: whole programs, files and modules, tabling, and the reader and writer.

#[cfg(target_arch = "wasm32")]
#[macro_use]
extern crate in_wasm;

#[path = "../common/mod.rs"]
mod common;
mod copies;
mod coroutines;
mod hooks;
mod loading;
#[cfg(not(target_arch = "wasm32"))]
mod programs;
mod promises;
mod syntax;
mod tabled_terms;
mod tabling;
mod well_founded;

use common::load;
use hornbook::Program;
use proptest::test_runner::TestRunner;

fn seeded(cases: u32) -> TestRunner {
    TestRunner::new(common::seeded(cases))
}

fn answers(program: &Program, goal: &str) -> Vec<String> {
    let found = program.query(goal).unwrap_or_else(|error| panic!("{goal}: {error}"));
    found.map(|answer| answer.unwrap_or_else(|error| panic!("{goal}: {error}")).text().to_owned()).collect()
}

/// The ball that the goal raises, before or after any answers.
fn ball(program: &Program, goal: &str) -> String {
    match program.count(goal) {
        Err(hornbook::Error::Uncaught { term, .. }) => term,
        other => panic!("{goal} raised nothing: {other:?}"),
    }
}

/// What is still undecided in the first answer.
fn pending(program: &Program, goal: &str) -> Vec<String> {
    program.solve_once(goal).unwrap().unwrap().pending().map(|goal| goal.to_string()).collect()
}
