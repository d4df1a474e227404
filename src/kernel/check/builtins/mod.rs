//! The checker's own builtins.
//!
//! `solve` computes the solutions of a goal as it is called. `primitive` and `decide` judge a goal on
//! the final values that a step shows, with the same functions. Where those values do not settle a goal
//! the outcome is `Unknown`, which can make an obligation but never a recomputed step.

mod booleans;
mod call;
mod clauses;
pub mod constraints;
mod controls;
mod dates;
mod final_values;
mod global;
mod library_tests;
mod numbers;
mod order;
mod output;
mod properties;
mod rules;
mod terms;
#[cfg(test)]
mod tests;
mod text;
mod unification;

pub use call::{Solution, Solutions, only_writes, solve, solves};
pub use controls::{decide, may_hold, mentions_trivial, timing_matters};
pub use final_values::{primitive, reason_to_assume, trivial};
pub use numbers::comparison;
pub use order::{compare, sorted};
pub use properties::Properties;
pub use terms::has_type;

use crate::term::{Atom, IBig, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Without binding anything.
    Holds,
    Fails,
    Raises,
    Unknown,
}

/// Why a goal is neither true nor false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// An argument is unbound or of the wrong kind, so a run raises an error.
    Argument,
    Undecided,
    /// The name is none that this part recomputes.
    NotMine,
}

pub type Answer<T = bool> = Result<T, Doubt>;

pub fn list(term: &Term) -> Answer<Vec<&Term>> {
    term.as_list().ok_or(Doubt::Argument)
}

/// How many items a list has, and what ends it.
fn measure(list: &Term) -> (usize, &Term) {
    let mut items = list.items();
    (items.by_ref().count(), items.rest)
}

fn is_partial_list(term: &Term) -> bool {
    matches!(measure(term).1, Term::Var(_) | Term::Atom(Atom::NIL))
}

/// A run raises an error unless this holds of the arguments.
fn require(holds: bool) -> Answer<()> {
    if holds { Ok(()) } else { Err(Doubt::Argument) }
}

/// `None` for an unbound argument.
fn optional<'a, T>(term: &'a Term, read: impl FnOnce(&'a Term) -> Answer<T>) -> Answer<Option<T>> {
    if term.is_var() { Ok(None) } else { read(term).map(Some) }
}

pub fn integer(term: &Term) -> Answer<IBig> {
    term.as_number().and_then(|number| number.to_big()).ok_or(Doubt::Argument)
}

fn natural(term: &Term) -> Answer<IBig> {
    Some(integer(term)?).filter(|value| *value >= IBig::ZERO).ok_or(Doubt::Argument)
}

/// A count or a position. One too large for the machine is beyond every text and list.
fn size(term: &Term) -> Answer<usize> {
    Ok(usize::try_from(natural(term)?).unwrap_or(usize::MAX))
}

fn counted(count: usize) -> Term {
    Term::Int(count as i64)
}

/// Whether the term, which must be an integer, is this count.
fn is_count(term: &Term, count: usize) -> Answer {
    Ok(integer(term)? == count.into())
}
