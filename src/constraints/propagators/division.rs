//! Bounds for quotients and remainders.

use super::Function;
use super::function::{EMPTY, Span, corners, hull, keep_within, magnitude, negated, signed_parts};
use super::product::carry_holes;
use crate::constraints::{Int, Narrowed, Operation, Solver};

pub(super) fn narrow_quotient(solver: &mut Solver, function: &Function) -> Narrowed {
    let Function { operation, left, right, result } = *function;
    solver.remove(right, 0)?;
    let floors = operation == Operation::FloorDivide;
    let divide = if floors { Int::floor_div } else { Int::quotient };
    let (dividend, divisor) = (solver.bounds(left), solver.bounds(right));
    let quotients = signed_parts(&divisor).map(|part| corners(&dividend, &part, divide, divide));
    keep_within(solver, result, quotients.fold(EMPTY, hull))?;

    let quotient = solver.bounds(result);
    let spans = signed_parts(&divisor).map(|part| match part.0.sign() {
        1 => dividends(&quotient, &part, floors),
        _ => negated(&dividends(&quotient, &negated(&part), floors)),
    });
    keep_within(solver, left, spans.fold(EMPTY, hull))?;

    if dividend.0.sign() >= 0 && divisor.0.sign() > 0 {
        solver.set_lower(right, &(&dividend.0.floor_div(&(&quotient.1 + 1)) + 1))?;
        if quotient.0.sign() > 0 {
            solver.set_upper(right, &dividend.1.floor_div(&quotient.0))?;
        }
    }
    match solver.machine_value(right) {
        Some(scale @ 1..) if floors || solver.min(left) >= 0 => {
            carry_holes(solver, result, left, scale, scale - 1)
        }
        _ => Ok(()),
    }
}

/// The dividends that give one of these quotients with one of these positive divisors.
fn dividends((low, high): &Span, divisor: &Span, floors: bool) -> Span {
    let least = match low.sign() {
        1 => low * &divisor.0,
        _ if floors => low * &divisor.1,
        _ => &(&(low - 1) * &divisor.1) + 1,
    };
    let greatest = match high.sign() {
        -1 if floors => &(&(high + 1) * &divisor.0) - 1,
        -1 => high * &divisor.0,
        _ => &(&(high + 1) * &divisor.1) - 1,
    };
    (least, greatest)
}

pub(super) fn narrow_remainder(solver: &mut Solver, function: &Function) -> Narrowed {
    let Function { operation, left, right, result } = *function;
    solver.remove(right, 0)?;
    let (dividend, divisor) = (solver.bounds(left), solver.bounds(right));
    let is_natural = dividend.0.sign() >= 0 && divisor.0.sign() > 0;
    if operation == Operation::Remainder && !is_natural {
        let most = &magnitude(&divisor) - 1;
        let low = dividend.0.min(Int::ZERO).max(-&most);
        return keep_within(solver, result, (low, dividend.1.max(Int::ZERO).min(most)));
    }
    keep_within(solver, result, hull((&divisor.0 + 1, &divisor.1 - 1), (Int::ZERO, Int::ZERO)))?;
    if is_natural {
        solver.set_upper(result, &dividend.1)?;
        solver.set_lower(left, &solver.lower(result))?;
    }
    let (low, high) = solver.bounds(result);
    if low.sign() > 0 {
        solver.set_lower(right, &(&low + 1))?;
    } else if high.sign() < 0 {
        solver.set_upper(right, &(&high - 1))?;
    }
    match solver.value(right) {
        Some(modulus) if modulus.sign() > 0 => align(solver, function, &modulus),
        _ => Ok(()),
    }
}

/// Moves the dividend's bounds to the nearest values whose remainders are within the result's bounds.
fn align(solver: &mut Solver, &Function { left, result, .. }: &Function, modulus: &Int) -> Narrowed {
    keep_within(solver, result, (Int::ZERO, modulus - 1))?;
    let ((low, high), (first, last)) = (solver.bounds(result), solver.bounds(left));
    let misses = |value: &Int| value.is_finite() && !(&low..=&high).contains(&&value.modulo(modulus));
    if misses(&first) {
        solver.set_lower(left, &(&first + &(&low - &first).modulo(modulus)))?;
    }
    if misses(&last) {
        solver.set_upper(left, &(&last - &(&last - &high).modulo(modulus)))?;
    }
    if first.is_finite() && last.is_finite() && first.floor_div(modulus) == last.floor_div(modulus) {
        keep_within(solver, result, (first.modulo(modulus), last.modulo(modulus)))?;
    }
    Ok(())
}
