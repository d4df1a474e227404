//! Global variables, and arguments that change.

use super::terms::argument_index;
use crate::engine::{Cell, Heap, Machine, Native, Outcome, Raise};

pub const NATIVES: &[Native] = &[
    Native::test("nb_setval", 2, |machine, arguments| {
        let name = machine.heap.expect_atom(arguments[0])?;
        machine.keep_global(name, arguments[1]);
        Ok(true)
    }),
    Native::test("b_setval", 2, |machine, arguments| {
        let name = machine.heap.expect_atom(arguments[0])?;
        machine.set_global(name, arguments[1]);
        Ok(true)
    }),
    Native::test("nb_getval", 2, get_value),
    Native::test("b_getval", 2, get_value),
    Native::test("nb_current", 2, |machine, arguments| {
        Ok(global(machine, arguments[0])?.is_some_and(|value| machine.heap.unify(arguments[1], value)))
    }),
    Native::test("same_term", 2, |machine, pair| {
        Ok(pair[0] == pair[1] || (pair[0].is_atomic() && machine.heap.identical(pair[0], pair[1])))
    }),
    Native::test("setarg", 3, |machine, arguments| {
        let index = place(&mut machine.heap, arguments)?;
        Ok(index.map(|index| machine.heap.set_argument(arguments[1], index, arguments[2])).is_some())
    }),
    Native::test("nb_setarg", 3, |machine, arguments| {
        let index = place(&mut machine.heap, arguments)?;
        Ok(index.map(|index| machine.keep_argument(arguments[1], index, arguments[2])).is_some())
    }),
];

fn global(machine: &mut Machine, name: Cell) -> Result<Option<Cell>, Raise> {
    machine.heap.borrow_atom(name).map(|name| machine.global(name))
}

fn get_value(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let value = global(machine, arguments[0])?
        .ok_or_else(|| machine.heap.existence_error("variable", arguments[0]))?;
    Ok(machine.heap.unify(arguments[1], value))
}

/// The index of the argument that `setarg(Position, Compound, _)` means.
fn place(heap: &mut Heap, arguments: &[Cell]) -> Result<Option<usize>, Raise> {
    let position = heap.expect_integer(arguments[0])?;
    if !arguments[1].is_compound() {
        return Err(heap.type_error("compound", arguments[1]));
    }
    Ok(argument_index(heap, arguments[1], position))
}
