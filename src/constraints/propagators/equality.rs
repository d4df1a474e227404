//! Two variables of any size that have been made one.

use kernel::term::Term;

use super::{Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::solver::Event;
use crate::constraints::{Solver, Variable};

pub(in crate::constraints) struct Equality(pub Variable, pub Variable);

impl Propagator for Equality {
    fn watch(&self, watch: Watch) {
        watch(self.0, Event::Domain);
        watch(self.1, Event::Domain);
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        for (target, source) in [(self.0, self.1), (self.1, self.0)] {
            solver.set_bounds(target, &solver.lower(source), &solver.upper(source))?;
            solver.keep_image(target, source, 1, 0)?;
        }
        Status::entailed_if(solver.value(self.0).is_some_and(|value| solver.value(self.1) == Some(value)))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Equality(self)
    }

    /// The two are shown as one variable, so there is nothing to say.
    fn describe(&self, _: &Solver) -> Term {
        Term::TRUE
    }
}
