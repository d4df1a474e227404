//! Constraints that follow from a model's structure, posted to shorten the search for an optimum.

use super::{Solver, Variable};

impl Solver {
    /// Each objective comes with whether it is maximised. This only queues work.
    pub(super) fn post_implied(&mut self, _labeled: &[Variable], _objectives: &[(Variable, bool)]) {}
}
