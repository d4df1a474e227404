//! `Cell` and the heap's addresses, as translated code computes with them.

use super::assembler::{Local, Long, Place, Value, Word};
use crate::engine::memory::cell::tag;

pub const CELL_BYTES: u32 = 8;

pub fn tag_of(cell: impl Value<true>) -> Word {
    cell.get().low() & 7
}

pub fn has_tag(cell: impl Value<true>, tag: u64) -> Word {
    tag_of(cell).eq(tag as u32)
}

pub fn lacks_tag(cell: impl Value<true>, tag: u64) -> Word {
    tag_of(cell).ne(tag as u32)
}

pub fn is_var(cell: impl Value<true>) -> Word {
    !(cell.get().low() & 6)
}

pub fn is_compound(cell: impl Value<true>) -> Word {
    (cell.get().low() & 6).eq(2)
}

pub fn is_atomic(cell: impl Value<true>) -> Word {
    (cell.get().low() & 4).ne(0)
}

/// An atom or a small integer, which equals no other cell.
pub fn is_immediate(cell: impl Value<true>) -> Word {
    (cell.get().low() & 6).eq(6)
}

pub fn value_of(small: impl Value<true>) -> Long {
    small.get() >> 3
}

pub fn small(value: Long) -> Long {
    value << 3 | tag::INT as i64
}

pub fn arity_of(functor: impl Value<true>) -> Word {
    functor.get().low() >> 3
}

/// The index on the heap that a cell points to.
pub fn index_of(cell: impl Value<true>) -> Word {
    cell.get().low() >> 3
}

/// A local that holds the address of the cell before the heap's first, since an offset cannot take off a tag.
#[derive(Clone, Copy)]
pub struct HeapBase(pub Local<false>);

impl HeapBase {
    /// The cell so many after the one that a pointer with this tag points to.
    pub fn part(self, pointer: impl Value<true>, tag: u64, number: u32) -> Place<true> {
        (self.0.get() + pointer.get().low()).at((number + 1) * CELL_BYTES - tag as u32)
    }

    /// `part` for a pointer with any tag.
    pub fn any_part(self, pointer: impl Value<true>, number: u32) -> Place<true> {
        (self.0.get() + (pointer.get().low() & !7)).at((number + 1) * CELL_BYTES)
    }
}
