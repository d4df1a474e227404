//! The standard order of terms, and sorting.
//!
//! Two variables are ordered by their age in a run, which a proof does not show. Whatever hinges on
//! that is undecided.

use std::cmp::Ordering;

use super::{Answer, Doubt, list};
use crate::term::Term;

pub fn holds(name: &str, arguments: &[Term]) -> Answer {
    Ok(match (name, arguments) {
        ("@<", [left, right]) => compare(left, right)?.is_lt(),
        ("@=<", [left, right]) => compare(left, right)?.is_le(),
        ("@>", [left, right]) => compare(left, right)?.is_gt(),
        ("@>=", [left, right]) => compare(left, right)?.is_ge(),
        ("compare", [order, left, right]) => named_order(order)? == compare(left, right)?,
        ("sort", [items, sorted]) => sort(items, Ok, "@<")? == list(sorted)?,
        ("msort", [items, sorted]) => sort(items, Ok, "@=<")? == list(sorted)?,
        ("keysort", [items, sorted]) => sort(items, key_of_pair, "@=<")? == list(sorted)?,
        ("sort", [position, order, items, sorted]) => {
            let position = position.as_int().and_then(|position| usize::try_from(position).ok());
            let (position, order) = position.zip(order.as_atom()).ok_or(Doubt::Argument)?;
            sort(items, |item| key_at(position, item), order.name())? == list(sorted)?
        }
        _ => return Err(Doubt::NotMine),
    })
}

pub fn named_order(order: &Term) -> Answer<Ordering> {
    match order.parts() {
        Some(("<", [])) => Ok(Ordering::Less),
        Some(("=", [])) => Ok(Ordering::Equal),
        Some((">", [])) => Ok(Ordering::Greater),
        _ => Err(Doubt::Argument),
    }
}

/// The order is that of the first place where the terms differ.
fn compare<'a>(mut left: &'a Term, mut right: &'a Term) -> Answer<Ordering> {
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

fn key_of_pair(item: &Term) -> Answer<&Term> {
    if let Some(("-", [key, _])) = item.parts() { Ok(key) } else { Err(Doubt::Argument) }
}

fn key_at(position: usize, item: &Term) -> Answer<&Term> {
    position.checked_sub(1).map_or(Ok(item), |index| item.args().get(index).ok_or(Doubt::Argument))
}

/// Stable. A strict `order` keeps the first of the items with one key.
fn sort<'a>(
    items: &'a Term,
    key: impl Fn(&'a Term) -> Answer<&'a Term>,
    order: &str,
) -> Answer<Vec<&'a Term>> {
    let mut keyed =
        list(items)?.into_iter().map(|item| Ok((key(item)?, item))).collect::<Answer<Vec<_>>>()?;
    let order = order.strip_prefix('@').unwrap_or(order);
    match order {
        "<" | "=<" => keyed.sort_by(|left, right| left.0.cmp(right.0)),
        ">" | ">=" => keyed.sort_by(|left, right| right.0.cmp(left.0)),
        _ => return Err(Doubt::Argument),
    }
    keyed.windows(2).try_for_each(|pair| compare(pair[0].0, pair[1].0).map(drop))?;
    if matches!(order, "<" | ">") {
        keyed.dedup_by_key(|(key, _)| *key);
    }
    Ok(keyed.into_iter().map(|(_, item)| item).collect())
}
