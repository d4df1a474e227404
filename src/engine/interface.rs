//! What a run is given, and what it gives back.

use std::rc::Rc;

use kernel::syntax::Diagnostic;
use kernel::term::{Atom, Term};
use serde::{Deserialize, Serialize};

use super::Leases;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Output,
    Error,
}

/// The world outside the core.
pub trait Host {
    fn write(&mut self, channel: Channel, text: &str);
    /// Milliseconds since the Unix epoch.
    fn now_ms(&mut self) -> f64;
    /// Whether a time limit of the program has run out. Unlike `now_ms`, how often this is asked depends on
    /// the slices, so it comes with the count of inferences so far.
    fn has_passed(&mut self, deadline_ms: f64, inferences: u64) -> bool;
    /// A count of inferences. The slice is to end at the first call or retry that finds it reached.
    fn next_stop(&self) -> Option<u64>;
    fn note_stop(&mut self, inferences: u64);
    /// Lets up to `ms` pass, and says how many did.
    fn wait(&mut self, ms: f64) -> f64;
    fn warn(&mut self, warning: Diagnostic);
    fn read_file(&mut self, name: &str, form: FileForm) -> Result<Rc<[u8]>, Unreadable>;
    /// The last argument of a function for the others, nothing if it fails, or what went wrong.
    fn call_function(&mut self, name: Atom, inputs: Vec<Term>) -> Result<Option<Term>, String>;
    /// The memory that it holds for the run.
    fn held_bytes(&self) -> usize;
    /// How often the run has written, warned, waited, read a file or the clock, or called a function.
    fn uses(&self) -> u64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileForm {
    /// Decoded as a program is, and given in UTF-8.
    Text,
    Bytes,
    /// Nothing, if the name is that of a folder.
    Folder,
}

/// Each with its reason, in words.
#[derive(Clone, Debug)]
pub enum Unreadable {
    Missing(String),
    /// This does not say that there is such a file.
    Refused(String),
}

/// Bounds that the program cannot catch. The caller keeps the time, between slices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub inferences: Option<u64>,
    pub depth: Option<u64>,
    /// Rounds of forward rules.
    pub iterations: Option<u64>,
    pub memory_bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Inferences,
    Depth,
    Iterations,
    Memory,
}

/// What a search keeps of each answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Keep {
    /// Nothing: the answers are only counted, and none is given.
    Count,
    Answers,
    /// The answers with their derivations, for [`Query::prove`](crate::Query::prove).
    Proofs,
}

#[derive(Clone, Debug)]
pub struct Solution {
    /// The index of the question answered; `None` for a derived fact.
    pub question: Option<usize>,
    /// Under `Keep::Count` it may be `true`.
    pub instance: Term,
    /// The value of each of the question's variables.
    pub values: Vec<Term>,
    /// If one is cyclic: the values again, referring to each other by variables from `FIRST_REPEATED` on.
    pub cyclic_values: Option<Vec<Term>>,
    /// Constraints still pending, over the same variables.
    pub residue: Vec<Term>,
    /// Under `Run::leases_atoms`, to be held for as long as any of the terms is.
    pub leases: Leases,
}

/// How far a run has come with one question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub answers: usize,
    /// It has no further answer.
    pub is_all: bool,
}

/// What came of one slice.
#[derive(Clone, Debug)]
pub enum Step {
    Answer(Solution),
    /// The fuel ran out.
    Paused,
    /// Nothing more happens until `Run::give_input`.
    AwaitsInput,
    Finished,
    /// Finished, after the derived facts and `false` were given as answers.
    Contradiction,
    /// Finished by `halt/1`.
    Halted(i32),
}

#[derive(Clone, Debug)]
pub enum RunError {
    Limit(Limit),
    /// The ball, and what it means in words at the clause that raised it.
    Uncaught(Term, Box<Diagnostic>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Statistics {
    pub answers: u64,
    pub inferences: u64,
    /// Values tried by labeling.
    pub choices: u64,
    /// Dead ends of labeling.
    pub failures: u64,
}
