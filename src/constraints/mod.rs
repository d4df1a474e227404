//! A solver for constraints over the integers. It knows nothing of the engine.
//!
//! - `solver` holds variables, domains and the trail, and `propagators` narrow the domains.
//! - `model` turns constraints, written as terms, into propagators.
//! - `labeling` searches, and `implied` adds bounds for it when it has an objective.
//! - `learning` is a second solver, which joins a search that proves hard.
//!
//! Domains are kept in machine integers. A value beyond them is covered by an infinite bound, and the
//! exact bound is kept aside as an [`Int`], so the machine domain always contains the true one.

mod implied;
mod int;
mod labeling;
mod learning;
mod model;
mod propagators;
mod ranges;
mod residue;
mod solver;
#[cfg(test)]
mod tests;
mod witness;
mod word;

pub use int::Int;
pub use labeling::{Decision, Labeling, Standing, Step};
pub use learning::Certificate;
pub use model::{LinearForm, ModelError, Operation, Posted, Relation};
pub use solver::{Mark, Propagation, Solver, Variable};
pub use witness::Satisfiability;

/// The constraints have no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

pub type Narrowed = Result<(), Conflict>;

fn require(holds: bool) -> Narrowed {
    if holds { Ok(()) } else { Err(Conflict) }
}
