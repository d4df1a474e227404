//! Types, identity, and the structure of terms.

use super::{Answer, Doubt, integer, is_count, list};
use crate::Notation;
use crate::check::goals::{Kind, unqualified};
use crate::check::unify::{Unifier, is_instance};
use crate::program::Theory;
use crate::term::{Atom, Term};

pub fn holds(theory: &Theory, notation: Notation, name: &str, arguments: &[Term]) -> Answer {
    Ok(match (name, arguments) {
        ("true" | "otherwise", []) | ("acyclic_term", [_]) => true,
        ("fail" | "false", []) => false,
        ("ground" | "is_ground", [term]) => term.is_ground(),
        ("is_list", [term]) => term.as_list().is_some(),
        (_, [term]) => has_type(name, term).ok_or(Doubt::NotMine)?,

        ("==" | "identical", [left, right]) => left == right,
        ("\\==" | "not_identical", [left, right]) => left != right,
        ("=" | "unify" | "unify_with_occurs_check", [left, right]) => settled_equal(notation, left, right)?,
        ("dif", [left, right]) => !settled_equal(notation, left, right)?,
        ("\\=" | "not_unify", [left, right]) => !unifiable(notation, left, right)?,
        ("?=", [left, right]) => left == right || !unifiable(notation, left, right)?,
        ("=@=", [left, right]) => left.renumbered() == right.renumbered(),
        ("\\=@=", [left, right]) => left.renumbered() != right.renumbered(),
        ("subsumes_term", [general, specific]) => {
            let pair = |first: &Term| Term::cons(first.clone(), specific.clone());
            is_instance(&pair(specific), &pair(general))
        }
        ("copy_term" | "duplicate_term", [term, copy]) => is_instance(copy, term),
        ("term_variables", [term, variables]) => {
            list(variables)?.into_iter().cloned().eq(term.variables().into_iter().map(Term::Var))
        }
        ("memberchk", [item, items]) => {
            let mut walk = items.items();
            // The first item that unifies is the one taken.
            match walk.find(|candidate| Unifier::of(candidate, item).is_some()) {
                Some(found) => found == item,
                None => list(walk.rest).map(|_| false)?,
            }
        }

        ("functor", [term, name, arity]) => (root(term)? == *name) & (*arity == count(term.args())),
        ("compound_name_arity", [term, name, arity]) => {
            (root(compound(term)?)? == *name) & is_count(arity, term.args().len())?
        }
        ("arg", [index, term, argument]) => {
            let (arguments, index) = (compound(term)?.args(), usize::try_from(integer(index)?).unwrap_or(0));
            arguments.get(index.wrapping_sub(1)) == Some(argument)
        }
        ("=.." | "univ", [term, parts]) => {
            list(parts)?.into_iter().eq([&root(term)?].into_iter().chain(term.args()))
        }
        ("compound_name_arguments", [term, name, arguments]) => {
            (root(compound(term)?)? == *name) & list(arguments)?.into_iter().eq(term.args())
        }
        ("clause", [head, body]) => is_clause(theory, head, body)?,
        _ => return Err(Doubt::NotMine),
    })
}

/// The tests that look at the root of a term alone.
pub fn has_type(test: &str, term: &Term) -> Option<bool> {
    Some(match test {
        "var" | "is_var" => term.is_var(),
        "nonvar" | "is_nonvar" => !term.is_var(),
        "atom" | "is_atom" => matches!(term, Term::Atom(_)),
        "number" | "is_number" => term.as_number().is_some(),
        "integer" | "is_int" | "rational" => matches!(term, Term::Int(_) | Term::Big(_)),
        "float" | "is_float" => matches!(term, Term::Float(_)),
        "string" => matches!(term, Term::Str(_)),
        "compound" | "is_compound" => matches!(term, Term::Compound(_)),
        "atomic" => !matches!(term, Term::Var(_) | Term::Compound(_)),
        "callable" => term.callable().is_some(),
        _ => return None,
    })
}

/// True if they are identical, false if they can never be.
fn settled_equal(notation: Notation, left: &Term, right: &Term) -> Answer {
    if left != right && unifiable(notation, left, right)? { Err(Doubt::Undecided) } else { Ok(left == right) }
}

fn unifiable(notation: Notation, left: &Term, right: &Term) -> Answer {
    if left.is_ground() && right.is_ground() {
        return Ok(left == right);
    }
    match Unifier::of(left, right).map(|unifier| unifier.is_finite()) {
        // In Prolog the occurs check is a flag that a run can change.
        Some(false) if notation == Notation::Prolog => Err(Doubt::Undecided),
        finite => Ok(finite == Some(true)),
    }
}

/// The name of a compound, or an atomic term itself.
fn root(term: &Term) -> Answer<Term> {
    match term {
        Term::Var(_) => Err(Doubt::Argument),
        Term::Compound(node) => Ok(node.name().into()),
        _ => Ok(term.clone()),
    }
}

fn compound(term: &Term) -> Answer<&Term> {
    matches!(term, Term::Compound(_)).then_some(term).ok_or(Doubt::Argument)
}

fn count(items: &[Term]) -> Term {
    Term::Int(items.len() as i64)
}

/// Only the clauses of a static predicate of the program are known without running it.
fn is_clause(theory: &Theory, head: &Term, body: &Term) -> Answer {
    let Kind::Defined(predicate) = Kind::of(theory, head) else { return Err(Doubt::Undecided) };
    let pair = |head: &Term, body: &Term| Term::compound(Atom::COMMA, [head.clone(), body.clone()]);
    let wanted = pair(unqualified(theory, head), body);
    let found = !predicate.bundled
        && predicate.clauses.iter().any(|clause| is_instance(&wanted, &pair(&clause.head, &clause.body)));
    found.then_some(true).ok_or(Doubt::Undecided)
}
