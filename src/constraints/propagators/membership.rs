//! A truth value for `variable in set`.

use kernel::term::Term;

use super::{Literal, Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::int::INFINITY;
use crate::constraints::ranges::Ranges;
use crate::constraints::residue::describe_ranges;
use crate::constraints::solver::Event;
use crate::constraints::{Solver, Variable};

/// The ends of the set's ranges are machine values or infinite.
pub(in crate::constraints) struct Membership {
    pub variable: Variable,
    pub set: Ranges,
    pub truth: Literal,
}

impl Membership {
    fn holds(&self, solver: &Solver) -> Option<bool> {
        let (min, max) = (solver.min(self.variable), solver.max(self.variable));
        match *self.set.parts() {
            [(low, high)] if low <= min && max <= high => Some(true),
            [(low, high)] if low == high => (!solver.contains(self.variable, low)).then_some(false),
            [(low, high)] if low <= min || max <= high => (max < low || high < min).then_some(false),
            _ => {
                let domain = solver.ranges(self.variable);
                if self.set.includes(&domain) {
                    Some(true)
                } else {
                    (!self.set.meets(&domain)).then_some(false)
                }
            }
        }
    }
}

impl Propagator for Membership {
    fn watch(&self, watch: Watch) {
        let is_threshold = matches!(*self.set.parts(), [(low, high)] if low == -INFINITY || high == INFINITY);
        watch(self.variable, if is_threshold { Event::Bounds } else { Event::Domain });
        watch(self.truth.variable, Event::Fixed);
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        match self.truth.truth(solver) {
            None => return self.truth.settle(solver, self.holds(solver)),
            Some(true) => solver.restrict(self.variable, &self.set)?,
            Some(false) => {
                for &(low, high) in self.set.parts() {
                    solver.remove_range(self.variable, low, high)?;
                }
            }
        }
        Ok(Status::Entailed)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Membership(self)
    }

    fn describe(&self, solver: &Solver) -> Term {
        let variable = solver.term_of(self.variable);
        self.truth.describe(solver, |holds| match *self.set.parts() {
            [(low, high)] if low == high => {
                Term::compound(if holds { "#=" } else { "#\\=" }, [variable.clone(), low.into()])
            }
            [(low, high)] if low == -INFINITY && high != INFINITY => {
                Term::compound(if holds { "#=<" } else { "#>" }, [variable.clone(), high.into()])
            }
            [(low, INFINITY)] if low != -INFINITY => {
                Term::compound(if holds { "#>=" } else { "#<" }, [variable.clone(), low.into()])
            }
            _ => {
                let goal = Term::compound("in", [variable.clone(), describe_ranges(&self.set, None)]);
                if holds { goal } else { Term::compound("#\\", [goal]) }
            }
        })
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + size_of_val(self.set.parts())
    }
}
