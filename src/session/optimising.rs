//! Ending an optimisation early. Once a solution is kept, the caller goes on only by `advance_unchanged`, for a
//! bounded time, and no further than to an answer or until the solution is undone.

use std::rc::Rc;

use super::{KeptSolution, Optimisation, Session, StopPoint};

impl Session {
    /// Has an optimisation that reaches the limit on inferences keep its best solution, which lifts that limit.
    pub fn keeping_best(mut self) -> Session {
        self.run.optimising().keeps_at_limit = true;
        self
    }

    /// The long optimisation in which the last slice ended.
    pub fn optimisation(&mut self) -> Option<Optimisation> {
        self.run.optimising().underway.clone()
    }

    /// Has the question keep its best solution at the first pause from this point on, if it then has one.
    pub fn stop_at(&mut self, point: StopPoint) {
        self.run.optimising().stop_at = Some(point);
    }

    pub fn kept_solution(&mut self) -> Option<Rc<KeptSolution>> {
        self.run.optimising().kept.clone()
    }

    /// Whether the run has gone back on the solution that it kept.
    pub fn is_kept_solution_undone(&mut self) -> bool {
        self.run.optimising().is_undone
    }

    /// Whether the last slice ended before a lasting change.
    pub fn is_held(&self) -> bool {
        self.run.is_held()
    }
}
