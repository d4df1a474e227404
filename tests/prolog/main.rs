//! Prolog as a user meets it: whole programs, files and modules, tabling, and the reader and writer.

#![cfg(not(target_arch = "wasm32"))]

mod coroutines;
mod loading;
mod programs;
mod syntax;
mod tabling;

use hornbook::Program;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

fn seeded(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

fn load(text: &str) -> Program {
    Program::load(text).unwrap_or_else(|error| panic!("{error}"))
}

fn answers(program: &Program, goal: &str) -> Vec<String> {
    let found = program.query(goal).unwrap_or_else(|error| panic!("{goal}: {error}"));
    found.map(|answer| answer.unwrap_or_else(|error| panic!("{goal}: {error}")).text().to_owned()).collect()
}
