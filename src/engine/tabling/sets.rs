//! The sets of terms behind `distinct/2`, which backtracking does not undo.

use super::table::Variant;
use crate::engine::{Cell, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[
    Native::test("$new_set", 1, new_set),
    Native::test("$add_new", 2, add_new),
    Native::test("$drop_set", 1, |machine, arguments| {
        Ok(arguments[0].as_small().and_then(|id| machine.tables.sets.remove(&id)).is_some())
    }),
];

fn new_set(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let state = &mut machine.tables;
    let id = state.new_id();
    state.sets.insert(id, (Default::default(), machine.heap.charge(0)));
    Ok(machine.heap.unify(arguments[0], Cell::small(id)))
}

fn add_new(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    machine.fd.note_commitment();
    let packed = machine.pack(arguments[1]);
    let Some((set, charge)) = arguments[0].as_small().and_then(|id| machine.tables.sets.get_mut(&id)) else {
        return Ok(false);
    };
    let variant = Variant::of(&mut machine.heap, packed);
    let bytes = variant.bytes();
    let is_new = set.insert(variant);
    charge.add(if is_new { bytes } else { 0 });
    Ok(is_new)
}
