//! One limit for several: their sum, weighted by Lagrange multipliers that subgradient steps find.
//!
//! Any weights give a limit that holds, so rounding can only weaken it.

use rustc_hash::FxHashMap;

use super::capacity::MAX_PRODUCT;
use super::cost::Form;
use crate::constraints::{Solver, Variable};

const STEPS: usize = 120;
/// Each step is this much of the one before.
const DECAY: f64 = 0.95;
/// Finding the weights cannot pause, so it is tried only up to this many terms in all.
const MOST_TERMS: usize = 1 << 16;

/// A limit scaled to length 1, over the places of its variables.
struct Row {
    terms: Vec<(f64, usize)>,
    constant: f64,
    length: f64,
}

fn length(numbers: &mut dyn Iterator<Item = f64>) -> f64 {
    numbers.map(|number| number * number).sum::<f64>().sqrt()
}

/// The multipliers with the best Lagrangian bound that the steps come to.
fn multipliers(prices: &[f64], ranges: &[(f64, f64)], rows: &[Row]) -> Vec<f64> {
    let mut current = vec![0.0; rows.len()];
    let (mut best, mut best_bound) = (current.clone(), f64::NEG_INFINITY);
    let (mut values, mut slopes) = (prices.to_vec(), current.clone());
    let mut step = length(&mut prices.iter().copied()) / 2.0;
    for _ in 0..STEPS {
        let mut bound = 0.0;
        values.copy_from_slice(prices);
        for (row, multiplier) in rows.iter().zip(&current) {
            row.terms.iter().for_each(|&(weight, place)| values[place] += multiplier * weight);
            bound += multiplier * row.constant;
        }
        // Each reduced price gives way to the value that is cheapest at it.
        for (value, &(min, max)) in values.iter_mut().zip(ranges) {
            let cheapest = if *value < 0.0 { max } else { min };
            bound += *value * cheapest;
            *value = cheapest;
        }
        if bound > best_bound {
            best.copy_from_slice(&current);
            best_bound = bound;
        }
        for ((slope, row), &multiplier) in slopes.iter_mut().zip(rows).zip(&current) {
            let excess =
                row.constant + row.terms.iter().map(|&(weight, place)| weight * values[place]).sum::<f64>();
            *slope = if multiplier > 0.0 { excess } else { excess.max(0.0) };
        }
        let steepness = length(&mut slopes.iter().copied());
        if steepness == 0.0 {
            break;
        }
        for (multiplier, slope) in current.iter_mut().zip(&slopes) {
            *multiplier = (*multiplier + step * slope / steepness).max(0.0);
        }
        step *= DECAY;
    }
    best
}

/// A form that is at most zero, as the limits are. Gives nothing unless it draws on more than one.
pub(super) fn combined(solver: &Solver, cost: &Form, limits: &[Form]) -> Option<Form> {
    let size: usize = limits.iter().map(|limit| limit.terms.len()).sum();
    let is_one_equation = matches!(limits, [one, other] if one.negated().terms == other.terms);
    if limits.len() < 2 || is_one_equation || size > MOST_TERMS {
        return None;
    }
    solver.visit(STEPS * size).ok()?;
    let mut variables: Vec<Variable> =
        limits.iter().flat_map(|limit| &limit.terms).map(|term| term.1).collect();
    variables.sort_unstable();
    variables.dedup();
    let places: FxHashMap<Variable, usize> = variables.iter().copied().zip(0..).collect();
    let row = |limit: &Form| {
        let length = length(&mut limit.terms.iter().map(|term| term.0 as f64));
        let terms = limit.terms.iter().map(|term| (term.0 as f64 / length, places[&term.1])).collect();
        Row { terms, constant: limit.constant as f64 / length, length }
    };
    let rows: Vec<Row> = limits.iter().map(row).collect();
    let prices: Vec<f64> = variables.iter().map(|&variable| cost.coefficient(variable) as f64).collect();
    let ranges: Vec<_> =
        variables.iter().map(|&each| (solver.min(each) as f64, solver.max(each) as f64)).collect();
    let weights: Vec<f64> =
        multipliers(&prices, &ranges, &rows).iter().zip(&rows).map(|(each, row)| each / row.length).collect();
    if weights.iter().filter(|&&weight| weight > 0.0).count() < 2 {
        return None;
    }
    let magnitude: f64 =
        weights.iter().zip(limits).map(|(weight, limit)| weight * limit.magnitude(solver)).sum();
    let scale = MAX_PRODUCT / 4.0 / cost.magnitude(solver) / magnitude;
    let mut sum = Form { terms: variables.iter().map(|&variable| (0, variable)).collect(), constant: 0 };
    for (weight, limit) in weights.iter().zip(limits) {
        let factor = (weight * scale) as i64;
        limit.terms.iter().for_each(|term| sum.terms[places[&term.1]].0 += factor * term.0);
        sum.constant += factor * limit.constant;
    }
    sum.terms.retain(|term| term.0 != 0);
    Some(sum)
}
