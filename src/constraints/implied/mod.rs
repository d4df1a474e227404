//! Constraints that follow from a model's structure, posted to shorten the search for an optimum.
//!
//! Each relaxes several constraints together, and so sees what none of them does alone. They remove no solution,
//! so any run of one may be skipped. `equations` and `prices` find the structure, and the other files use it.

mod assignment;
mod capacity;
mod cost;
mod endgame;
mod equations;
mod prices;
mod spacing;
mod surrogate;
mod tour;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use kernel::term::Term;

use super::propagators::{Outcome, Propagator, Shape, Status, Watch};
use super::solver::{Event, Loan, Priority};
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

    /// The most that it comes to hold, apart from loans of its own.
    fn bytes(&self) -> usize;
}

type Shared = Rc<RefCell<dyn Relaxation>>;

/// A labeling's relaxations. They end with it, even if it is cut and nothing is undone.
#[derive(Default)]
pub(super) struct Implied {
    _held: Option<(Vec<Shared>, Loan)>,
    is_muted: Rc<Cell<bool>>,
    /// The same relaxations at a pace of their own, which run in place of the posted ones while those are muted.
    trials: Vec<Paced>,
}

impl Implied {
    /// What a relaxation removes depends on its earlier runs. While muted none narrows a domain, so that an order
    /// of answers that looks at domains does not depend on the course of the search.
    pub fn mute(&self, is_muted: bool) {
        self.is_muted.set(is_muted);
    }

    /// Whether a muted relaxation shows that there is no solution. Propagation has settled, and no domain changes.
    #[inline]
    pub fn refutes(&self, solver: &mut Solver) -> bool {
        self.is_muted.get()
            && self.trials.iter().any(|trial| {
                let mark = solver.checkpoint();
                let outcome = trial.run(solver);
                solver.undo_to(mark);
                outcome.is_err() && !solver.is_exhausted()
            })
    }
}

/// Runs a relaxation ever more rarely while it removes nothing.
struct Paced {
    relaxation: Weak<RefCell<dyn Relaxation>>,
    misses: Cell<u32>,
    skips: Cell<u32>,
}

impl Paced {
    fn new(relaxation: &Shared) -> Paced {
        Paced { relaxation: Rc::downgrade(relaxation), misses: Cell::new(0), skips: Cell::new(0) }
    }

    fn run(&self, solver: &mut Solver) -> Outcome {
        let Some(relaxation) = self.relaxation.upgrade() else { return Ok(Status::Entailed) };
        if let Some(skips) = self.skips.get().checked_sub(1) {
            self.skips.set(skips);
            return Ok(Status::Active);
        }
        let removed = relaxation.borrow_mut().narrow(solver);
        let misses = self.misses.get();
        if removed == Ok(false) {
            self.misses.set(MOST_MISSES.min(misses + 1));
            self.skips.set(misses / MISSES_PER_SKIP);
        } else {
            self.misses.set(misses * 3 / 4);
        }
        removed.map(|_| Status::Active)
    }
}

/// A relaxation as a propagator.
struct Bound {
    paced: Paced,
    watched: Vec<(Variable, Event)>,
    is_muted: Rc<Cell<bool>>,
}

impl Propagator for Bound {
    fn watch(&self, watch: Watch) {
        self.watched.iter().for_each(|&(variable, event)| watch(variable, event));
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        let has_ended = self.paced.relaxation.strong_count() == 0;
        if self.is_muted.get() && !has_ended { Ok(Status::Active) } else { self.paced.run(solver) }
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
}

impl Solver {
    /// Each objective comes with whether it is maximised. This only queues work.
    pub(super) fn post_implied(&mut self, labeled: &[Variable], objectives: &[(Variable, bool)]) -> Implied {
        let assignments = || labeled.iter().fold(1, |count, &each| self.size(each).saturating_mul(count));
        if objectives.is_empty() || assignments() <= FEW_ASSIGNMENTS {
            return Implied::default();
        }
        let relaxations = relaxations(self, labeled, objectives);
        let mut loan = self.lend();
        loan.set(relaxations.iter().map(|relaxation| relaxation.borrow().bytes()).sum());
        let is_muted = Rc::new(Cell::new(false));
        for relaxation in &relaxations {
            let mut watched = Vec::new();
            relaxation.borrow().watch(&mut |variable, event| watched.push((variable, event)));
            self.add_propagator(Bound { paced: Paced::new(relaxation), watched, is_muted: is_muted.clone() });
        }
        let trials = relaxations.iter().map(Paced::new).collect();
        Implied { _held: Some((relaxations, loan)), is_muted, trials }
    }
}

fn relaxations(solver: &Solver, labeled: &[Variable], objectives: &[(Variable, bool)]) -> Vec<Shared> {
    let mut found: Vec<Shared> = Vec::new();
    for &(objective, maximise) in objectives.iter().filter(|each| equations::is_defined(solver, each.0)) {
        let mut equations = Equations::new(solver, labeled);
        let Some(cost) = equations.cost(objective, maximise) else { continue };
        for prices in prices::of_distinct_variables(solver, &cost) {
            let tour = Tour::new(solver, &prices);
            // Symmetric costs make the cheapest assignment a set of pairs, which bounds a circuit poorly.
            if tour.as_ref().is_none_or(|tour| !tour.is_symmetric) {
                found.push(Rc::new(RefCell::new(Assignment::new(prices))));
            }
            if let Some(tour) = tour {
                found.push(Rc::new(RefCell::new(tour)));
            }
        }
        for capacity in capacity::bounds(solver, labeled, &cost, &equations.limits_on(&cost)) {
            found.push(Rc::new(RefCell::new(capacity)));
        }
    }
    for spacing in spacing::chains(solver, labeled) {
        found.push(Rc::new(RefCell::new(spacing)));
    }
    found
}
