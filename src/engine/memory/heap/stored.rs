//! Copies of terms that outlive backtracking.

use kernel::term::Term;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::inspect::{UNREMEMBERED_STEPS, argument_range};
use super::seen::Seen;
use super::{Heap, Leases, blobs};
use crate::engine::Raise;
use crate::engine::memory::cell::{Cell, tag};

/// A heap of its own, whose first cell is the term. Sharing and cycles are kept; attributes are not.
/// Small copies are equal exactly when their terms are equal up to variable names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stored {
    pub cells: Vec<Cell>,
    pub blobs: Vec<Term>,
    leases: Leases,
}

/// Each compound that occurs more than once in a term, with its copy once there is one.
type Repeats = FxHashMap<Cell, Option<Cell>>;

impl Stored {
    pub fn bytes(&self) -> usize {
        size_of::<Stored>() + self.own_bytes() + self.blob_bytes(0)
    }

    /// Without the blobs, which take time to add up.
    pub fn own_bytes(&self) -> usize {
        size_of_val(&*self.cells) + self.leases.bytes()
    }

    pub fn blob_bytes(&self, first: usize) -> usize {
        self.blobs[first..].iter().map(blobs::bytes).sum()
    }

    /// The arguments of a dereferenced compound within this copy.
    pub fn arguments(&self, compound: Cell) -> &[Cell] {
        &self.cells[argument_range(&self.cells, compound)]
    }
}

impl Heap {
    pub fn store(&mut self, term: Cell) -> Stored {
        let mut copy = Stored { cells: Vec::with_capacity(8), ..Stored::default() };
        self.append_copy(&mut copy, term);
        copy
    }

    pub fn append_copy(&mut self, copy: &mut Stored, term: Cell) {
        let (start, blobs) = (copy.cells.len(), copy.blobs.len());
        if !self.copy_cells::<false>(copy, term, None) {
            copy.cells.truncate(start);
            copy.blobs.truncate(blobs);
            let (size, mut repeats) = self.survey(term);
            if size > copy.cells.capacity() - start {
                copy.cells.reserve_exact(size + start / 4);
            }
            self.copy_cells::<false>(copy, term, Some(&mut repeats));
        }
        self.note_work(copy.cells.len() - start);
    }

    /// How many cells a copy of the term takes, and what is shared within it.
    #[cold]
    fn survey(&self, term: Cell) -> (usize, Repeats) {
        let (mut size, mut seen, mut repeats) = (1, Seen::default(), Repeats::default());
        let mut pending = vec![self.deref(term)];
        while let Some(cell) = pending.pop() {
            if cell.tag() == tag::FLOAT {
                size += 2;
            } else if cell.is_compound() && seen.insert(cell) {
                let arguments = self.arguments(cell);
                size += arguments.len() + usize::from(!cell.is_cons());
                for argument in arguments.iter().rev() {
                    let part = self.deref(*argument);
                    if part.is_pointer() && !part.is_var() {
                        pending.push(part);
                    }
                }
            } else if cell.is_compound() {
                repeats.insert(cell, None);
            }
        }
        (size, repeats)
    }

    /// Copies breadth first: each cell of the copy starts as the original, and is then translated.
    /// Without `repeats` it copies the term as a tree, and gives up if that is large.
    /// With `IN_PLACE`, the copy goes on the heap, and not in `copy`.
    fn copy_cells<const IN_PLACE: bool>(
        &mut self,
        copy: &mut Stored,
        term: Cell,
        mut repeats: Option<&mut Repeats>,
    ) -> bool {
        macro_rules! on_copy {
            ($cells:ident => $action:expr) => {
                if IN_PLACE {
                    let $cells = &mut self.cells;
                    $action
                } else {
                    let $cells = &mut copy.cells;
                    $action
                }
            };
        }
        let start = on_copy!(cells => cells.len());
        let mut variables: SmallVec<[Cell; 16]> = SmallVec::new();
        let mut next = start;
        on_copy!(cells => cells.push(term));
        while next < on_copy!(cells => cells.len()) {
            let original = on_copy!(cells => cells[next]);
            if original.tag() == tag::INT {
                next += 1;
                continue;
            }
            let cell = self.deref(original);
            let end = on_copy!(cells => cells.len());
            let copied = match cell.tag() {
                tag::INT => cell,
                tag::NAME if !cell.has_leased_name() => cell,
                tag::NAME => cell.as_forwarded().map(Cell::reference).unwrap_or_else(|| {
                    if !IN_PLACE {
                        copy.leases.add(&self.atoms, cell.name());
                    }
                    cell
                }),
                tag::REFERENCE | tag::ATTRIBUTED => {
                    variables.push(cell);
                    self.cells[cell.address()] = Cell::forwarded(next);
                    Cell::reference(next)
                }
                tag::BLOB if IN_PLACE => cell,
                tag::BLOB => {
                    copy.blobs.push(self.blobs.get(cell).clone());
                    Cell::pointer(tag::BLOB, copy.blobs.len() - 1)
                }
                kind => {
                    let fresh = Cell::pointer(kind, end);
                    let address = cell.address();
                    let length = if kind == tag::STRUCTURE { 1 + self.cells[address].arity() } else { 2 };
                    let known = match &mut repeats {
                        None if end + length - start > UNREMEMBERED_STEPS => break,
                        None => fresh,
                        Some(repeats) => {
                            repeats.get_mut(&cell).map_or(fresh, |known| *known.get_or_insert(fresh))
                        }
                    };
                    if known == fresh {
                        // Most compounds are too short to be worth a call that copies them.
                        for address in address..address + length {
                            let part = self.cells[address];
                            on_copy!(cells => cells.push(part));
                        }
                    }
                    known
                }
            };
            on_copy!(cells => cells[next] = copied);
            next += 1;
        }
        for variable in variables {
            self.cells[variable.address()] = variable;
        }
        next == on_copy!(cells => cells.len())
    }

    /// A new instance of a stored term.
    #[inline]
    pub fn load(&mut self, stored: &Stored) -> Cell {
        self.grow_for(stored.cells.len());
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
    pub fn try_copy(&mut self, term: Cell) -> Result<Cell, Raise> {
        let start = self.top();
        if !self.copy_in_place(term, None) {
            self.discard_from(start);
            let (size, mut repeats) = self.survey(term);
            self.reserve(size)?;
            self.copy_in_place(term, Some(&mut repeats));
        }
        self.note_work(self.top() - start);
        self.reserve(0)?;
        Ok(self.cells[start])
    }

    fn copy_in_place(&mut self, term: Cell, repeats: Option<&mut Repeats>) -> bool {
        self.copy_cells::<true>(&mut Stored::default(), term, repeats)
    }

    /// `try_copy`, for a step that has no way to fail.
    pub fn copy(&mut self, term: Cell) -> Cell {
        self.try_copy(term).unwrap_or_else(|_| {
            self.exceed_room();
            term
        })
    }
}
