//! Bounds for `min` and `max`.

use super::function::{Span, keep_within, negated};
use super::{Equality, Function, Propagator};
use crate::constraints::{Int, Narrowed, Operation, Solver};

pub(super) fn narrow(solver: &mut Solver, function: &Function) -> Narrowed {
    let Function { operation, left, right, result } = *function;
    // A minimum is the maximum of the negated values.
    let turned = |span: Span| if operation == Operation::Min { negated(&span) } else { span };
    let (a, b) = (turned(solver.bounds(left)), turned(solver.bounds(right)));
    keep_within(solver, result, turned((a.0.max(b.0), a.1.clone().max(b.1.clone()))))?;
    let (low, high) = turned(solver.bounds(result));
    for (own, greatest_other) in [(left, b.1), (right, a.1)] {
        if greatest_other < low {
            Equality(own, result).propagate(solver)?;
        }
        keep_within(solver, own, turned((Int::Inf, high.clone())))?;
    }
    Ok(())
}
