//! Unification and the root type tests, on final values. A rerun does these on its own bindings.

use super::{Answer, Doubt, has_type, list};
use crate::Notation;
use crate::check::unify::Unifier;
use crate::term::Term;

pub fn holds(notation: Notation, name: &str, arguments: &[Term]) -> Answer {
    Ok(match (name, arguments) {
        ("true" | "otherwise", []) => true,
        ("fail" | "false", []) => false,
        (_, [term]) => has_type(name, term).ok_or(Doubt::NotMine)?,
        ("=" | "unify" | "unify_with_occurs_check", [left, right]) => settled_equal(notation, left, right)?,
        ("dif", [left, right]) => !settled_equal(notation, left, right)?,
        ("\\=" | "not_unify", [left, right]) => !unifiable(notation, left, right)?,
        ("memberchk", [item, items]) => {
            let mut walk = items.items();
            // The first item that unifies is the one taken.
            match walk.find(|candidate| Unifier::of(candidate, item).is_some()) {
                Some(found) => found == item,
                None => list(walk.rest).map(|_| false)?,
            }
        }
        _ => return Err(Doubt::NotMine),
    })
}

/// True if they are identical, false if they can never be.
fn settled_equal(notation: Notation, left: &Term, right: &Term) -> Answer {
    if left != right && unifiable(notation, left, right)? { Err(Doubt::Undecided) } else { Ok(left == right) }
}

pub fn unifiable(notation: Notation, left: &Term, right: &Term) -> Answer {
    if left.is_ground() && right.is_ground() {
        return Ok(left == right);
    }
    match Unifier::of(left, right).map(|unifier| unifier.is_finite()) {
        // In Prolog the occurs check is a flag that a run can change.
        Some(false) if notation == Notation::Prolog => Err(Doubt::Undecided),
        finite => Ok(finite == Some(true)),
    }
}
