//! The places in a predicate's heads that a decision tree may test, and what each clause has there.

use kernel::term::Term;

use super::Unit;
use super::operation::{Body, Operation};
use super::terms::constant;
use crate::engine::Cell;
use crate::engine::code::bytecode::Register;
use crate::engine::machine::matching::boxed_key;

/// So that a set of them, and one bit more, fits in a word.
pub(super) const MAX_PLACES: usize = 63;
/// Of a head, or of a term in it.
const INDEXED_ARGUMENTS: usize = 16;

pub(super) struct Place {
    pub argument: Register,
    /// The arguments that lead down from there.
    pub path: Vec<u8>,
    /// For each clause. `None` if it has a variable there or above, or lacks the place.
    pub keys: Vec<Option<Cell>>,
    /// Some key stands for a float, a string or a large number.
    pub has_boxes: bool,
}

impl Place {
    pub(super) fn is_within(&self, other: &Place) -> bool {
        self.argument == other.argument && self.path.starts_with(&other.path)
    }
}

/// The arguments, and then breadth first the parts of those compounds whose functor two clauses have in one place.
pub(super) fn places(units: &[Unit], bodies: &[Body], wakes: bool) -> Vec<Place> {
    let equations: Vec<_> =
        units.iter().zip(bodies).map(|(unit, body)| equations(unit, body, wakes)).collect();
    let mut places = Vec::new();
    let mut terms: Vec<Vec<Option<&Term>>> = Vec::new();
    let arity = units.first().map_or(0, |unit| unit.arguments.len());
    for argument in 0..arity.min(INDEXED_ARGUMENTS) {
        let column =
            units.iter().zip(&equations).map(|(unit, known)| value(&unit.arguments[argument], known));
        terms.push(column.collect());
        places.push(place(argument as Register, Vec::new(), &terms[argument]));
    }
    let mut parent = 0;
    while parent < places.len() {
        let keys = &places[parent].keys;
        let is_shared = |key: &Option<Cell>| keys.iter().filter(|other| *other == key).nth(1).is_some();
        let compounds =
            terms[parent].iter().zip(keys).filter_map(|(term, key)| Some((term.as_ref()?.args(), key)));
        let shared = compounds.filter(|(parts, key)| !parts.is_empty() && is_shared(key));
        let width = shared.map(|(parts, _)| parts.len()).max().unwrap_or(0);
        for number in 0..width.min(INDEXED_ARGUMENTS) {
            let part = |clause: usize| value(terms[parent][clause]?.args().get(number)?, &equations[clause]);
            let column: Vec<Option<&Term>> = (0..units.len()).map(part).collect();
            if places.len() < MAX_PLACES && column.iter().flatten().nth(1).is_some() {
                let path = [&places[parent].path[..], &[number as u8]].concat();
                places.push(place(places[parent].argument, path, &column));
                terms.push(column);
            }
        }
        parent += 1;
    }
    places
}

/// The terms that a body of the program begins by requiring to be equal.
fn equations<'a>(unit: &Unit, body: &'a Body, wakes: bool) -> Vec<&'a [Term; 2]> {
    let mut equations: Vec<&[Term; 2]> = Vec::new();
    // The head of a `=>` rule binds nothing, and nor does giving a new name to an argument.
    let mut may_have_woken = wakes && !unit.clause.is_some_and(|clause| clause.marks.single_sided);
    for node in body.nodes.iter().take(if unit.in_program { INDEXED_ARGUMENTS } else { 0 }) {
        match &node.operation {
            Operation::Unify(terms @ [name, _]) => {
                let lacks_name = |term: &Term| term.is_ground() || (term.is_var() && term != name);
                let is_new = name.is_var()
                    && unit.arguments.iter().chain(equations.iter().copied().flatten()).all(lacks_name);
                may_have_woken |= wakes && !is_new;
                equations.push(terms);
            }
            // Woken goals run before a test, even in a clause that then fails.
            _ if may_have_woken => break,
            Operation::Identical(true, terms) if terms.iter().any(|term| constant(term).is_some()) => {
                equations.push(terms)
            }
            Operation::Identical(..) | Operation::IsKind(..) => {}
            _ => break,
        }
    }
    equations
}

/// A part of a head, unless it is a variable that the equations leave open.
fn value<'a>(term: &'a Term, equations: &[&'a [Term; 2]]) -> Option<&'a Term> {
    if !term.is_var() {
        return Some(term);
    }
    let mut pairs = equations.iter().flat_map(|[left, right]| [(left, right), (right, left)]);
    pairs.find(|(variable, value)| *variable == term && !value.is_var()).map(|(_, value)| value)
}

fn place(argument: Register, path: Vec<u8>, column: &[Option<&Term>]) -> Place {
    let mut has_boxes = false;
    let mut key = |term: &Term| match (term, constant(term)) {
        (Term::Compound(node), _) => Cell::functor(node.name(), node.args().len()),
        (_, Some(constant)) => constant,
        (_, None) => {
            has_boxes = true;
            boxed_key(term)
        }
    };
    let keys = column.iter().map(|term| term.map(&mut key)).collect();
    Place { argument, path, keys, has_boxes }
}
