//! Lazy clause generation: a second solver that explains each conflict, and keeps the explanation as a clause.
//!
//! It works on its own copy of the constraints (`restate`), and never gives an answer itself. A labeling asks it, as an
//! [`Adviser`], for a better value of an objective or whether a branch has any solution. So answers come in the
//! labeling's order, whatever was learned.

mod adviser;
mod analysis;
mod branching;
mod certificate;
mod clauses;
mod edges;
mod learner;
mod literal;
mod names;
mod propagation;
mod ranking;
mod record;
mod restate;
mod rules;
mod sum;
#[cfg(test)]
mod tests;
mod thresholds;
mod trail;

pub(super) use adviser::{Advice, Adviser, Walk};
pub use certificate::Certificate;
use learner::{Learner, Search};
pub(super) use restate::{Problem, Unfit};
