//! Exceptions, and the checks of arguments that raise the standard ones.

use kernel::atom;
use kernel::term::{Atom, Term};

use crate::engine::Limit;
use crate::engine::memory::cell::Cell;
use crate::engine::memory::heap::{Heap, View};

/// Why a goal ended with neither success nor failure.
#[derive(Clone, Copy, Debug)]
pub enum Raise {
    Instantiation,
    /// The first argument of `error/2`. The machine adds the context.
    Error(Cell),
    /// Thrown as it is.
    Ball(Cell),
    Limit(Limit),
    Halt(i32),
    /// A native needs input or time first. The slice ends, and the next one calls it again.
    Wait,
}

impl Heap {
    /// `error(kind(details..., culprits...), _)`.
    pub fn error(&mut self, kind: &str, details: &[&str], culprits: &[Cell]) -> Raise {
        let details = details.iter().map(|detail| Cell::atom(Atom::new(detail)));
        let arguments: Vec<Cell> = details.chain(culprits.iter().copied()).collect();
        Raise::Error(self.compound(kind, &arguments))
    }

    pub fn error_from(&mut self, formal: &Term) -> Raise {
        Raise::Error(self.instantiate(formal))
    }

    /// An instantiation error if the culprit is unbound.
    pub fn type_error(&mut self, expected: &str, culprit: Cell) -> Raise {
        match self.deref(culprit).is_var() {
            true => Raise::Instantiation,
            false => self.error("type_error", &[expected], &[culprit]),
        }
    }

    pub fn domain_error(&mut self, domain: &str, culprit: Cell) -> Raise {
        self.error("domain_error", &[domain], &[culprit])
    }

    pub fn existence_error(&mut self, kind: &str, culprit: Cell) -> Raise {
        self.error("existence_error", &[kind], &[culprit])
    }

    pub fn permission_error(&mut self, action: &str, kind: &str, culprit: Cell) -> Raise {
        self.error("permission_error", &[action, kind], &[culprit])
    }

    pub fn representation_error(&mut self, limit: &str) -> Raise {
        self.error("representation_error", &[limit], &[])
    }

    /// `Name/Arity`.
    pub fn indicator(&mut self, name: Atom, arity: usize) -> Cell {
        self.compound(atom!("/"), &[Cell::atom(name), Cell::small(arity as i64)])
    }

    /// The atom is kept for good, so the caller may remember it.
    pub fn expect_atom(&mut self, cell: Cell) -> Result<Atom, Raise> {
        self.borrow_atom(cell).map(Atom::keep)
    }

    /// The atom may be freed once the native has returned, unless it is on the heap.
    pub fn borrow_atom(&mut self, cell: Cell) -> Result<Atom, Raise> {
        self.deref(cell).as_atom().ok_or_else(|| self.type_error("atom", cell))
    }

    /// An integer, with those beyond 64 bits clamped.
    pub fn expect_integer(&mut self, cell: Cell) -> Result<i64, Raise> {
        match self.view(cell) {
            View::Int(value) => Ok(value),
            View::Big(value) => Ok(if *value < 0.into() { i64::MIN } else { i64::MAX }),
            _ => Err(self.type_error("integer", cell)),
        }
    }

    /// The dereferenced items of a list that ends in `[]`.
    pub fn expect_list(&mut self, list: Cell) -> Result<Vec<Cell>, Raise> {
        let mut items = Vec::new();
        let end = self.walk_list(list, |item| items.push(item));
        match end {
            Cell::NIL => Ok(items),
            _ if end.is_var() => Err(Raise::Instantiation),
            _ => Err(self.type_error("list", list)),
        }
    }

    /// For an output argument: a list, or one that ends in a variable.
    pub fn expect_partial_list(&mut self, list: Cell) -> Result<(), Raise> {
        let end = self.walk_list(list, |_| {});
        if end == Cell::NIL || end.is_var() { Ok(()) } else { Err(self.type_error("list", list)) }
    }
}
