//! Reading terms on the heap. Everything here ends on cyclic terms and is linear on shared ones.

use std::ops::{ControlFlow, Range};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Heap, float_at};
use crate::engine::cell::{Cell, tag};
use crate::term::{Atom, IBig, Number, Term};

/// A traversal remembers the compounds it has seen only after this many.
pub(super) const UNREMEMBERED_STEPS: usize = 2048;

/// A term, one level deep. Arguments are not dereferenced.
#[derive(Clone, Copy, Debug)]
pub enum View<'a> {
    Var(Cell),
    Atom(Atom),
    Int(i64),
    Big(&'a IBig),
    Float(f64),
    Str(&'a str),
    /// A list cell is `'.'/2`.
    Compound(Atom, &'a [Cell]),
}

#[inline(always)]
pub(in crate::engine) fn deref(cells: &[Cell], mut cell: Cell) -> Cell {
    while cell.is_var() {
        let next = cells[cell.address()];
        if next == cell {
            break;
        }
        cell = next;
    }
    cell
}

#[inline(always)]
pub(super) fn argument_range(cells: &[Cell], cell: Cell) -> Range<usize> {
    let address = cell.address();
    match cell.tag() {
        tag::LIST => address..address + 2,
        tag::STRUCTURE => address + 1..address + 1 + cells[address].arity(),
        _ => 0..0,
    }
}

impl Heap {
    #[inline(always)]
    pub fn deref(&self, cell: Cell) -> Cell {
        deref(&self.cells, cell)
    }

    #[inline]
    pub fn view(&self, cell: Cell) -> View<'_> {
        let cell = self.deref(cell);
        match cell.tag() {
            tag::INT => View::Int(cell.value()),
            tag::NAME => View::Atom(cell.name()),
            tag::LIST => View::Compound(Atom::DOT, self.arguments(cell)),
            tag::STRUCTURE => View::Compound(self.cells[cell.address()].name(), self.arguments(cell)),
            tag::FLOAT => View::Float(float_at(&self.cells, cell)),
            tag::BLOB => match self.blobs.get(cell) {
                Term::Big(value) => View::Big(value),
                Term::Str(text) => View::Str(text),
                other => View::Int(other.as_int().unwrap_or_default()),
            },
            _ => View::Var(cell),
        }
    }

    /// The arguments of a dereferenced compound; none for anything else.
    #[inline(always)]
    pub fn arguments(&self, cell: Cell) -> &[Cell] {
        &self.cells[argument_range(&self.cells, cell)]
    }

    /// The name and arguments of an atom or compound.
    #[inline]
    pub fn callable(&self, cell: Cell) -> Option<(Atom, &[Cell])> {
        match self.view(cell) {
            View::Atom(name) => Some((name, &[])),
            View::Compound(name, arguments) => Some((name, arguments)),
            _ => None,
        }
    }

    /// `callable` with the name as text, for matching against patterns such as `("-", [key, value])`.
    pub fn parts(&self, cell: Cell) -> Option<(&'static str, &[Cell])> {
        self.callable(cell).map(|(name, arguments)| (name.name(), arguments))
    }

    #[inline]
    pub fn as_number(&self, cell: Cell) -> Option<Number> {
        let cell = self.deref(cell);
        match cell.tag() {
            tag::INT => Some(Number::Int(cell.value())),
            tag::FLOAT => Some(Number::Float(float_at(&self.cells, cell))),
            tag::BLOB => self.blobs.get(cell).as_number(),
            _ => None,
        }
    }

    /// Visits each item, dereferenced, and returns what ends the list: `[]`, a variable, or another
    /// term. A cyclic list ends in a list cell.
    #[inline]
    pub fn walk_list(&self, list: Cell, mut visit: impl FnMut(Cell)) -> Cell {
        let mut rest = self.deref(list);
        let (mut landmark, mut steps) = (rest, 0_usize);
        while rest.is_cons() {
            visit(self.deref(self.cells[rest.address()]));
            rest = self.deref(self.cells[rest.address() + 1]);
            steps += 1;
            if rest == landmark {
                break;
            }
            if steps.is_power_of_two() {
                landmark = rest;
            }
        }
        rest
    }

    /// Visits dereferenced subterms in preorder. `Continue(true)` enters a compound.
    pub fn walk(&self, term: Cell, mut visit: impl FnMut(Cell) -> ControlFlow<(), bool>) -> ControlFlow<()> {
        let mut pending: SmallVec<[Cell; 32]> = SmallVec::new();
        let mut seen = FxHashSet::default();
        let mut steps = 0;
        pending.push(term);
        while let Some(cell) = pending.pop() {
            let cell = self.deref(cell);
            if visit(cell)? && cell.is_compound() {
                steps += 1;
                if steps < UNREMEMBERED_STEPS || seen.insert(cell) {
                    pending.extend(self.arguments(cell).iter().rev().copied());
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The distinct variables, in order of first appearance.
    pub fn variables(&self, term: Cell) -> Vec<Cell> {
        let mut found = IndexSet::with_hasher(FxBuildHasher);
        let _ = self.walk(term, |cell| {
            if cell.is_var() {
                found.insert(cell);
            }
            ControlFlow::Continue(true)
        });
        found.into_iter().collect()
    }

    pub fn is_ground(&self, term: Cell) -> bool {
        self.walk(
            term,
            |cell| if cell.is_var() { ControlFlow::Break(()) } else { ControlFlow::Continue(true) },
        )
        .is_continue()
    }

    pub fn is_acyclic(&self, term: Cell) -> bool {
        let mut finished: FxHashMap<Cell, bool> = FxHashMap::default();
        let mut pending = vec![(term, false)];
        while let Some((cell, leaving)) = pending.pop() {
            let cell = self.deref(cell);
            if !cell.is_compound() {
                continue;
            }
            match finished.get(&cell) {
                _ if leaving => drop(finished.insert(cell, true)),
                Some(true) => {}
                Some(false) => return false,
                None => {
                    finished.insert(cell, false);
                    pending.push((cell, true));
                    pending.extend(self.arguments(cell).iter().map(|argument| (*argument, false)));
                }
            }
        }
        true
    }
}
