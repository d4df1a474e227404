//! Strings, ratios and large integers, which stay off the heap so that arithmetic never converts them.

use std::rc::Rc;

use kernel::term::{Term, ratio_words};

use super::Heap;
use crate::engine::memory::cell::{Cell, tag};

/// The room of a short string, which the least allocation has anyway.
const SHORT_BYTES: usize = 24;

/// About as many as are made between two collections of a small heap.
const MOST_SPARES: usize = 4096;

#[derive(Default)]
pub struct Blobs {
    pub table: Vec<Term>,
    free: Vec<u32>,
    bytes: usize,
    /// Short strings that were freed. Filling one again saves two allocations.
    spares: Vec<Rc<String>>,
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

    fn release(&mut self, blob: Term) {
        self.bytes -= bytes(&blob);
        if let Term::Str(text) = blob
            && text.capacity() == SHORT_BYTES
            && Rc::strong_count(&text) == 1
            && self.spares.len() < MOST_SPARES
        {
            self.spares.push(text);
        }
    }

    /// Frees those not in use.
    pub fn sweep(&mut self, in_use: impl Fn(usize) -> bool) {
        while self.table.len().checked_sub(1).is_some_and(|last| !in_use(last)) {
            if let Some(blob) = self.table.pop().filter(|blob| !blob.is_nil()) {
                self.release(blob);
            }
        }
        self.free.retain(|index| (*index as usize) < self.table.len());
        for index in 0..self.table.len() {
            if !in_use(index) && !self.table[index].is_nil() {
                let blob = std::mem::replace(&mut self.table[index], Term::NIL);
                self.release(blob);
                self.free.push(index as u32);
            }
        }
    }
}

impl Heap {
    /// A string with a copy of the text.
    pub fn copied_string(&mut self, text: &str) -> Cell {
        if text.len() > SHORT_BYTES {
            return self.string(text);
        }
        let mut string = self.blobs.spares.pop().unwrap_or_else(|| String::with_capacity(SHORT_BYTES).into());
        text.clone_into(Rc::make_mut(&mut string));
        self.blob(Term::Str(string))
    }
}
