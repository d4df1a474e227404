//! A truth value for `left = right + offset` or `left =< right + offset`, over bounded variables.

use kernel::term::Term;

use super::{Kind, Literal, Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::solver::Event;
use crate::constraints::{LinearForm, Solver, Variable, require};

pub(in crate::constraints) struct Comparison {
    pub left: Variable,
    pub right: Variable,
    pub offset: i64,
    pub is_equation: bool,
    pub truth: Literal,
}

impl Comparison {
    fn holds(&self, solver: &Solver) -> Option<bool> {
        let Comparison { left, right, offset, .. } = *self;
        if solver.are_aliases(left, right) {
            Some(offset == 0 || offset > 0 && !self.is_equation)
        } else if self.is_equation {
            let possible = solver.overlap(left, right, offset);
            (!possible || solver.is_fixed(left) && solver.is_fixed(right)).then_some(possible)
        } else if solver.max(left) <= solver.min(right) + offset {
            Some(true)
        } else {
            (solver.min(left) > solver.max(right) + offset).then_some(false)
        }
    }
}

impl Propagator for Comparison {
    fn watch(&self, watch: Watch) {
        let event = if self.is_equation { Event::Domain } else { Event::Bounds };
        watch(self.left, event);
        watch(self.right, event);
        watch(self.truth.variable, Event::Fixed);
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        let Comparison { left, right, offset, .. } = *self;
        let holds = self.holds(solver);
        let Some(wanted) = self.truth.truth(solver) else { return self.truth.settle(solver, holds) };
        if let Some(holds) = holds {
            return require(holds == wanted).map(|()| Status::Entailed);
        }
        match (self.is_equation, wanted) {
            (true, true) => {
                solver.keep_image(left, right, 1, offset)?;
                solver.keep_image(right, left, 1, -offset)?;
            }
            (true, false) => match (solver.machine_value(left), solver.machine_value(right)) {
                (Some(value), _) => solver.remove(right, value - offset)?,
                (_, Some(value)) => solver.remove(left, value + offset)?,
                _ => {}
            },
            (false, true) => {
                solver.set_max(left, solver.max(right) + offset)?;
                solver.set_min(right, solver.min(left) - offset)?;
            }
            (false, false) => {
                solver.set_min(left, solver.min(right) + offset + 1)?;
                solver.set_max(right, solver.max(left) - offset - 1)?;
            }
        }
        Ok(Status::Active)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Comparison(self)
    }

    fn describe(&self, solver: &Solver) -> Term {
        let form = LinearForm::of([(1, self.left), (-1, self.right)], -self.offset);
        let kind = if self.is_equation { Kind::Zero } else { Kind::AtMostZero };
        self.truth.describe(solver, |holds| solver.describe_form(form.clone(), kind, holds))
    }
}
