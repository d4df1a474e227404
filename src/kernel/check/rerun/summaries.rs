//! The results of `aggregate_all/3`.

use std::cmp::Ordering;

use super::collections::sorted;
use super::{Outcome, Unsettled};
use crate::Notation;
use crate::arithmetic::{Function, as_date, evaluate};
use crate::program::Theory;
use crate::term::{Number, Rewrite, Term};

const LARGEST_SUMMARY: u32 = 1 << 16;

fn is_simple(summary: &Term) -> bool {
    matches!(
        summary.parts(),
        Some(("count", []) | ("sum" | "bag" | "set", [_]) | ("max" | "min", [_] | [_, _]))
    )
}

/// The simple summaries that a summary is made of, from left to right.
pub fn parts(summary: &Term) -> Outcome<Vec<&Term>> {
    let (mut pending, mut parts) = (vec![summary], Vec::new());
    while let Some(summary) = pending.pop() {
        match summary {
            _ if is_simple(summary) => parts.push(summary),
            Term::Compound(node) if node.size() < LARGEST_SUMMARY => pending.extend(node.args().iter().rev()),
            _ => return Err(Unsettled::Error),
        }
    }
    Ok(parts)
}

/// The result, if there is one, and whether it can depend on the order of the solutions.
pub fn summarise(theory: &Theory, summary: &Term, solutions: &[Term]) -> Outcome<(Option<Term>, bool)> {
    let rows = solutions.iter().map(parts).collect::<Outcome<Vec<_>>>()?;
    let (mut results, mut shows_order) = (Vec::new(), false);
    for (place, part) in parts(summary)?.into_iter().enumerate() {
        let column: Vec<&Term> = rows.iter().map(|row| row[place]).collect();
        results.push((part, simple(theory, part, &column, &mut shows_order)?));
    }
    let mut is_whole = true;
    let whole = summary.rewrite(|term| match results.iter().find(|(part, _)| *part == term) {
        Some((_, result)) => {
            is_whole &= result.is_some();
            Rewrite::Replace(result.clone().unwrap_or(Term::NIL))
        }
        None => Rewrite::Descend,
    });
    Ok((is_whole.then_some(whole), shows_order))
}

fn simple(
    theory: &Theory,
    summary: &Term,
    column: &[&Term],
    shows_order: &mut bool,
) -> Outcome<Option<Term>> {
    let Some((name, arguments)) = summary.parts() else { return Err(Unsettled::Error) };
    let items = || column.iter().map(|row| row.args()[0].clone()).collect::<Vec<_>>();
    match name {
        "count" => return Ok(Some(Term::Int(column.len() as i64))),
        "set" => return sorted(items()).map(Some),
        "bag" => {
            *shows_order = true;
            return Ok(Some(Term::list(items())));
        }
        _ => {}
    }
    let values: Result<Vec<Number>, _> =
        items().iter().map(|item| evaluate(theory.vocabulary(Notation::Prolog), item)).collect();
    let values = values.map_err(|_| Unsettled::Error)?;
    // Sums of floats round, and of 1 and 1.0 either may be the greatest.
    *shows_order |= values.iter().any(|value| matches!(value, Number::Float(_)));
    if arguments.len() == 2 {
        if values.iter().any(|value| matches!(value, Number::Float(value) if value.is_nan())) {
            return Err(Unsettled::Unsupported);
        }
        let better = if name == "max" { Ordering::Greater } else { Ordering::Less };
        let keep = |best: usize, other: usize| {
            if values[other].compare(&values[best]) == better { other } else { best }
        };
        let Some(best) = (0..values.len()).reduce(keep) else { return Ok(None) };
        *shows_order |= values.iter().filter(|value| value.compare(&values[best]).is_eq()).count() > 1;
        return Ok(Some(Term::compound(name, [values[best].clone().into(), column[best].args()[1].clone()])));
    }
    let (function, mut total) = match name {
        "sum" => (Function::Add, Some(Number::Int(0))),
        "max" => (Function::Max, None),
        _ => (Function::Min, None),
    };
    for value in values {
        total = Some(match total {
            Some(before) => {
                function.apply(theory.notation, &[before, value]).map_err(|_| Unsettled::Error)?
            }
            None => value,
        });
    }
    let is_date = |item: &Term| matches!(item.parts(), Some(("date", [_, _, _])));
    Ok(total.map(if name != "sum" && items().iter().all(is_date) { as_date } else { Term::from }))
}
