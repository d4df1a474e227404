//! Boolean constraints, once their variables have values. The checker has no solver for them.

use rustc_hash::FxHashMap;

use super::call::{Call, Row, Solutions, test};
use super::{Answer, Doubt, integer, list, require};
use crate::term::{IBig, Term};

pub const ROWS: &[Row] = &[("sat", 1, sat), ("labeling", 1, labeling)];

fn sat(call: &Call) -> Answer<Solutions> {
    let [formula] = call.arguments()?;
    test(truth(formula)?)
}

fn labeling(call: &Call) -> Answer<Solutions> {
    let [bits] = call.arguments()?;
    if !bits.is_ground() {
        return Err(Doubt::Undecided);
    }
    require(list(bits)?.into_iter().all(|bit| matches!(bit, Term::Int(0 | 1))))?;
    test(true)
}

/// Works out each shared part once.
fn truth(formula: &Term) -> Answer {
    let mut known: FxHashMap<&Term, bool> = FxHashMap::default();
    let mut pending = vec![(formula, false)];
    while let Some((part, is_entered)) = pending.pop() {
        if is_entered {
            let values: Vec<bool> = operands(part)?.into_iter().map(|operand| known[operand]).collect();
            known.insert(part, value(part, &values)?);
        } else if !known.contains_key(part) {
            pending.push((part, true));
            pending.extend(operands(part)?.into_iter().map(|operand| (operand, false)));
        }
    }
    Ok(known[formula])
}

fn operands(formula: &Term) -> Answer<Vec<&Term>> {
    match formula.parts() {
        // An atom stands for both values, and a quantified variable may have been given one since.
        Some((_, []) | ("^", [_, _])) => Err(Doubt::Undecided),
        Some(("+" | "*", [items]) | ("card", [_, items])) => list(items),
        Some((_, arguments)) => Ok(arguments.iter().collect()),
        None if formula.is_var() => Err(Doubt::Undecided),
        None => Ok(Vec::new()),
    }
}

fn value(formula: &Term, operands: &[bool]) -> Answer {
    let Some((name, arguments)) = formula.parts() else {
        return require(matches!(formula, Term::Int(0 | 1))).map(|()| *formula == Term::Int(1));
    };
    Ok(match (name, arguments.len(), operands) {
        ("~", 1, [operand]) => !operand,
        ("+", 1 | 2, _) => operands.contains(&true),
        ("*", 1 | 2, _) => !operands.contains(&false),
        ("#" | "=\\=", 2, [left, right]) => left != right,
        ("=:=", 2, [left, right]) => left == right,
        ("=<", 2, [left, right]) => left <= right,
        (">=", 2, [left, right]) => left >= right,
        ("<", 2, [left, right]) => left < right,
        (">", 2, [left, right]) => left > right,
        ("card", 2, _) => is_among(&operands.iter().filter(|it| **it).count().into(), &arguments[0])?,
        _ => return Err(Doubt::Argument),
    })
}

fn is_among(count: &IBig, counts: &Term) -> Answer {
    let mut found = false;
    for allowed in list(counts)? {
        let (low, high) = match allowed.parts() {
            Some(("-", [low, high])) => (low, high),
            _ => (allowed, allowed),
        };
        found |= (integer(low)?..=integer(high)?).contains(count);
    }
    Ok(found)
}
