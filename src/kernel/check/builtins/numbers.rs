//! Arithmetic and counting.

use std::cmp::Ordering;

use super::{Answer, Doubt, integer, is_count, list};
use crate::arithmetic::{self, ArithmeticError, Vocabulary};
use crate::term::{IBig, Number, Term};

pub fn holds(vocabulary: Vocabulary, name: &str, arguments: &[Term]) -> Answer {
    let value = |expression| judged(vocabulary, arithmetic::evaluate(vocabulary, expression));
    Ok(match (name, arguments) {
        ("is", [result, expression]) => {
            Term::from(judged(vocabulary, arithmetic::evaluate_is(vocabulary, expression))?) == *result
        }
        ("between", [low, high, item]) => {
            let unbounded = matches!(high.parts(), Some(("inf" | "infinite", [])));
            (integer(low)? <= integer(item)?) & (unbounded || integer(item)? <= integer(high)?)
        }
        ("succ", [before, after]) => natural(before)? + IBig::ONE == natural(after)?,
        ("plus", [left, right, sum]) => {
            let total = Term::compound("+", [left.clone(), right.clone()]);
            [left, right, sum]
                .iter()
                .try_for_each(|term| term.as_number().map(drop).ok_or(Doubt::Argument))?;
            Term::from(judged(vocabulary, arithmetic::evaluate(vocabulary, &total))?) == *sum
        }
        ("numlist", [low, high, items]) => {
            let (low, items) = (integer(low)?, list(items)?);
            let is_in_place = |(place, item): (usize, &&Term)| **item == Term::from(&low + IBig::from(place));
            integer(high)? + IBig::ONE == &low + IBig::from(items.len())
                && !items.is_empty()
                && items.iter().enumerate().all(is_in_place)
        }
        ("length", [items, length]) => is_count(length, list(items)?.len())?,
        (_, [left, right]) => {
            let accepts = comparison(name).ok_or(Doubt::NotMine)?;
            let (left, right) = (value(left)?, value(right)?);
            let is_nan = |number: &Number| matches!(number, Number::Float(value) if value.is_nan());
            if is_nan(&left) || is_nan(&right) {
                matches!(name, "=\\=" | "ne")
            } else {
                accepts(left.compare(&right))
            }
        }
        _ => return Err(Doubt::NotMine),
    })
}

pub fn comparison(name: &str) -> Option<fn(Ordering) -> bool> {
    Some(match name {
        "=:=" | "eq" => Ordering::is_eq,
        "=\\=" | "ne" => Ordering::is_ne,
        "<" | "lt" => Ordering::is_lt,
        "=<" | "le" => Ordering::is_le,
        ">" | "gt" => Ordering::is_gt,
        ">=" | "ge" => Ordering::is_ge,
        _ => return None,
    })
}

fn judged(vocabulary: Vocabulary, value: Result<Number, ArithmeticError>) -> Answer<Number> {
    const UNREPEATABLE: [&str; 5] = ["random", "random_float", "cputime", "realtime", "inferences"];
    value.map_err(|error| match error {
        ArithmeticError::NotEvaluable(part)
            if vocabulary != Vocabulary::Rules
                && part.parts().is_some_and(|(name, _)| UNREPEATABLE.contains(&name)) =>
        {
            Doubt::Undecided
        }
        _ => Doubt::Argument,
    })
}

fn natural(term: &Term) -> Answer<IBig> {
    Some(integer(term)?).filter(|value| *value >= IBig::ZERO).ok_or(Doubt::Argument)
}
