//! What translated code calls in the engine. It passes on the context that it was entered with, so nothing is aliased.

use crate::engine::code::bytecode::{Address, Code, Registers};
use crate::engine::machine::execute::Exit;
use crate::engine::{Cell, Machine};

pub const STEP: u32 = 0;
pub const UNIFY: u32 = 1;
pub const COUNT: u32 = 2;

/// What `step` gives when translated code must return at once.
pub const STOPPED: Address = Address::MAX;

pub struct Context<'a> {
    pub machine: &'a mut Machine,
    pub code: &'a Code,
    pub registers: &'a mut Registers,
    /// Why the inner loop is to stop, if it is.
    pub exit: Option<Exit>,
}

/// Interprets one instruction, and gives the address of the next.
pub extern "C" fn step(context: &mut Context, address: Address, top: usize) -> Address {
    let machine = &mut *context.machine;
    (machine.address, machine.heap.cells.top) = (address, top / size_of::<Cell>());
    let flags = |machine: &Machine| (machine.heap.occurs_check, machine.heap.cycle_is_error);
    let before = flags(machine);
    match machine.execute::<true>(context.code, context.registers) {
        Exit::Yielded if flags(machine) == before => {
            machine.make_room_for_stretch();
            machine.address
        }
        exit => {
            context.exit = Some(exit);
            STOPPED
        }
    }
}

pub extern "C" fn unify(context: &mut Context, left: u64, right: u64, top: usize) -> u32 {
    let heap = &mut context.machine.heap;
    heap.cells.top = top / size_of::<Cell>();
    heap.unify(Cell(left), Cell(right)).into()
}
