//! Where the machine keeps what translated code reads and writes.

use std::mem::offset_of;

use super::assembler::{Field, Local, Place, Value, Word};
use super::cells::CELL_BYTES;
use crate::engine::Machine;
use crate::engine::code::bytecode::{Register, Registers};
use crate::engine::memory::buffer::Buffer;
use crate::engine::memory::stacks::Choice;

pub const CHOICE_BYTES: u32 = size_of::<Choice>() as u32;

#[derive(Clone, Copy)]
pub struct BufferFields {
    pub start: Field<false>,
    pub top: Field<false>,
    pub length: Field<false>,
}

impl BufferFields {
    /// The address of a cell in a buffer of them.
    pub fn cell(self, index: impl Value<false>) -> Word {
        self.start.get() + (index.get() << 3)
    }
}

pub struct Layout {
    pub heap: BufferFields,
    pub trail: BufferFields,
    pub frames: BufferFields,
    pub choices: BufferFields,
    pub saved: BufferFields,
    slots: Field<false>,
    pub registers: u32,
    pub address: Field<false>,
    pub boundary: Field<false>,
    pub countdown: Field<false>,
    pub steps: Field<false>,
    pub frame: Field<false>,
    pub continuation: Field<false>,
    pub frames_top: Field<false>,
    pub heap_top: Field<false>,
    pub noted: Field<false>,
    pub noted_trail_top: Field<false>,
    pub log: Field<true>,
    pub cleanups_below: Field<false>,
    pub solver_changed_below: Field<false>,
    pub context: Field<false>,
    pub highest_top: Field<false>,
    pub occurs_check: bool,
}

pub fn address_of<T>(value: &T) -> u32 {
    std::ptr::from_ref(value).expose_provenance() as u32
}

fn field<T, const WIDE: bool>(value: &T) -> Field<WIDE> {
    const { assert!(size_of::<T>() == if WIDE { 8 } else { 4 }) };
    Field(address_of(value))
}

fn buffer<T>(buffer: &Buffer<T>) -> BufferFields {
    BufferFields { start: field(&buffer.start), top: field(&buffer.top), length: field(&buffer.length) }
}

impl Layout {
    pub fn of(machine: &Machine, registers: &Registers) -> Layout {
        let Machine { heap, stacks, translation, .. } = machine;
        Layout {
            heap: buffer(&heap.cells),
            trail: buffer(&heap.trail),
            frames: buffer(&stacks.frames),
            choices: buffer(&stacks.choices),
            saved: buffer(&stacks.saved),
            slots: field(&translation.slots.start),
            registers: address_of(registers),
            address: field(&machine.address),
            boundary: field(&heap.boundary),
            countdown: field(&heap.work.countdown),
            steps: field(&heap.work.steps),
            frame: field(&stacks.frame),
            continuation: field(&stacks.continuation),
            frames_top: field(&stacks.frames_top),
            heap_top: field(&stacks.heap_top),
            noted: field(&stacks.noted),
            noted_trail_top: field(&stacks.noted_trail_top),
            log: field(&machine.log.newest),
            cleanups_below: field(&machine.cleanups.watched_below),
            solver_changed_below: field(&machine.fd.changed_below),
            context: field(&translation.context),
            highest_top: field(&translation.highest_top),
            occurs_check: heap.occurs_check,
        }
    }

    /// The value for a `HeapBase`.
    pub fn heap_base(&self) -> Word {
        self.heap.start.get() - CELL_BYTES
    }

    pub fn register(&self, register: Register) -> Field<true> {
        Field(self.registers + u32::from(register) * CELL_BYTES)
    }

    /// The slot of the table that has the translation of an address, or 0.
    pub fn slot(&self, address: impl Value<false>) -> Word {
        (self.slots.get() + (address.get() << 2)).at(0).get()
    }

    pub fn choice(&self, level: impl Value<false>) -> Word {
        self.choices.start.get() + level.get() * CHOICE_BYTES
    }
}

/// A local that holds the address of a `Choice`.
#[derive(Clone, Copy)]
pub struct ChoiceAt(pub Local<false>);

macro_rules! choice_fields {
    ($($name:ident: $wide:literal),*) => {
        impl ChoiceAt {$(
            pub fn $name(self) -> Place<$wide> {
                self.0.get().at(offset_of!(Choice, $name) as u32)
            }
        )*}
    };
}

choice_fields!(
    alternative: false, frame: false, continuation: false, frames_top: false, heap_top: false,
    trail_top: false, saved_start: false, is_catch: false, log: true
);

// `is_catch` is cleared as a word, which takes in the padding after it.
const _: () = assert!(offset_of!(Choice, is_catch) + 4 == offset_of!(Choice, log));
