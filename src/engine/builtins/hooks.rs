//! Where output and answers hand over to the program's own code.

use kernel::atom;
use kernel::program::Hook;
use kernel::term::Atom;

use crate::engine::{Cell, Heap, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[
    Native::test("$has_message_hook", 0, |machine, _| Ok(Hook::Interception.is_in(&machine.theory))),
    Native::test("$has_messages", 0, |machine, _| Ok(Hook::Message.is_in(&machine.theory))),
    Native::test("$has_attribute_goals", 1, has_attribute_goals),
];

fn has_attribute_goals(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let module = machine.heap.expect_atom(arguments[0])?;
    Ok(machine.theory.predicate(machine.theory.resolve(module, atom!("attribute_goals"), 3)).is_some())
}

/// Whether writing under these options has to ask `portray/1`.
pub(super) fn asks_portray(machine: &Machine, options: Cell) -> bool {
    let (heap, mut asks) = (&machine.heap, false);
    if Hook::Portray.is_in(&machine.theory) {
        heap.walk_list(options, |option| {
            if let Some(("portray", [value])) = heap.parts(option) {
                asks = heap.deref(*value) == Cell::TRUE;
            }
        });
    }
    asks
}

pub(super) fn in_system(heap: &mut Heap, name: Atom, arguments: &[Cell]) -> Cell {
    let goal = heap.compound(name, arguments);
    heap.compound(Atom::COLON, &[Atom::SYSTEM.into(), goal])
}
