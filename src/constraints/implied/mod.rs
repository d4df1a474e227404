//! Constraints that follow from a model's structure, posted to shorten the search for an optimum.
//!
//! Each relaxes several constraints together, and so sees what none of them does alone. They remove no solution,
//! so any run of one may be skipped. `equations` and `prices` find the structure, and the other files use it.

mod assignment;
mod capacity;
mod cost;
mod equations;
mod prices;
mod spacing;
mod surrogate;
mod tour;

use std::cell::{Cell, RefCell};

use kernel::term::Term;

use super::propagators::{Outcome, Propagator, Shape, Status, Watch};
use super::solver::{Event, Priority};
use super::{Conflict, Solver, Variable};
use assignment::Assignment;
use equations::Equations;
use tour::Tour;

/// With no more assignments than this, the search is over before a bound could pay for itself.
const FEW_ASSIGNMENTS: u64 = 1 << 12;
/// A relaxation skips one more turn between runs for each so many runs that removed nothing.
const MISSES_PER_SKIP: u32 = 64;
const MOST_MISSES: u32 = 256 * MISSES_PER_SKIP;

trait Relaxation {
    fn watch(&self, watch: Watch);

    /// Gives whether that removed a value, other than the objective's. It counts its own visits.
    fn narrow(&mut self, solver: &mut Solver) -> Result<bool, Conflict>;

    /// The most that it comes to hold.
    fn bytes(&self) -> usize;
}

/// Runs a relaxation ever more rarely while it removes nothing.
struct Paced {
    relaxation: RefCell<Box<dyn Relaxation>>,
    watched: Vec<(Variable, Event)>,
    bytes: usize,
    misses: Cell<u32>,
    skips: Cell<u32>,
}

impl Propagator for Paced {
    fn watch(&self, watch: Watch) {
        self.watched.iter().for_each(|&(variable, event)| watch(variable, event));
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        if let Some(skips) = self.skips.get().checked_sub(1) {
            self.skips.set(skips);
            return Ok(Status::Active);
        }
        let removed = self.relaxation.borrow_mut().narrow(solver);
        let misses = self.misses.get();
        if removed == Ok(false) {
            self.misses.set(MOST_MISSES.min(misses + 1));
            self.skips.set(misses / MISSES_PER_SKIP);
        } else {
            self.misses.set(misses * 3 / 4);
        }
        removed.map(|_| Status::Active)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Implied
    }

    fn describe(&self, _: &Solver) -> Term {
        Term::TRUE
    }

    fn priority(&self) -> Priority {
        Priority::Global
    }

    /// A second run might remove more, but is not worth its time.
    fn is_idempotent(&self) -> bool {
        true
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + self.bytes
    }
}

impl Solver {
    /// Each objective comes with whether it is maximised. This only queues work.
    pub(super) fn post_implied(&mut self, labeled: &[Variable], objectives: &[(Variable, bool)]) {
        let assignments = || labeled.iter().fold(1, |count, &each| self.size(each).saturating_mul(count));
        if objectives.is_empty() || assignments() <= FEW_ASSIGNMENTS {
            return;
        }
        for relaxation in relaxations(self, labeled, objectives) {
            let mut watched = Vec::new();
            relaxation.watch(&mut |variable, event| watched.push((variable, event)));
            self.add_propagator(Paced {
                bytes: relaxation.bytes(),
                relaxation: RefCell::new(relaxation),
                watched,
                misses: Cell::new(0),
                skips: Cell::new(0),
            });
        }
    }
}

fn relaxations(
    solver: &Solver,
    labeled: &[Variable],
    objectives: &[(Variable, bool)],
) -> Vec<Box<dyn Relaxation>> {
    let mut found: Vec<Box<dyn Relaxation>> = Vec::new();
    for &(objective, maximise) in objectives {
        let mut equations = Equations::new(solver, labeled);
        let Some(cost) = equations.cost(objective, maximise) else { continue };
        for prices in prices::of_distinct_variables(solver, &cost) {
            let tour = Tour::new(solver, &prices);
            // Symmetric costs make the cheapest assignment a set of pairs, which bounds a circuit poorly.
            if !tour.as_ref().is_some_and(|tour| tour.is_symmetric) {
                found.push(Box::new(Assignment::new(prices)));
            }
            if let Some(tour) = tour {
                found.push(Box::new(tour));
            }
        }
        for capacity in capacity::bounds(solver, &cost, &equations.limits_on(&cost)) {
            found.push(Box::new(capacity));
        }
    }
    for spacing in spacing::chains(solver, labeled) {
        found.push(Box::new(spacing));
    }
    found
}
