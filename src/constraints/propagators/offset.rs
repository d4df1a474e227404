//! `left = sign * right + offset` over bounded variables, value by value.

use kernel::term::Term;

use super::{Kind, Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::solver::Event;
use crate::constraints::{LinearForm, Solver, Variable};

pub(in crate::constraints) struct Offset {
    pub left: Variable,
    pub right: Variable,
    pub sign: i64,
    pub offset: i64,
}

impl Propagator for Offset {
    fn watch(&self, watch: Watch) {
        watch(self.left, Event::Domain);
        watch(self.right, Event::Domain);
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        solver.keep_image(self.left, self.right, self.sign, self.offset)?;
        solver.keep_image(self.right, self.left, self.sign, -self.sign * self.offset)?;
        Status::entailed_if(solver.is_fixed(self.left))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Offset(self)
    }

    fn describe(&self, solver: &Solver) -> Term {
        let form = LinearForm::of([(1, self.left), (-self.sign, self.right)], -self.offset);
        solver.describe_form(form, Kind::Zero, true)
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
