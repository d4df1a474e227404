//! Comparing terms, and the unifications that the compiler does not inline.

use std::ops::ControlFlow;

use kernel::atom;
use kernel::term::Atom;
use smallvec::SmallVec;

use super::variables::VariableSet;
use crate::engine::{Cell, Heap, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[
    Native::test("compare", 3, compare),
    Native::test("=@=", 2, |machine, terms| Ok(are_variants(&machine.heap, terms))),
    Native::test("\\=@=", 2, |machine, terms| Ok(!are_variants(&machine.heap, terms))),
    Native::test("?=", 2, |machine, terms| {
        Ok(machine.heap.unifier(terms[0], terms[1]).is_none_or(|bindings| bindings.is_empty()))
    }),
    Native::test("unify_with_occurs_check", 2, |machine, terms| {
        Ok(machine.heap.unify_with_occurs_check(terms[0], terms[1]))
    }),
    Native::test("subsumes_term", 2, subsumes_term),
    Native::test("unifiable", 3, unifiable),
];

fn compare(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let names: [Atom; 3] = [atom!("<"), atom!("="), atom!(">")];
    let given = arguments[0];
    if !given.is_var() && !names.contains(&machine.heap.expect_atom(given)?) {
        return Err(machine.heap.domain_error("order", given));
    }
    let name = names[(machine.heap.compare(arguments[1], arguments[2]) as isize + 1).cast_unsigned()];
    Ok(machine.heap.unify(given, name.into()))
}

fn are_variants(heap: &Heap, terms: &[Cell]) -> bool {
    let (mut lefts, mut rights) = (VariableSet::default(), VariableSet::default());
    heap.walk_in_step(terms[0], terms[1], |left, right| match left.is_var() && right.is_var() {
        true => lefts.place(left) == rights.place(right),
        false => left.is_atomic() && heap.identical(left, right),
    })
}

/// Matches one way, so that nothing is bound and no goal is woken.
fn subsumes(heap: &Heap, general: Cell, specific: Cell) -> bool {
    let (mut variables, mut values) = (VariableSet::default(), SmallVec::<[Cell; 8]>::new());
    let matches = heap.walk_in_step(general, specific, |part, value| {
        if !part.is_var() {
            return part.is_atomic() && heap.identical(part, value);
        }
        let known = values.get(variables.place(part)).copied();
        values.extend(known.is_none().then_some(value));
        known.is_none_or(|known| heap.identical(known, value))
    });
    // A variable that both terms have must stand for itself.
    let stop_if_changed = |part: Cell| match part.is_var().then(|| variables.find(part)) {
        Some(Some(place)) if values[place] != part => ControlFlow::Break(()),
        _ => ControlFlow::Continue(true),
    };
    matches && (values.is_empty() || heap.walk(specific, stop_if_changed).is_continue())
}

/// Unifies copies, for the error that a cycle among them is.
fn subsumes_by_unifying(heap: &mut Heap, general: Cell, specific: Cell) -> bool {
    let pair = heap.cons(general, specific);
    let pair = heap.copy(pair);
    let (general, specific) = (heap.arguments(pair)[0], heap.arguments(pair)[1]);
    let (before, mut after) = (heap.variables(specific), VariableSet::default());
    let is_kept = |(place, cell): (usize, Cell)| cell.is_var() && after.place(cell) == place;
    heap.unify(general, specific) && before.iter().map(|cell| heap.deref(*cell)).enumerate().all(is_kept)
}

fn subsumes_term(machine: &mut Machine, terms: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    Ok(match heap.cycle_is_error {
        true => subsumes_by_unifying(heap, terms[0], terms[1]),
        false => subsumes(heap, terms[0], terms[1]),
    })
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
