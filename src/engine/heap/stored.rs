//! Copies of terms that outlive backtracking.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::inspect::{UNREMEMBERED_STEPS, argument_range};
use super::{Heap, blobs};
use crate::engine::cell::{Cell, tag};
use crate::term::Term;

/// A heap of its own, whose first cell is the term. Sharing and cycles are kept; attributes are not.
/// Small copies are equal exactly when their terms are equal up to variable names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stored {
    pub(in crate::engine) cells: Vec<Cell>,
    pub(in crate::engine) blobs: Vec<Term>,
}

impl Stored {
    pub fn bytes(&self) -> usize {
        size_of::<Stored>() + size_of_val(&*self.cells) + self.blob_bytes(0)
    }

    pub(in crate::engine) fn blob_bytes(&self, first: usize) -> usize {
        self.blobs[first..].iter().map(blobs::bytes).sum()
    }

    /// The arguments of a dereferenced compound within this copy.
    pub(in crate::engine) fn arguments(&self, compound: Cell) -> &[Cell] {
        &self.cells[argument_range(&self.cells, compound)]
    }
}

impl Heap {
    pub fn store(&mut self, term: Cell) -> Stored {
        let mut copy = Stored { cells: Vec::with_capacity(8), blobs: Vec::new() };
        self.append_copy(&mut copy, term);
        copy
    }

    /// Copies breadth first: each cell of the copy starts as the original, and is then translated.
    pub(in crate::engine) fn append_copy(&mut self, copy: &mut Stored, term: Cell) {
        let start = copy.cells.len();
        let mut variables: SmallVec<[Cell; 16]> = SmallVec::new();
        let mut copied: Option<FxHashMap<Cell, Cell>> = None;
        let mut next = start;
        copy.cells.push(term);
        while let Some(&original) = copy.cells.get(next) {
            if original.tag() == tag::INT {
                next += 1;
                continue;
            }
            let cell = self.deref(original);
            let end = copy.cells.len();
            copy.cells[next] = match cell.tag() {
                tag::INT => cell,
                tag::NAME => cell.as_forwarded().map_or(cell, Cell::reference),
                tag::REFERENCE | tag::ATTRIBUTED => {
                    variables.push(cell);
                    self.cells[cell.address()] = Cell::forwarded(next);
                    Cell::reference(next)
                }
                tag::BLOB => {
                    copy.blobs.push(self.blobs.get(cell).clone());
                    Cell::pointer(tag::BLOB, copy.blobs.len() - 1)
                }
                kind => {
                    let fresh = Cell::pointer(kind, end);
                    let known = match end - start > UNREMEMBERED_STEPS {
                        true => *copied.get_or_insert_default().entry(cell).or_insert(fresh),
                        false => fresh,
                    };
                    if known == fresh {
                        let address = cell.address();
                        let length = if kind == tag::STRUCTURE { 1 + self.cells[address].arity() } else { 2 };
                        // Most compounds are too short to be worth a call that copies them.
                        for cell in &self.cells[address..address + length] {
                            copy.cells.push(*cell);
                        }
                    }
                    known
                }
            };
            next += 1;
        }
        for variable in variables {
            self.cells[variable.address()] = variable;
        }
        self.note_work(next - start);
    }

    /// A new instance of a stored term.
    #[inline]
    pub fn load(&mut self, stored: &Stored) -> Cell {
        let base = self.cells.len();
        let offset = (base as u64) << 3;
        let relocate = |cell: &Cell| if cell.is_pointer() { Cell(cell.0 + offset) } else { *cell };
        self.cells.extend(stored.cells.iter().map(relocate));
        if !stored.blobs.is_empty() {
            self.load_blobs(base, stored);
        }
        self.note_work(stored.cells.len());
        self.cells[base]
    }

    #[cold]
    fn load_blobs(&mut self, base: usize, stored: &Stored) {
        for (offset, cell) in stored.cells.iter().enumerate().filter(|(_, cell)| cell.tag() == tag::BLOB) {
            self.cells[base + offset] = self.blob(stored.blobs[cell.address()].clone());
        }
    }

    /// A copy with new variables.
    pub fn copy(&mut self, term: Cell) -> Cell {
        let stored = self.store(term);
        self.load(&stored)
    }
}
