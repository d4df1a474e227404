//! Arithmetic and counting.

use std::cmp::Ordering;
use std::iter::successors;

use super::call::{Call, Row, Solution, Solutions, test, unify};
use super::{Answer, Doubt, counted, integer, measure, natural, optional, require, size};
use crate::Notation;
use crate::arithmetic::{self, ArithmeticError, Names, Vocabulary};
use crate::term::{IBig, Number, Term};

pub const ROWS: &[Row] = &[
    ("between", 3, between),
    ("succ", 2, succ),
    ("plus", 3, plus),
    ("numlist", 3, numlist),
    ("length", 2, length),
];

/// `is` and the comparisons, on final values. A rerun does these on its own bindings.
pub fn holds(vocabulary: Vocabulary, name: &str, arguments: &[Term]) -> Answer {
    let value = |expression| judged(vocabulary, arithmetic::evaluate(vocabulary, expression));
    Ok(match (name, arguments) {
        ("is", [result, expression]) => {
            Term::from(judged(vocabulary, arithmetic::evaluate_is(vocabulary, expression))?) == *result
        }
        (_, [left, right]) if comparison(name).is_some() => compares(name, &value(left)?, &value(right)?),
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

/// Whether the comparison of this name holds. Only inequality holds of NaN.
fn compares(name: &str, left: &Number, right: &Number) -> bool {
    if left.is_nan() || right.is_nan() {
        return matches!(name, "=\\=" | "ne");
    }
    comparison(name).is_some_and(|accepts| accepts(left.compare(right)))
}

fn judged(vocabulary: Vocabulary, value: Result<Number, ArithmeticError>) -> Answer<Number> {
    const UNREPEATABLE: [&str; 5] = ["random", "random_float", "cputime", "realtime", "inferences"];
    value.map_err(|error| match error {
        ArithmeticError::NotEvaluable(part)
            if vocabulary.names != Names::Rules
                && part.parts().is_some_and(|(name, _)| UNREPEATABLE.contains(&name)) =>
        {
            Doubt::Undecided
        }
        _ => Doubt::Argument,
    })
}

/// The value of an argument that a Prolog builtin evaluates.
pub fn evaluated(call: &Call, expression: &Term) -> Answer<Number> {
    let vocabulary = call.theory.vocabulary(Notation::Prolog);
    judged(vocabulary, arithmetic::evaluate(vocabulary, expression))
}

fn counting_from(low: IBig) -> impl Iterator<Item = IBig> {
    successors(Some(low), |value| Some(value + IBig::ONE))
}

fn between(call: &Call) -> Answer<Solutions> {
    let [low, high, item] = call.arguments()?;
    let is_endless = matches!(high.parts(), Some(("inf" | "infinite", [])));
    let (low, high) = (integer(low)?, if is_endless { None } else { Some(integer(high)?) });
    let is_within = move |value: &IBig| high.as_ref().is_none_or(|high| value <= high);
    if let Some(value) = optional(item, integer)? {
        return test(low <= value && is_within(&value));
    }
    let item = item.clone();
    Solutions::among(
        counting_from(low).take_while(is_within).map(move |value| Ok(Solution::of(&item, value.into()))),
    )
}

fn succ(call: &Call) -> Answer<Solutions> {
    let [before, after] = call.arguments()?;
    match (optional(before, natural)?, optional(after, natural)?) {
        (Some(value), _) => unify(after, (value + IBig::ONE).into()),
        (None, Some(value)) if value == IBig::ZERO => test(false),
        (None, Some(value)) => unify(before, (value - IBig::ONE).into()),
        (None, None) => Err(Doubt::Argument),
    }
}

fn plus(call: &Call) -> Answer<Solutions> {
    let [left, right, sum] = call.arguments()?;
    match (optional(left, integer)?, optional(right, integer)?, optional(sum, integer)?) {
        (Some(first), Some(second), _) => unify(sum, (first + second).into()),
        (Some(known), None, Some(total)) => unify(right, (total - known).into()),
        (None, Some(known), Some(total)) => unify(left, (total - known).into()),
        _ => Err(Doubt::Argument),
    }
}

fn numlist(call: &Call) -> Answer<Solutions> {
    let [low, high, items] = call.arguments()?;
    let (low, high) = (integer(low)?, integer(high)?);
    if high < low {
        return test(false);
    }
    let count = usize::try_from(high - &low + IBig::ONE).unwrap_or(usize::MAX);
    let words = low.as_sign_words().1.len().max(1);
    match measure(items) {
        (_, Term::Var(_)) => call.afford(count.saturating_mul(words))?,
        (given, end) if given != count || !end.is_nil() => return test(false),
        _ if items.is_ground() => {
            return test(items.items().zip(counting_from(low)).all(|(item, value)| *item == value.into()));
        }
        _ => call.afford(count.saturating_mul(words))?,
    }
    unify(items, Term::list(counting_from(low).take(count).map(Term::from).collect::<Vec<_>>()))
}

fn length(call: &Call) -> Answer<Solutions> {
    let [items, length] = call.arguments()?;
    let (wanted, (known, end)) = (optional(length, size)?, measure(items));
    if end.is_nil() {
        return unify(length, counted(known));
    }
    require(end.is_var() && end != length)?;
    let (fresh, end) = (call.fresh, end.clone());
    let extended = move |missing: usize| {
        Ok(Solution::of(&end, Term::list(fresh.variables(missing)?)).using(missing as u32))
    };
    let Some(wanted) = wanted else {
        let length = length.clone();
        return Solutions::among(
            (0..).map(move |missing| Ok(extended(missing)?.and(&length, counted(known + missing)))),
        );
    };
    match wanted.checked_sub(known) {
        Some(missing) => call.afford(missing).and_then(|()| extended(missing)?.only()),
        None => test(false),
    }
}
