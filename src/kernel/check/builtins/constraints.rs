//! Integer constraints on final values: expressions, domains and formulas.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{Answer, Doubt, global, integer, list};
use crate::Notation;
use crate::arithmetic::{ArithmeticError, Function};
use crate::term::{Atom, IBig, Number, Term};

pub fn holds(name: &str, arguments: &[Term]) -> Answer {
    match connect(name, &vec![true; arguments.len()]) {
        Some(_) => {
            let truths = arguments.iter().map(truth).collect::<Answer<Option<Vec<bool>>>>()?;
            Ok(truths.and_then(|truths| connect(name, &truths)) == Some(true))
        }
        None => match reifiable(name, arguments) {
            Err(Doubt::NotMine) => global::holds(name, arguments),
            answer => answer,
        },
    }
}

/// Works out a value from the leaves up, without recursion, and once for a large shared part.
/// `value` is given no parts for a term that `enter` refuses.
fn fold<T: Clone>(
    term: &Term,
    enter: impl Fn(&str, usize) -> bool,
    mut value: impl FnMut(&Term, &[T]) -> Answer<T>,
) -> Answer<T> {
    let (mut pending, mut done) = (vec![(term, false)], Vec::new());
    let mut known: FxHashMap<&Term, T> = FxHashMap::default();
    while let Some((term, entered)) = pending.pop() {
        if let Some(result) = known.get(term) {
            done.push(result.clone());
        } else if !entered && term.parts().is_some_and(|(name, parts)| enter(name, parts.len())) {
            pending.push((term, true));
            pending.extend(term.args().iter().rev().map(|part| (part, false)));
        } else {
            let start = done.len() - if entered { term.args().len() } else { 0 };
            let result = value(term, &done[start..])?;
            if matches!(term, Term::Compound(node) if node.may_repeat()) {
                known.insert(term, result.clone());
            }
            done.truncate(start);
            done.push(result);
        }
    }
    done.pop().ok_or(Doubt::Undecided)
}

/// The Prolog function that means the same on integers.
pub fn function(name: &str, arity: usize) -> Option<&str> {
    Some(match (name, arity) {
        ("?" | "#" | "pos", 1) | ("add", 2) => "+",
        ("neg", 1) | ("sub", 2) => "-",
        ("mul", 2) => "*",
        ("/" | "rdiv", 2) => "//",
        ("floordiv", 2) => "div",
        ("**" | "pow", 2) => "^",
        ("shl", 2) => "<<",
        ("shr", 2) => ">>",
        ("+" | "-" | "abs" | "sign" | "\\" | "msb" | "lsb" | "popcount", 1) => name,
        ("+" | "-" | "*" | "//" | "div" | "mod" | "rem" | "^" | "min" | "max", 2) => name,
        ("<<" | ">>" | "/\\" | "\\/" | "xor", 2) => name,
        _ => return None,
    })
}

/// `None` where it is undefined, as after a division by zero.
pub fn value(expression: &Term) -> Answer<Option<IBig>> {
    if let Ok(value) = integer(expression) {
        return Ok(Some(value));
    }
    let is_function = |name: &str, arity| function(name, arity).is_some();
    fold(expression, is_function, |term, parts: &[Option<IBig>]| {
        let Some((name, _)) = term.parts().filter(|_| !parts.is_empty()) else {
            return integer(term).map(Some);
        };
        if matches!(name, "?" | "#") {
            return integer(&term.args()[0]).map(Some);
        }
        let Some(parts) = parts.iter().cloned().collect::<Option<Vec<IBig>>>() else { return Ok(None) };
        apply(name, parts)
    })
}

/// One of the functions, on integers. `None` where it is undefined.
pub fn apply(name: &str, arguments: Vec<IBig>) -> Answer<Option<IBig>> {
    match (name, &arguments[..]) {
        ("rdiv", [left, right]) if !right.is_zero() && !(left % right).is_zero() => return Ok(None),
        ("popcount", [bits]) if *bits < IBig::ZERO => return Ok(None),
        _ => {}
    }
    let name = Atom::new(function(name, arguments.len()).unwrap_or_default());
    let function = Function::lookup(Notation::Prolog, name, arguments.len()).ok_or(Doubt::Undecided)?;
    match function.apply(Notation::Prolog, &arguments.into_iter().map(Number::from).collect::<Vec<_>>()) {
        Ok(result) => Ok(result.to_big()),
        Err(ArithmeticError::TooLarge) => Err(Doubt::Undecided),
        Err(_) => Ok(None),
    }
}

