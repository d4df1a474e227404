//! Proof documents and the checker, mostly by proofs that must be rejected.

#![cfg(not(target_arch = "wasm32"))]

mod booleans;
mod builtins;
#[path = "../common/mod.rs"]
mod common;
mod conditions;
mod dates;
mod documents;
mod edits;
mod evaluator;
mod forgeries;
mod many_answers;
mod mutation;
mod obligations;
mod output;
mod programs;
mod rationals;
mod records;
mod rerun;
mod robustness;
mod solving;
mod support;
