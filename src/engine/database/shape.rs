//! What an index looks at: some places in the arguments, at any depth.

use std::hash::Hasher;

use kernel::term::Term;
use rustc_hash::FxHasher;
use smallvec::SmallVec;

use super::Record;
use crate::engine::memory::cell::{Cell, tag};
use crate::engine::memory::heap::{Heap, argument_range, deref};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    /// The number of the place whose term this is an argument of. `None` is the head.
    pub parent: Option<u32>,
    pub argument: u32,
}

/// Each place comes after its parent, with how many cells of the term there are hashed.
#[derive(Clone, Default)]
pub(super) struct Shape(Vec<(Place, usize)>);

/// The arguments of a goal or of a record, with the cells and blobs that they point into.
#[derive(Clone, Copy)]
pub(super) struct Head<'a> {
    pub arguments: &'a [Cell],
    cells: &'a [Cell],
    blobs: &'a [Term],
}

impl<'a> Head<'a> {
    #[inline(always)]
    pub(super) fn of_goal(heap: &'a Heap, arguments: &'a [Cell]) -> Head<'a> {
        Head { arguments, cells: heap.cells(), blobs: &heap.blobs.table }
    }

    #[inline(always)]
    pub(super) fn of_record(record: &'a Record) -> Head<'a> {
        Head { arguments: record.arguments(), cells: &record.term.cells, blobs: &record.term.blobs }
    }

    /// Equal for two dereferenced terms if they have the same root. `None` for a variable.
    #[inline(always)]
    fn root(&self, cell: Cell) -> Option<u64> {
        match cell.tag() {
            tag::INT | tag::NAME => Some(cell.0),
            tag::LIST => Some(Cell::LIST_FUNCTOR.0),
            tag::STRUCTURE => Some(self.cells[cell.address()].0),
            tag::FLOAT => {
                Some(self.cells[cell.address()].0.rotate_left(29) ^ self.cells[cell.address() + 1].0)
            }
            tag::BLOB => Some(self.blobs[cell.address()].fingerprint()),
            _ => None,
        }
    }

    /// Hashes up to `reach` cells below the root of a term, and says how many. `None` if a variable is met.
    #[inline(never)]
    pub(super) fn hash_parts(&self, term: Cell, reach: usize, hasher: &mut FxHasher) -> Option<usize> {
        let mut pending: SmallVec<[Cell; 16]> = SmallVec::new();
        let (mut next, mut hashed) = (Some(deref(self.cells, term)), 0);
        while let Some(term) = next.take().or_else(|| pending.pop()) {
            for part in &self.cells[argument_range(self.cells, term)] {
                if hashed == reach {
                    return Some(hashed);
                }
                hashed += 1;
                let part = deref(self.cells, *part);
                hasher.write_u64(self.root(part)?);
                if part.is_compound()
                    && let Some(earlier) = next.replace(part)
                {
                    pending.push(earlier);
                }
            }
        }
        Some(hashed)
    }
}

impl Shape {
    /// Adds a place, if it is new, and gives its number. `reach` cells below its root are to be hashed too.
    pub(super) fn include(&mut self, place: Place, reach: usize) -> u32 {
        let number = self.0.iter().rposition(|(own, _)| *own == place).unwrap_or_else(|| {
            self.0.push((place, 0));
            self.0.len() - 1
        });
        self.0[number].1 = self.0[number].1.max(reach);
        number as u32
    }

    /// Equal for two heads that unify. `None` if there is a variable at one of the places.
    #[inline(always)]
    pub(super) fn key(&self, head: &Head) -> Option<u64> {
        match self.0[..] {
            [(Place { argument, .. }, 0)] => {
                head.root(deref(head.cells, *head.arguments.get(argument as usize)?))
            }
            _ => self.combined_key(head),
        }
    }

    #[inline(never)]
    fn combined_key(&self, head: &Head) -> Option<u64> {
        let mut hasher = FxHasher::default();
        let mut terms: SmallVec<[Cell; 16]> = SmallVec::new();
        for (Place { parent, argument }, reach) in &self.0 {
            let term = match parent {
                None => *head.arguments.get(*argument as usize)?,
                // The root of the parent tells a term that lacks the place from all that have it.
                Some(parent) => {
                    let parts = &head.cells[argument_range(head.cells, terms[*parent as usize])];
                    parts.get(*argument as usize).copied().unwrap_or(Cell::NIL)
                }
            };
            let term = deref(head.cells, term);
            hasher.write_u64(head.root(term)?);
            if *reach > 0 {
                head.hash_parts(term, *reach, &mut hasher)?;
            }
            terms.push(term);
        }
        Some(hasher.finish())
    }
}
