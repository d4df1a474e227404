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
pub(super) fn places(units: &[Unit], bodies: &[Body]) -> Vec<Place> {
    let mut places = Vec::new();
    let mut terms: Vec<Vec<Option<&Term>>> = Vec::new();
    let arity = units.first().map_or(0, |unit| unit.arguments.len());
    for argument in 0..arity.min(INDEXED_ARGUMENTS) {
        let column =
            units.iter().zip(bodies).map(|(unit, body)| value(unit, body, &unit.arguments[argument]));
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
            let part = |clause: usize| {
                value(&units[clause], &bodies[clause], terms[parent][clause]?.args().get(number)?)
            };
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

/// A part of a head, unless it is a variable. The unifications that a body of the program begins with count too.
fn value<'a>(unit: &Unit, body: &'a Body, term: &'a Term) -> Option<&'a Term> {
    if !term.is_var() {
        return Some(term);
    }
    for node in body.nodes.iter().take(if unit.in_program { INDEXED_ARGUMENTS } else { 0 }) {
        match &node.operation {
            Operation::Unify([left, right]) if left == term && !right.is_var() => return Some(right),
            Operation::Unify([left, right]) if right == term && !left.is_var() => return Some(left),
            Operation::Unify(_) => {}
            _ => break,
        }
    }
    None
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
