//! The primitives of the rule language: Prolog's, with stricter arguments.

use super::call::{Call, Row, Solutions};
use super::text::{Form, Unit, conversions, pieces};
use super::{Answer, Doubt, order, require, size, terms};
use crate::Notation;
use crate::term::Term;

const MOST_ARGUMENTS: usize = 1024;

pub const ROWS: &[Row] = &[
    ("identical", 2, terms::identical),
    ("not_identical", 2, terms::not_identical),
    ("is_ground", 1, terms::ground),
    ("compare", 3, order::name_order),
    ("univ", 2, terms::univ),
    ("functor", 3, functor),
    ("arg", 3, arg),
    ("atom_chars", 2, |call| spell(call, Unit::Character)),
    ("atom_codes", 2, |call| spell(call, Unit::Code)),
    ("atom_length", 2, |call| expect_atoms(call, 1).and_then(|()| pieces::length(call, Form::Atom))),
    ("atom_concat", 3, |call| expect_atoms(call, 3).and_then(|()| pieces::concat(call, Form::Atom))),
];

fn functor(call: &Call) -> Answer<Solutions> {
    let [term, _, arity] = call.arguments()?;
    require(!term.is_var() || size(arity)? <= MOST_ARGUMENTS)?;
    terms::functor(call)
}

fn arg(call: &Call) -> Answer<Solutions> {
    let [index, _, _] = call.arguments()?;
    require(size(index)? > 0)?;
    terms::arg(call)
}

/// The first so many arguments are atoms or unbound.
fn expect_atoms(call: &Call, count: usize) -> Answer<()> {
    require(call.arguments.iter().take(count).all(|term| matches!(term, Term::Atom(_) | Term::Var(_))))
}

fn spell(call: &Call, unit: Unit) -> Answer<Solutions> {
    let [_, spelling] = call.arguments()?;
    expect_atoms(call, 1)?;
    // Only through Prolog can one spelling stand for another.
    if call.theory.notation == Notation::Prolog || matches!(spelling, Term::Str(_)) {
        return Err(Doubt::Undecided);
    }
    conversions::spell_atom(call, unit)
}
