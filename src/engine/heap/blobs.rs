//! Strings and large integers, which stay off the heap so that arithmetic never converts them.

use crate::engine::cell::{Cell, tag};
use crate::term::Term;

/// Small enough that the allocator hands back memory that is still in the cache.
const MINIMUM_GROWTH: usize = 1 << 18;

#[derive(Default)]
pub(in crate::engine) struct Blobs {
    pub(in crate::engine) table: Vec<Term>,
    free: Vec<u32>,
    bytes: usize,
    collect_above: usize,
}

pub(super) fn bytes(blob: &Term) -> usize {
    64 + match blob {
        Term::Big(value) => size_of_val(value.as_sign_words().1),
        Term::Str(text) => text.len(),
        _ => 0,
    }
}

impl Blobs {
    pub(super) fn add(&mut self, blob: Term) -> Cell {
        self.bytes += bytes(&blob);
        let index = self.free.pop().map_or(self.table.len(), |index| index as usize);
        match self.table.get_mut(index) {
            Some(slot) => *slot = blob,
            None => self.table.push(blob),
        }
        Cell::pointer(tag::BLOB, index)
    }

    pub(super) fn get(&self, cell: Cell) -> &Term {
        &self.table[cell.address()]
    }

    pub(in crate::engine) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(in crate::engine) fn wants_collection(&self) -> bool {
        self.bytes > self.collect_above.max(MINIMUM_GROWTH)
    }

    /// Frees those not in use. `other_bytes` is the rest of the work of a collection.
    pub(in crate::engine) fn sweep(&mut self, in_use: impl Fn(usize) -> bool, other_bytes: usize) {
        for (index, blob) in self.table.iter_mut().enumerate() {
            if !in_use(index) && !blob.is_nil() {
                self.bytes -= bytes(&std::mem::replace(blob, Term::NIL));
                self.free.push(index as u32);
            }
        }
        self.collect_above = 2 * self.bytes + 4 * other_bytes + MINIMUM_GROWTH;
    }
}
