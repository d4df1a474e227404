//! Holds one posting or one run of a propagator to the limits, since neither can pause.
//!
//! Work that would pass them ends as a conflict does, and leaves the solver exhausted: what it says from
//! then on means nothing, and the caller must end the run.

use std::cell::Cell;

use kernel::budget;

use super::Solver;
use crate::constraints::{Conflict, Narrowed};

/// The deadline is tested after about this many visits.
const VISITS_PER_TEST: usize = 1 << 16;

#[derive(Clone, Default)]
pub(super) struct Allowance {
    /// The most that `Solver::memory_bytes` may be, with the scratch of the work at hand.
    ceiling: Option<usize>,
    /// Work that the declared costs of propagators leave out.
    visits: Cell<usize>,
    is_exhausted: Cell<bool>,
}

impl Solver {
    /// Lets the solver take so much more memory than it has now.
    #[inline]
    pub fn allow(&mut self, bytes: usize) {
        self.allowance.ceiling = Some(self.memory_bytes().saturating_add(bytes));
    }

    /// How many more bytes it may take.
    pub(in crate::constraints) fn room(&self) -> usize {
        self.allowance.ceiling.unwrap_or(usize::MAX).saturating_sub(self.memory_bytes())
    }

    /// What `take_visits` would give.
    pub(in crate::constraints) fn visits(&self) -> usize {
        self.allowance.visits.get()
    }

    pub fn is_exhausted(&self) -> bool {
        self.allowance.is_exhausted.get()
    }

    /// The work done since the last call, beyond what was taken from fuel.
    pub fn take_visits(&mut self) -> usize {
        self.allowance.visits.take()
    }

    /// Whether so much of that work has been done that it is time to pause.
    pub(super) fn is_overworked(&self) -> bool {
        self.allowance.visits.get() > VISITS_PER_TEST
    }

    /// Call before work that needs so many bytes.
    pub(in crate::constraints) fn afford(&self, bytes: usize) -> Narrowed {
        let needed = self.memory_bytes().saturating_add(bytes);
        self.go_on_unless(
            self.allowance.ceiling.is_some_and(|ceiling| needed > ceiling) || budget::is_spent(),
        )
    }

    /// Counts work on so many variables, values or edges.
    #[inline]
    pub(in crate::constraints) fn visit(&self, count: usize) -> Narrowed {
        let before = self.allowance.visits.get();
        let after = before.saturating_add(count);
        self.allowance.visits.set(after);
        self.go_on_unless(
            before / VISITS_PER_TEST != after / VISITS_PER_TEST && budget::deadline_has_passed(),
        )
    }

    #[inline]
    fn go_on_unless(&self, must_stop: bool) -> Narrowed {
        if must_stop {
            self.allowance.is_exhausted.set(true);
            return Err(Conflict);
        }
        Ok(())
    }
}
