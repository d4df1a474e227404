//! What a run is given, and what it gives back.

use kernel::syntax::Diagnostic;
use kernel::term::Term;

use super::Leases;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Output,
    Error,
}

/// The world outside the core.
pub trait Host {
    fn write(&mut self, channel: Channel, text: &str);
    /// The next piece of standard input, or `None` at its end.
    fn read(&mut self) -> Option<String>;
    /// Milliseconds since the Unix epoch.
    fn now_ms(&mut self) -> f64;
    fn warn(&mut self, warning: Diagnostic);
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Answers are only counted: `Solution::instance` is `true`.
    Count,
    Answers,
    Proofs,
}

#[derive(Clone, Debug)]
pub struct Solution {
    /// The index of the question answered; `None` for a derived fact.
    pub question: Option<usize>,
    pub instance: Term,
    /// The value of each of the question's variables.
    pub values: Vec<Term>,
    /// Constraints still pending, over the same variables.
    pub residue: Vec<Term>,
    /// Under `Run::leases_atoms`, to be held for as long as any of the terms is.
    pub leases: Leases,
}

#[derive(Clone, Debug)]
pub enum Progress {
    Answer(Solution),
    /// The fuel ran out.
    Paused,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub inferences: u64,
    pub choices: u64,
    pub failures: u64,
    pub memory_bytes: usize,
}
