//! The trusted part of [Hornbook](https://docs.rs/hornbook): all that a verdict rests on.
//!
//! It reads a program and a proof, and checks the one against the other. It has no engine, and Cargo keeps
//! it from calling one. Use it through the `hornbook` crate: nothing here is stable.

#![forbid(unsafe_code)]

pub mod arithmetic;
pub mod budget;
pub mod calendar;
pub mod check;
pub mod data;
pub mod given;
pub mod library;
mod load;
mod notation;
pub mod program;
pub mod proof;
pub mod sorting;
pub mod syntax;
pub mod term;
pub mod verdict;
pub mod words;

pub use notation::Notation;
