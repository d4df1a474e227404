//! Comparing terms, and the unifications that the compiler does not inline.

use std::cmp::Ordering;

use kernel::atom;
use kernel::term::Atom;
use rustc_hash::FxHashSet;

use super::terms::variables_of;
use crate::engine::{Cell, Heap, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[
    Native::test("@<", 2, |machine, terms| Ok(order(machine, terms).is_lt())),
    Native::test("@=<", 2, |machine, terms| Ok(order(machine, terms).is_le())),
    Native::test("@>", 2, |machine, terms| Ok(order(machine, terms).is_gt())),
    Native::test("@>=", 2, |machine, terms| Ok(order(machine, terms).is_ge())),
    Native::test("compare", 3, compare),
    Native::test("=@=", 2, |machine, terms| Ok(are_variants(&mut machine.heap, terms))),
    Native::test("\\=@=", 2, |machine, terms| Ok(!are_variants(&mut machine.heap, terms))),
    Native::test("?=", 2, |machine, terms| {
        Ok(machine.heap.unifier(terms[0], terms[1]).is_none_or(|bindings| bindings.is_empty()))
    }),
    Native::test("unify_with_occurs_check", 2, |machine, terms| {
        Ok(machine.heap.unify_with_occurs_check(terms[0], terms[1]))
    }),
    Native::test("subsumes_term", 2, subsumes_term),
    Native::test("unifiable", 3, unifiable),
];

fn order(machine: &Machine, terms: &[Cell]) -> Ordering {
    machine.heap.compare(terms[0], terms[1])
}

fn compare(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let names: [Atom; 3] = [atom!("<"), atom!("="), atom!(">")];
    let given = arguments[0];
    if !given.is_var() && !names.contains(&machine.heap.expect_atom(given)?) {
        return Err(machine.heap.domain_error("order", given));
    }
    let name = names[(order(machine, &arguments[1..]) as isize + 1).cast_unsigned()];
    Ok(machine.heap.unify(given, name.into()))
}

fn are_variants(heap: &mut Heap, terms: &[Cell]) -> bool {
    let (left, right) = (heap.copy(terms[0]), heap.copy(terms[1]));
    let (first, second) = (variables_of(heap, left), variables_of(heap, right));
    first.len() == second.len()
        && first.into_iter().zip(second).all(|(first, second)| heap.unify(first, second))
        && heap.identical(left, right)
}

/// Unifies copies, so that nothing is bound and no goal is woken.
fn subsumes_term(machine: &mut Machine, terms: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let pair = heap.cons(terms[0], terms[1]);
    let pair = heap.copy(pair);
    let (general, specific) = (heap.arguments(pair)[0], heap.arguments(pair)[1]);
    let variables = variables_of(heap, specific);
    let mut distinct = FxHashSet::default();
    Ok(heap.unify(general, specific)
        && variables
            .into_iter()
            .map(|cell| heap.deref(cell))
            .all(|cell| cell.is_var() && distinct.insert(cell)))
}

fn unifiable(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let Some(bindings) = heap.unifier(arguments[0], arguments[1]) else { return Ok(false) };
    let equations = bindings.into_iter().fold(Cell::NIL, |rest, (variable, value)| {
        let equation = heap.compound(atom!("="), &[variable, value]);
        heap.cons(equation, rest)
    });
    Ok(heap.unify(arguments[2], equations))
}