pub fn relation(name: &str) -> Option<fn(Ordering) -> bool> {
    Some(match name {
        "#=" | "fd_eq" => Ordering::is_eq,
        "#\\=" | "fd_ne" => Ordering::is_ne,
        "#<" | "fd_lt" => Ordering::is_lt,
        "#=<" | "fd_le" => Ordering::is_le,
        "#>" | "fd_gt" => Ordering::is_gt,
        "#>=" | "fd_ge" => Ordering::is_ge,
        _ => return None,
    })
}

/// A relation with an undefined side is false.
pub fn relates(accepts: fn(Ordering) -> bool, left: Option<IBig>, right: Option<IBig>) -> bool {
    left.zip(right).is_some_and(|(left, right)| accepts(left.cmp(&right)))
}

fn reifiable(name: &str, arguments: &[Term]) -> Answer {
    match (name, arguments) {
        ("in" | "in_set", [item, domain]) => contains(domain, &integer(item)?),
        ("ins", [items, domain]) => all_within(list(items)?, domain),
        ("fd_in", [items, low, high]) => all_within(
            items.as_list().unwrap_or(vec![items]),
            &Term::compound("..", [low.clone(), high.clone()]),
        ),
        ("tuples_in", [tuples, rows]) => global::tuples_in(tuples, rows),
        (_, [left, right]) => Ok(relates(relation(name).ok_or(Doubt::NotMine)?, value(left)?, value(right)?)),
        _ => Err(Doubt::NotMine),
    }
}

fn all_within(items: Vec<&Term>, domain: &Term) -> Answer {
    // A malformed domain is an error even if there are no items.
    contains(domain, &IBig::ZERO)?;
    items.into_iter().try_fold(true, |all, item| Ok(all & contains(domain, &integer(item)?)?))
}

fn contains(domain: &Term, item: &IBig) -> Answer {
    let compare = |bound: &Term, endless: &str| -> Answer<Ordering> {
        Ok(if bound.parts() == Some((endless, &[])) { Ordering::Equal } else { integer(bound)?.cmp(item) })
    };
    let is_combination = |name: &str, arity| matches!((name, arity), ("\\/", 2) | ("\\", 1));
    fold(domain, is_combination, |term, parts: &[bool]| match (term.parts(), parts) {
        (_, [inside]) => Ok(!inside),
        (_, [left, right]) => Ok(left | right),
        (Some(("..", [low, high])), _) => Ok(compare(low, "inf")?.is_le() & compare(high, "sup")?.is_ge()),
        _ => Ok(integer(term)? == *item),
    })
}

fn connect(name: &str, truths: &[bool]) -> Option<bool> {
    Some(match (name, truths) {
        ("#\\", [only]) => !only,
        ("#\\", [left, right]) => left != right,
        ("#/\\", [left, right]) => left & right,
        ("#\\/", [left, right]) => left | right,
        ("#==>", [left, right]) => !left | right,
        ("#<==", [left, right]) => left | !right,
        ("#<==>", [left, right]) => left == right,
        _ => return None,
    })
}

/// `None` if an integer other than 0 and 1 stands for a truth value, which makes the whole constraint false.
fn truth(formula: &Term) -> Answer<Option<bool>> {
    let is_connective = |name: &str, arity: usize| arity <= 2 && connect(name, &[true; 2][..arity]).is_some();
    fold(formula, is_connective, |term, parts: &[Option<bool>]| {
        let bit =
            |term| integer(term).map(|value| (value.is_zero() || value.is_one()).then(|| value.is_one()));
        match term.parts() {
            Some((name, _)) if !parts.is_empty() => Ok(parts
                .iter()
                .copied()
                .collect::<Option<Vec<_>>>()
                .and_then(|truths| connect(name, &truths))),
            Some(("?" | "#", [inner])) => bit(inner),
            Some(("ins", _)) => Err(Doubt::Argument),
            Some((name, arguments)) => reifiable(name, arguments)
                .map(Some)
                .map_err(|doubt| if doubt == Doubt::NotMine { Doubt::Argument } else { doubt }),
            None => bit(term),
        }
    })
}
