//! The standard order of terms, and sorting.
//!
//! Two variables are ordered by their age in a run, which a proof does not show. Whatever hinges on
//! that is undecided.

use std::cmp::Ordering;

use super::call::{Call, Row, Solutions, test, unify};
use super::{Answer, Doubt, is_partial_list, list, optional, require, size};
use crate::atom;
use crate::term::Term;

pub const ROWS: &[Row] = &[
    ("@<", 2, |call| is_ordered(call, Ordering::is_lt)),
    ("@=<", 2, |call| is_ordered(call, Ordering::is_le)),
    ("@>", 2, |call| is_ordered(call, Ordering::is_gt)),
    ("@>=", 2, |call| is_ordered(call, Ordering::is_ge)),
    ("compare", 3, name_order),
    ("sort", 2, |call| sort_list(call.arguments()?, Ok, "<")),
    ("msort", 2, |call| sort_list(call.arguments()?, Ok, "=<")),
    ("keysort", 2, keysort),
    ("sort", 4, sort_by_key),
];

pub fn named_order(order: &Term) -> Answer<Ordering> {
    match order.parts() {
        Some(("<", [])) => Ok(Ordering::Less),
        Some(("=", [])) => Ok(Ordering::Equal),
        Some((">", [])) => Ok(Ordering::Greater),
        _ => Err(Doubt::Argument),
    }
}

/// The order is that of the first place where the terms differ.
pub fn compare<'a>(mut left: &'a Term, mut right: &'a Term) -> Answer<Ordering> {
    while !(left.is_ground() || right.is_ground()) {
        match (left, right) {
            (Term::Var(first), Term::Var(second)) if first != second => return Err(Doubt::Undecided),
            (Term::Compound(first), Term::Compound(second))
                if first.name() == second.name() && first.args().len() == second.args().len() =>
            {
                match first.args().iter().zip(second.args()).find(|(first, second)| first != second) {
                    Some(pair) => (left, right) = pair,
                    None => return Ok(Ordering::Equal),
                }
            }
            _ => break,
        }
    }
    Ok(left.cmp(right))
}

/// As `sort/2` does.
pub fn sorted(items: Vec<Term>) -> Answer<Vec<Term>> {
    sort(items.iter().collect(), Ok, "<")
}

fn is_ordered(call: &Call, accepts: fn(Ordering) -> bool) -> Answer<Solutions> {
    let [left, right] = call.arguments()?;
    test(accepts(compare(left, right)?))
}

pub fn name_order(call: &Call) -> Answer<Solutions> {
    let [order, left, right] = call.arguments()?;
    optional(order, named_order)?;
    let name = match compare(left, right)? {
        Ordering::Less => atom!("<"),
        Ordering::Equal => atom!("="),
        Ordering::Greater => atom!(">"),
    };
    unify(order, name.into())
}

fn key_of_pair(item: &Term) -> Answer<&Term> {
    if let Some(("-", [key, _])) = item.parts() { Ok(key) } else { Err(Doubt::Argument) }
}

fn keysort(call: &Call) -> Answer<Solutions> {
    let lists @ [_, result] = call.arguments()?;
    result.items().try_for_each(|item| optional(item, key_of_pair).map(drop))?;
    sort_list(lists, key_of_pair, "=<")
}

fn key_at<'a>(path: &[usize], item: &'a Term) -> Answer<&'a Term> {
    let argument = |part: &'a Term, position: &usize| part.args().get(position.checked_sub(1)?);
    path.iter().try_fold(item, argument).ok_or(Doubt::Argument)
}

fn sort_by_key(call: &Call) -> Answer<Solutions> {
    let [position, order, lists @ ..] = call.arguments::<4>()?;
    let order = order.as_atom().ok_or(Doubt::Argument)?.name();
    let path = match position {
        Term::Int(0) => Vec::new(),
        Term::Compound(_) => list(position)?.into_iter().map(size).collect::<Answer<_>>()?,
        _ => vec![size(position)?],
    };
    sort_list(lists, |item| key_at(&path, item), order.strip_prefix('@').unwrap_or(order))
}

fn sort_list<'a>(
    [items, result]: &'a [Term; 2],
    key: impl Fn(&'a Term) -> Answer<&'a Term>,
    order: &str,
) -> Answer<Solutions> {
    require(is_partial_list(result))?;
    unify(result, Term::list(sort(list(items)?, key, order)?))
}

/// Stable. A strict `order` keeps the first of the items with one key.
fn sort<'a>(
    items: Vec<&'a Term>,
    key: impl Fn(&'a Term) -> Answer<&'a Term>,
    order: &str,
) -> Answer<Vec<Term>> {
    let keyed = items.into_iter().map(|item| Ok((key(item)?, item))).collect::<Answer<_>>()?;
    arrange(keyed, order)
}

/// Not generic, so that the sort is compiled once.
fn arrange(mut keyed: Vec<(&Term, &Term)>, order: &str) -> Answer<Vec<Term>> {
    require(matches!(order, "<" | "=<" | ">" | ">="))?;
    let is_descending = order.starts_with('>');
    keyed.sort_by(|left, right| if is_descending { right.0.cmp(left.0) } else { left.0.cmp(right.0) });
    // Stored proofs have NaN after the other floats, where a run now has it first. Neither is refuted.
    let has_float =
        |is_nan| keyed.iter().any(|(key, _)| matches!(key, Term::Float(it) if it.is_nan() == is_nan));
    if has_float(true) && has_float(false) {
        return Err(Doubt::Undecided);
    }
    // If no two neighbours hinge on the ages of variables, neither does the whole.
    keyed.windows(2).try_for_each(|pair| compare(pair[0].0, pair[1].0).map(drop))?;
    if matches!(order, "<" | ">") {
        keyed.dedup_by_key(|(key, _)| *key);
    }
    Ok(keyed.into_iter().map(|(_, item)| item.clone()).collect())
}
