//! The compiler, the machine and the collector, through programs.

#[cfg(target_arch = "wasm32")]
#[macro_use]
extern crate in_wasm;

#[cfg(not(target_arch = "wasm32"))]
mod atoms;
#[path = "../common/mod.rs"]
mod common;
mod compiler;
mod control;
#[cfg(not(target_arch = "wasm32"))]
mod growth;
mod indexing;
#[cfg(not(target_arch = "wasm32"))]
mod large_integers;
mod memory;
mod random;
#[cfg(not(target_arch = "wasm32"))]
mod runaways;
mod shortcuts;
mod trace;

use common::load;
use hornbook::{Error, Limit, Limits, Program, Request};

/// The answers, and then the formal part of any error.
fn outcomes(program: &Program, request: impl Into<Request>) -> Vec<String> {
    let describe = |outcome: Result<hornbook::Answer, Error>| match outcome {
        Ok(answer) => answer.text().to_owned(),
        Err(Error::Uncaught { term, .. }) => term.split(", context(").next().unwrap().to_owned(),
        Err(other) => other.to_string(),
    };
    program.query(request).unwrap().map(describe).collect()
}

#[track_caller]
fn check(text: &str, goal: &str, expected: &[&str]) {
    assert_eq!(outcomes(&load(text), goal), expected);
}

fn limited(goal: &str, set: impl FnOnce(&mut Limits)) -> Request {
    common::limited(set).goal(goal)
}

#[track_caller]
fn reached(text: &str, request: Request) -> Limit {
    match load(text).count(request) {
        Err(Error::Limit(limit)) => limit,
        other => panic!("no limit was reached: {other:?}"),
    }
}
