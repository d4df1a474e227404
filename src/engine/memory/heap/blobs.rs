//! Strings, ratios and large integers, which stay off the heap so that arithmetic never converts them.

use kernel::term::{Term, ratio_words};

use crate::engine::memory::cell::{Cell, tag};

#[derive(Default)]
pub struct Blobs {
    pub table: Vec<Term>,
    free: Vec<u32>,
    bytes: usize,
}

pub fn bytes(blob: &Term) -> usize {
    96 + match blob {
        Term::Big(value) => size_of_val(value.as_sign_words().1),
        Term::Ratio(value) => ratio_words(value) * size_of::<usize>(),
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

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Frees those not in use.
    pub fn sweep(&mut self, in_use: impl Fn(usize) -> bool) {
        while self.table.len().checked_sub(1).is_some_and(|last| !in_use(last)) {
            if let Some(blob) = self.table.pop().filter(|blob| !blob.is_nil()) {
                self.bytes -= bytes(&blob);
            }
        }
        self.free.retain(|index| (*index as usize) < self.table.len());
        for (index, blob) in self.table.iter_mut().enumerate() {
            if !in_use(index) && !blob.is_nil() {
                self.bytes -= bytes(&std::mem::replace(blob, Term::NIL));
                self.free.push(index as u32);
            }
        }
    }
}
