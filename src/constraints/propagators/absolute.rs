//! Narrowing for `abs` and `sign`.

use super::function::{keep_within, magnitude};
use crate::constraints::ranges::Ranges;
use crate::constraints::{Int, Narrowed, Solver, Variable};

pub(super) fn narrow(solver: &mut Solver, argument: Variable, result: Variable) -> Narrowed {
    let span = solver.bounds(argument);
    let nearest = span.0.clone().max(-&span.1).max(Int::ZERO);
    keep_within(solver, result, (nearest, magnitude(&span)))?;
    let (low, high) = solver.bounds(result);
    keep_within(solver, argument, (-&high, high))?;
    keep_away_from_zero(solver, argument, &low)?;
    for (target, source) in [(result, argument), (argument, result)] {
        let values = solver.ranges(source);
        solver
            .restrict(target, &Ranges::union_of([values.parts(), values.mapped(-1, 0).parts()].concat()))?;
    }
    Ok(())
}

/// Removes the values whose size is less than `least`.
pub(super) fn keep_away_from_zero(solver: &mut Solver, variable: Variable, least: &Int) -> Narrowed {
    let (low, high) = solver.bounds(variable);
    if low > -least {
        solver.set_lower(variable, least)
    } else if high < *least {
        solver.set_upper(variable, &-least)
    } else {
        least.machine().map_or(Ok(()), |least| solver.remove_range(variable, 1 - least, least - 1))
    }
}

pub(super) fn narrow_sign(solver: &mut Solver, argument: Variable, result: Variable) -> Narrowed {
    solver.set_range(result, solver.min(argument).signum(), solver.max(argument).signum())?;
    if solver.min(result) >= 0 {
        solver.set_min(argument, solver.min(result))?;
    }
    if solver.max(result) <= 0 {
        solver.set_max(argument, solver.max(result))?;
    }
    Ok(())
}
