//! `left + right = total` over bounded variables: by bounds, then value by value once one is fixed.

use kernel::term::Term;

use super::{Kind, Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::solver::Event;
use crate::constraints::{LinearForm, Solver, Variable};

pub(in crate::constraints) struct Triple {
    pub left: Variable,
    pub right: Variable,
    pub total: Variable,
}

impl Propagator for Triple {
    fn watch(&self, watch: Watch) {
        for variable in [self.left, self.right, self.total] {
            watch(variable, Event::Domain);
        }
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        let Triple { left, right, total } = *self;
        loop {
            let (target, source, sign, offset) =
                match [left, right, total].map(|each| solver.machine_value(each)) {
                    [Some(value), _, _] => (total, right, 1, value),
                    [_, Some(value), _] => (total, left, 1, value),
                    [_, _, Some(value)] => (left, right, -1, value),
                    _ => {
                        let (low, high) =
                            (solver.min(left) + solver.min(right), solver.max(left) + solver.max(right));
                        solver.set_range(total, low, high)?;
                        let width =
                            |solver: &Solver| [left, right].map(|each| solver.max(each) - solver.min(each));
                        let before = width(solver);
                        for (own, other) in [(left, right), (right, left)] {
                            let low = solver.min(total) - solver.max(other);
                            solver.set_range(own, low, solver.max(total) - solver.min(other))?;
                        }
                        if width(solver) == before && !solver.is_fixed(total) {
                            return Ok(Status::Active);
                        }
                        continue;
                    }
                };
            solver.keep_image(target, source, sign, offset)?;
            solver.keep_image(source, target, sign, -sign * offset)?;
            return Status::entailed_if(solver.is_fixed(target));
        }
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Triple(self)
    }

    fn describe(&self, solver: &Solver) -> Term {
        let form = LinearForm::of([(1, self.left), (1, self.right), (-1, self.total)], 0);
        solver.describe_form(form, Kind::Zero, true)
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
