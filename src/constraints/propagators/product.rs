//! Bounds for `result = left * right`.

use super::function::{EMPTY, corners, hull, keep_within, signed_parts};
use super::{Function, Outcome, Status};
use crate::constraints::{Int, Narrowed, Solver, Variable};

pub(super) fn narrow(solver: &mut Solver, &Function { left, right, result, .. }: &Function) -> Outcome {
    let (a, b) = (solver.bounds(left), solver.bounds(right));
    let products = [&a.0 * &b.0, &a.0 * &b.1, &a.1 * &b.0, &a.1 * &b.1];
    keep_within(
        solver,
        result,
        products.into_iter().fold(EMPTY, |span, each| hull(span, (each.clone(), each))),
    )?;
    let product = solver.bounds(result);
    let may_be_zero = solver.contains(result, 0);
    for (factor, other) in [(left, right), (right, left)] {
        if !may_be_zero {
            solver.remove(other, 0)?;
        }
        if solver.machine_value(other) == Some(0) {
            return solver.assign(result, 0).map(|()| Status::Entailed);
        }
        if !solver.contains(other, 0) {
            let quotients = signed_parts(&solver.bounds(other))
                .map(|divisor| corners(&product, &divisor, Int::ceil_div, Int::floor_div))
                .filter(|(low, high)| low <= high)
                .fold(EMPTY, hull);
            keep_within(solver, factor, quotients)?;
        }
    }
    for (factor, other) in [(left, right), (right, left)] {
        if let Some(scale @ 1..) = solver.machine_value(other) {
            carry_holes(solver, factor, result, scale, 0)?;
        }
    }
    Ok(Status::Active)
}

/// Narrows range by range, given that `large` is between `small * scale` and that plus `spread`.
pub(super) fn carry_holes(
    solver: &mut Solver,
    small: Variable,
    large: Variable,
    scale: i64,
    spread: i64,
) -> Narrowed {
    if !solver.is_bounded(small) || !solver.is_bounded(large) {
        return Ok(());
    }
    let quotients = |low: i64, high: i64| (-(spread - low).div_euclid(scale), high.div_euclid(scale));
    solver.restrict(small, &solver.ranges(large).each(quotients))?;
    solver.restrict(large, &solver.ranges(small).each(|low, high| (low * scale, high * scale + spread)))
}
