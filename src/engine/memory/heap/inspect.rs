//! Reading terms on the heap. Everything here ends on cyclic terms and is linear on shared ones.

use std::ops::{ControlFlow, Range};

use kernel::term::{Atom, IBig, Number, RBig, Term};
use smallvec::SmallVec;

use super::seen::Seen;
use super::{Heap, float_at};
use crate::engine::memory::cell::{Cell, tag};

/// A traversal remembers the compounds it has seen only after this many.
pub(super) const UNREMEMBERED_STEPS: usize = 2048;

/// So many variables are told apart with no set.
const SCANNED_VARIABLES: usize = 6;

/// A term, one level deep. Arguments are not dereferenced.
#[derive(Clone, Copy, Debug)]
pub enum View<'a> {
    Var,
    Atom(Atom),
    Int(i64),
    Big(&'a IBig),
    Ratio(&'a RBig),
    Float(f64),
    Str(&'a str),
    /// A list cell is `'.'/2`.
    Compound(Atom, &'a [Cell]),
}

#[inline(always)]
pub fn deref(cells: &[Cell], mut cell: Cell) -> Cell {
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
pub fn argument_range(cells: &[Cell], cell: Cell) -> Range<usize> {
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
        deref(self.cells(), cell)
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
                Term::Ratio(value) => View::Ratio(value),
                Term::Str(text) => View::Str(text),
                other => View::Int(other.as_int().unwrap_or_default()),
            },
            _ => View::Var,
        }
    }

    /// The arguments of a dereferenced compound; none for anything else.
    #[inline(always)]
    pub fn arguments(&self, cell: Cell) -> &[Cell] {
        &self.cells()[argument_range(self.cells(), cell)]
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
        self.note_work(steps);
        rest
    }

    /// Visits dereferenced subterms in preorder. `Continue(true)` enters a compound.
    pub fn walk(&self, term: Cell, mut visit: impl FnMut(Cell) -> ControlFlow<(), bool>) -> ControlFlow<()> {
        let mut pending: SmallVec<[Cell; 32]> = SmallVec::new();
        let mut seen = Seen::default();
        let (mut steps, mut flow) = (0, ControlFlow::Continue(()));
        let mut next = Some(term);
        while let Some(cell) = next.take().or_else(|| pending.pop()) {
            let cell = self.deref(cell);
            let ControlFlow::Continue(enter) = visit(cell) else {
                flow = ControlFlow::Break(());
                break;
            };
            if enter
                && let [first, rest @ ..] = self.arguments(cell)
                && (steps < UNREMEMBERED_STEPS || seen.insert(cell))
            {
                steps += 1 + rest.len();
                for argument in rest.iter().rev() {
                    pending.push(*argument);
                }
                next = Some(*first);
            }
        }
        self.note_work(steps);
        flow
    }

    /// The distinct variables, in order of first appearance.
    pub fn variables(&self, term: Cell) -> Vec<Cell> {
        let (mut found, mut later) = (Vec::new(), Seen::default());
        let _ = self.walk(term, |cell| {
            if cell.is_var()
                && !found.iter().take(SCANNED_VARIABLES).any(|known| *known == cell)
                && (found.len() < SCANNED_VARIABLES || later.insert(cell))
            {
                found.push(cell);
            }
            ControlFlow::Continue(true)
        });
        found
    }

    /// Whether `walk` visits more subterms than this. It looks no further.
    pub fn has_more_parts_than(&self, term: Cell, most: usize) -> bool {
        let mut count = 0;
        let count_to_limit = |_| {
            count += 1;
            if count > most { ControlFlow::Break(()) } else { ControlFlow::Continue(true) }
        };
        self.walk(term, count_to_limit).is_break()
    }

    pub fn first_variable(&self, term: Cell) -> Option<Cell> {
        let mut last = term;
        let search = self.walk(term, |cell| {
            last = cell;
            if cell.is_var() { ControlFlow::Break(()) } else { ControlFlow::Continue(true) }
        });
        search.is_break().then_some(last)
    }

    pub fn is_ground(&self, term: Cell) -> bool {
        self.first_variable(term).is_none()
    }

    /// A depth-first search, which looks for an edge back to a compound that it has not left.
    pub fn is_acyclic(&self, term: Cell) -> bool {
        let (mut entered, mut left) = (Seen::default(), Seen::default());
        // A compound comes before its arguments, with an integer after it to say that it has been entered.
        let mut pending = vec![self.deref(term)];
        let mut steps = 0;
        while let Some(cell) = pending.pop() {
            if cell.as_small().is_some() {
                if let Some(finished) = pending.pop() {
                    left.insert(finished);
                }
            } else if cell.is_compound() && entered.insert(cell) {
                let arguments = self.arguments(cell);
                steps += arguments.len();
                pending.extend([cell, Cell::small(0)]);
                pending.extend(arguments.iter().map(|it| self.deref(*it)).filter(|it| it.is_compound()));
            } else if cell.is_compound() && !left.contains(cell) {
                self.note_work(steps);
                return false;
            }
        }
        self.note_work(steps);
        true
    }
}
