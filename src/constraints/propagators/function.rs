//! `result = operation(left, right)` for the operations that are not linear.

use kernel::term::Term;

use super::{Outcome, Propagator, Shape, Status, Watch, absolute, division, extremum, power, product};
use crate::constraints::model::Undefined;
use crate::constraints::solver::Event;
use crate::constraints::{Conflict, Int, Narrowed, Operation, Solver, Variable};

/// Bounds longer than this are left alone, since each round of narrowing can double their length.
pub(super) const MAX_BOUND_BITS: usize = 1 << 16;

/// An operation of one argument has it as both `left` and `right`.
#[derive(Clone, Copy)]
pub(in crate::constraints) struct Function {
    pub operation: Operation,
    pub left: Variable,
    pub right: Variable,
    pub result: Variable,
}

/// A lower and an upper bound.
pub(super) type Span = (Int, Int);

pub(super) const EMPTY: Span = (Int::Sup, Int::Inf);

pub(super) fn hull(left: Span, right: Span) -> Span {
    (left.0.min(right.0), left.1.max(right.1))
}

pub(super) fn negated((low, high): &Span) -> Span {
    (-high, -low)
}

/// The greatest size of a value in the span.
pub(super) fn magnitude((low, high): &Span) -> Int {
    low.abs().max(high.abs())
}

/// The least `down` and the greatest `up` over the corners of two spans.
pub(super) fn corners(
    left: &Span,
    right: &Span,
    down: fn(&Int, &Int) -> Int,
    up: fn(&Int, &Int) -> Int,
) -> Span {
    let pairs = [(&left.0, &right.0), (&left.0, &right.1), (&left.1, &right.0), (&left.1, &right.1)];
    pairs.into_iter().fold(EMPTY, |span, (left, right)| hull(span, (down(left, right), up(left, right))))
}

/// The negative and the positive part of a span, where it has them.
pub(super) fn signed_parts((low, high): &Span) -> impl Iterator<Item = Span> {
    let negative = (low.sign() < 0).then(|| (low.clone(), high.clone().min(Int::Small(-1))));
    let positive = (high.sign() > 0).then(|| (low.clone().max(Int::ONE), high.clone()));
    negative.into_iter().chain(positive)
}

pub(super) fn keep_within(solver: &mut Solver, variable: Variable, (low, high): Span) -> Narrowed {
    solver.set_bounds(variable, &low, &high)
}

impl Function {
    fn has_enormous_bound(&self, solver: &Solver) -> bool {
        let enormous = |bound: Int| bound.is_finite() && bound.bits() > MAX_BOUND_BITS;
        [self.left, self.right, self.result].into_iter().any(|each| {
            !solver.is_bounded(each) && (enormous(solver.lower(each)) || enormous(solver.upper(each)))
        })
    }

    fn narrow_bitwise(&self, solver: &mut Solver) -> Narrowed {
        let (left, right) = (solver.bounds(self.left), solver.bounds(self.right));
        if left.0.sign() < 0 || right.0.sign() < 0 {
            return Ok(());
        }
        let high = match self.operation {
            Operation::And => left.1.min(right.1),
            Operation::Or | Operation::Xor => &left.1 + &right.1,
            Operation::ShiftLeft => &left.1 * &power::saturating_power(&2.into(), &right.1).1,
            Operation::ShiftRight => left.1,
            _ if left.1.is_finite() => Int::Small(left.1.bits() as i64),
            _ => Int::Sup,
        };
        keep_within(solver, self.result, (Int::ZERO, high))
    }
}

impl Propagator for Function {
    fn watch(&self, watch: Watch) {
        use Operation::{Abs, FloorDivide, Max, Min, Multiply, Quotient};
        let sees_holes = matches!(self.operation, Abs | Multiply | Quotient | FloorDivide | Min | Max);
        let event = if sees_holes { Event::Domain } else { Event::Bounds };
        watch(self.left, event);
        watch(self.result, event);
        if self.right != self.left {
            watch(self.right, event);
        }
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        if let (Some(left), Some(right)) = (solver.value(self.left), solver.value(self.right)) {
            let value = self.operation.apply(&left, &right).map_err(|undefined| {
                solver.overflowed = undefined == Undefined::TooLarge;
                Conflict
            })?;
            solver.set_value(self.result, &value)?;
            return Ok(Status::Entailed);
        }
        if self.has_enormous_bound(solver) {
            return Ok(Status::Active);
        }
        match self.operation {
            Operation::Multiply => return product::narrow(solver, self),
            Operation::Quotient | Operation::FloorDivide | Operation::ExactDivide => {
                division::narrow_quotient(solver, self)?;
            }
            Operation::Modulo | Operation::Remainder => division::narrow_remainder(solver, self)?,
            Operation::Power => power::narrow(solver, self)?,
            Operation::Abs => absolute::narrow(solver, self.left, self.result)?,
            Operation::Sign => absolute::narrow_sign(solver, self.left, self.result)?,
            Operation::Min | Operation::Max => extremum::narrow(solver, self)?,
            _ => self.narrow_bitwise(solver)?,
        }
        Ok(Status::Active)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Function(self)
    }

    fn describe(&self, solver: &Solver) -> Term {
        let (name, arity) = self.operation.spelling();
        let arguments = [self.left, self.right].into_iter().take(arity).map(|each| solver.term_of(each));
        Term::compound("#=", [solver.term_of(self.result), Term::compound(name, arguments)])
    }

    fn cost(&self) -> usize {
        16
    }
}
