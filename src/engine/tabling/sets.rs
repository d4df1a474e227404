//! The sets of terms behind `distinct/2`, which backtracking does not undo.

use kernel::atom;

use super::pool::Pool;
use super::rows::Rows;
use crate::engine::{Cell, Charge, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[
    Native::test("$new_set", 1, new_set),
    Native::test("$add_new", 2, add_new),
    Native::test("$drop_set", 1, |machine, arguments| {
        Ok(arguments[0].as_small().and_then(|id| machine.tables.sets.remove(&id)).is_some())
    }),
];

pub(super) struct Set {
    rows: Rows,
    pool: Pool,
    charge: Charge,
}

fn new_set(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Machine { tables, heap, .. } = machine;
    let set = Set { rows: Rows::default(), pool: Pool::new(heap, false), charge: heap.charge(0) };
    set.charge.add(size_of::<Set>() + set.rows.bytes());
    tables.last_set += 1;
    tables.sets.insert(tables.last_set, set);
    Ok(heap.unify(arguments[0], Cell::small(tables.last_set)))
}

fn add_new(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    machine.fd.note_commitment();
    let packed = machine.pack(arguments[1]);
    let Machine { tables, heap, .. } = machine;
    let Some(set) = arguments[0].as_small().and_then(|id| tables.sets.get_mut(&id)) else {
        return Ok(false);
    };
    let member = heap.compound(atom!("member"), &[packed]);
    tables.encoder.encode(heap, &mut set.pool, member)?;
    if set.rows.contains(&tables.encoder.row) {
        return Ok(false);
    }
    set.charge.release(set.rows.bytes());
    set.rows.insert(&tables.encoder.row);
    set.charge.add(set.rows.bytes());
    Ok(true)
}
