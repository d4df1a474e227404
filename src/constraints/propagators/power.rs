//! Bounds for `result = left ^ right`.

use dashu_base::NthRoot;

use super::Function;
use super::function::{MAX_BOUND_BITS, Span, keep_within, magnitude};
use crate::constraints::{Int, Narrowed, Operation, Solver};

pub(super) fn narrow(solver: &mut Solver, function: &Function) -> Narrowed {
    let Function { left, right, result, .. } = *function;
    if !solver.contains(left, 1) && !solver.contains(left, -1) {
        solver.set_min(right, 0)?;
    }
    match solver.machine_value(right) {
        Some(0) => return solver.assign(result, 1),
        Some(exponent @ 1..=4096) => return narrow_base(solver, function, exponent),
        _ => {}
    }
    let (base, exponent) = (solver.bounds(left), solver.bounds(right));
    let most = saturating_power(&magnitude(&base).max(Int::ONE), &exponent.1.max(Int::ZERO)).1;
    let least = match base.0.sign() {
        1 => saturating_power(&base.0, &exponent.0.clone().max(Int::ZERO)).0,
        0 => Int::ZERO,
        _ => -&most,
    };
    keep_within(solver, result, (least, most))?;

    let power = solver.bounds(result);
    let smallest_base = base.0.clone().max(-&base.1);
    if smallest_base > Int::ONE && magnitude(&power).is_finite() {
        solver.set_max(right, logarithm(&magnitude(&power), &smallest_base))?;
    }
    if power.0 > Int::ONE && base.0.sign() >= 0 && base.1 > Int::ONE && base.1.is_finite() {
        solver.set_min(right, logarithm(&(&power.0 - 1), &base.1) + 1)?;
    }
    if let Some(least @ 1..=4096) = exponent.0.machine() {
        let limit = floor_root(&magnitude(&power), least);
        keep_within(solver, left, (-&limit, limit))?;
    }
    Ok(())
}

fn narrow_base(solver: &mut Solver, &Function { left, result, .. }: &Function, exponent: i64) -> Narrowed {
    let raised = |base: &Int| saturating_power(base, &exponent.into());
    let base = solver.bounds(left);
    if exponent % 2 == 1 {
        let lowest = |base: &Int| if base.sign() < 0 { -&raised(&-base).1 } else { raised(base).0 };
        keep_within(solver, result, (lowest(&base.0), -&lowest(&-&base.1)))?;
        let highest = |power: &Int| match power.sign() {
            -1 => -&ceil_root(&-power, exponent),
            _ => floor_root(power, exponent),
        };
        let (low, high) = solver.bounds(result);
        return keep_within(solver, left, (-&highest(&-&low), highest(&high)));
    }
    let nearest = base.0.clone().max(-&base.1).max(Int::ZERO);
    keep_within(solver, result, (raised(&nearest).0, raised(&magnitude(&base)).1))?;
    let (low, high) = solver.bounds(result);
    let outer = floor_root(&high, exponent);
    keep_within(solver, left, (-&outer, outer))?;
    super::absolute::keep_away_from_zero(solver, left, &ceil_root(&low, exponent))
}

/// Bounds on a power of natural numbers: its value twice, unless it is too long to be worth having.
pub(super) fn saturating_power(base: &Int, exponent: &Int) -> Span {
    if *base <= Int::ONE {
        let value = if exponent.sign() == 0 { Int::ONE } else { base.clone() };
        return (value.clone(), value);
    }
    let is_short =
        |exponent: i64| (exponent as u64).saturating_mul(base.bits() as u64) <= MAX_BOUND_BITS as u64;
    match exponent.machine() {
        Some(0) => (Int::ONE, Int::ONE),
        Some(small) if is_short(small) => match Operation::Power.apply(base, exponent) {
            Ok(value) => (value.clone(), value),
            Err(_) => (base.clone(), Int::Sup),
        },
        _ => (base.clone(), Int::Sup),
    }
}

/// The greatest exponent, or 0, at which a base above 1 does not pass the value.
fn logarithm(value: &Int, base: &Int) -> i64 {
    let mut squares = vec![base.clone()];
    while let Some(last) = squares.last().filter(|last| *last <= value) {
        squares.push(last * last);
    }
    let (mut power, mut exponent) = (Int::ONE, 0);
    for (place, square) in squares.iter().enumerate().rev() {
        let larger = &power * square;
        if larger <= *value {
            (power, exponent) = (larger, exponent + (1 << place));
        }
    }
    exponent
}

fn floor_root(value: &Int, degree: i64) -> Int {
    match value {
        _ if *value <= Int::ONE || degree == 1 || !value.is_finite() => value.clone(),
        Int::Small(value) if degree == 2 => Int::Small(value.isqrt()),
        _ => NthRoot::nth_root(&value.to_big(), degree as usize).into(),
    }
}

fn ceil_root(value: &Int, degree: i64) -> Int {
    if value.sign() == 0 { Int::ZERO } else { &floor_root(&(value - 1), degree) + 1 }
}
