//! Integer constraints, through the public API.

#![cfg(not(target_arch = "wasm32"))]

mod behaviour;
mod booleans;
#[path = "../common/mod.rs"]
mod common;
mod errors;
mod gallery;
mod learning;
mod limits;
mod models;
mod postponed;
mod serialized;

use hornbook::{Error, Program};

fn library() -> Program {
    Program::load(":- use_module(library(clpfd)).\n").unwrap()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The value of `R` in each answer, without spaces.
fn results(program: &Program, goal: &str) -> Result<Vec<String>, Error> {
    program.query(goal)?.map(|answer| Ok(squeezed(&answer?.get("R").expect("R").to_string()))).collect()
}

#[track_caller]
fn check(goal: &str, expected: &[&str]) {
    let expected: Vec<_> = expected.iter().map(|text| squeezed(text)).collect();
    assert_eq!(results(&library(), goal).unwrap(), expected, "{goal}");
}
