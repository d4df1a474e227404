//! The heap of terms, and the trail that undoes changes to it.
//!
//! Collection moves cells, and happens only between goals. A native may hold cells while it runs,
//! and must not keep them afterwards. That goes for the atoms in them too, which may be freed:
//! `Atom::keep` one that is to be remembered. `Stored` and `Exporter` see to that themselves.

mod atoms;
mod attributes;
mod blobs;
mod closures;
mod compare;
mod convert;
mod inspect;
mod room;
mod seen;
mod stored;
mod twins;
mod unify;
mod work;

use kernel::program::Connective;
use kernel::term::{Atom, Number, Term};
use rustc_hash::FxHashSet;

pub use atoms::Leases;
pub use blobs::{Blobs, bytes as blob_bytes};
pub use convert::{Exporter, FIRST_REPEATED};
pub use inspect::{View, argument_range, deref};
pub use room::{Charge, grow_ahead, growth_ahead};
pub use seen::Seen;
pub use stored::Stored;

use super::buffer::Buffer;
use super::cell::{Cell, tag};
use crate::engine::Raise;

/// A change that is not the binding of a variable. Each has a placeholder on the trail.
pub enum Undo {
    Cell {
        address: usize,
        old: Cell,
    },
    Global {
        index: usize,
        old: Option<Cell>,
    },
    Solver(crate::engine::fd::Snapshot),
    Depth(u64),
    /// How many marks the trace had.
    Ports(usize),
    KnownGround,
    /// The age of a pair of twins.
    Twins(u64),
    DueCleanups,
    KeptSolution,
}

#[derive(Default)]
pub struct Heap {
    pub cells: Buffer<Cell>,
    /// The variables bound since the choice points were made.
    pub trail: Buffer<Cell>,
    pub(super) undo: Vec<Undo>,
    /// Cells below this address outlive the next failure, so changes to them are trailed.
    pub boundary: usize,
    pub blobs: Blobs,
    pub atoms: atoms::Atoms,
    /// The bytes of blobs and atoms at which it is time to collect.
    side_table_threshold: usize,
    /// Attributed variables that were bound, and whose goals have not run yet.
    pub woken: Vec<Cell>,
    pub work: work::Work,
    pub room: room::Room,
    pub occurs_check: bool,
    /// What the occurs check stops is an error, and no failure.
    pub cycle_is_error: bool,
    /// Large terms that the occurs check or a lambda found ground, so that each is linear along a long list.
    pub known_ground: FxHashSet<Cell>,
    pub twins: twins::Twins,
    pairs: Vec<(Cell, Cell)>,
}

/// Small enough that the allocator hands back memory that is still in the cache.
const MINIMUM_SIDE_TABLE_GROWTH: usize = 1 << 18;

/// The most garbage in the side tables that is borne only to make collections rarer.
const MAXIMUM_SIDE_TABLE_LEEWAY: usize = 8 << 20;

impl Heap {
    /// For reading, and not above `top`. Only this folder and translated code write cells.
    #[inline(always)]
    pub fn cells(&self) -> &[Cell] {
        self.cells.whole()
    }

    /// The address of the next cell.
    #[inline(always)]
    pub fn top(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub fn push(&mut self, cell: Cell) {
        self.cells.push(cell);
    }

    #[inline(always)]
    pub fn push_all(&mut self, cells: &[Cell]) {
        self.cells.extend_from_slice(cells);
    }

    /// Drops what was built since `top`. Nothing older may point to it.
    pub fn discard_from(&mut self, top: usize) {
        self.cells.truncate(top);
    }

    /// Gives a value to a variable that is newer than every choice point, and so needs no trail.
    #[inline(always)]
    pub fn fill(&mut self, variable: Cell, value: Cell) {
        self.cells[variable.address()] = value;
    }

    /// The control that a goal is, with its two goals.
    pub fn connective(&self, goal: Cell) -> Option<(Connective, Cell, Cell)> {
        let (name, &[left, right]) = self.callable(goal)? else { return None };
        Some((Connective::named(&name.text())?, left, right))
    }

    #[inline(always)]
    pub fn new_var(&mut self) -> Cell {
        let variable = Cell::reference(self.cells.len());
        self.cells.push(variable);
        variable
    }

    #[inline(always)]
    pub fn cons(&mut self, head: Cell, tail: Cell) -> Cell {
        let list = Cell::pointer(tag::LIST, self.cells.len());
        self.cells.extend_from_slice(&[head, tail]);
        list
    }

    /// `name(arguments...)`, or the atom when there are none.
    pub fn compound(&mut self, name: impl Into<Atom>, arguments: &[Cell]) -> Cell {
        match (name.into(), arguments) {
            (name, []) => Cell::atom(name),
            (Atom::DOT, [head, tail]) => self.cons(*head, *tail),
            (name, _) => {
                let structure = Cell::pointer(tag::STRUCTURE, self.cells.len());
                self.cells.push(Cell::functor(name, arguments.len()));
                self.cells.extend_from_slice(arguments);
                structure
            }
        }
    }

    /// `name(_, ..., _)`.
    pub fn skeleton(&mut self, name: Atom, arity: usize) -> Result<Cell, Raise> {
        self.reserve(arity.saturating_add(1))?;
        let start = self.cells.len();
        let skeleton = match (name, arity) {
            (_, 0) => return Ok(Cell::atom(name)),
            (Atom::DOT, 2) => Cell::pointer(tag::LIST, start),
            _ => {
                self.cells.push(Cell::functor(name, arity));
                Cell::pointer(tag::STRUCTURE, start)
            }
        };
        let first = self.cells.len();
        self.cells.extend((first..first + arity).map(Cell::reference));
        Ok(skeleton)
    }

    pub fn list(&mut self, items: &[Cell]) -> Cell {
        self.list_with_tail(items, Cell::NIL)
    }

    pub fn list_with_tail(&mut self, items: &[Cell], tail: Cell) -> Cell {
        self.note_work(items.len());
        self.grow_for(2 * items.len());
        items.iter().rfold(tail, |rest, item| self.cons(*item, rest))
    }

    pub fn integer(&mut self, value: i64) -> Cell {
        Cell::try_small(value).unwrap_or_else(|| self.blob(Term::Int(value)))
    }

    pub fn float(&mut self, value: f64) -> Cell {
        let float = Cell::pointer(tag::FLOAT, self.cells.len());
        self.cells.extend_from_slice(&float_halves(value));
        float
    }

    pub fn number(&mut self, number: Number) -> Cell {
        match number {
            Number::Int(value) => self.integer(value),
            Number::Float(value) => self.float(value),
            Number::Big(value) => self.blob(Term::Big(value)),
            Number::Ratio(value) => self.blob(Term::Ratio(value)),
        }
    }

    pub fn string(&mut self, text: impl Into<String>) -> Cell {
        self.blob(Term::string(text))
    }

    fn blob(&mut self, blob: Term) -> Cell {
        self.note_work(blobs::bytes(&blob) / size_of::<Cell>());
        let cell = self.blobs.add(blob);
        self.collect_side_tables_if_due();
        cell
    }

    pub fn note_blob_work(&self, blob: Cell) {
        self.note_bytes(blobs::bytes(self.blobs.get(blob)));
    }

    fn side_table_bytes(&self) -> usize {
        self.blobs.bytes() + self.atoms.bytes()
    }

    /// Whether so many blobs and atoms have been made that it is time to collect.
    pub fn side_tables_are_due(&self) -> bool {
        self.side_table_bytes() > self.side_table_threshold + MINIMUM_SIDE_TABLE_GROWTH
    }

    fn collect_side_tables_if_due(&self) {
        if self.side_tables_are_due() {
            self.interrupt_at_once();
        }
    }

    /// Call after a collection. `other_bytes` is the rest of the work of one.
    pub fn postpone_side_tables(&mut self, other_bytes: usize) {
        // A byte of digits is made far sooner than a byte of cells is marked.
        let leeway = other_bytes.saturating_mul(16).min(MAXIMUM_SIDE_TABLE_LEEWAY);
        self.side_table_threshold =
            (self.side_table_bytes() + 2 * other_bytes).saturating_mul(2).saturating_add(leeway);
    }

    /// Binds a dereferenced variable, with no occurs check.
    #[inline(always)]
    pub fn bind(&mut self, variable: Cell, value: Cell) {
        let address = variable.address();
        self.cells[address] = value;
        if variable.is_attributed() {
            self.wake(variable);
        } else if address < self.boundary {
            self.trail.push(variable);
        }
    }

    /// Replaces argument `index`, from 0, of a dereferenced compound until backtracking.
    pub fn set_argument(&mut self, compound: Cell, index: usize, value: Cell) {
        let address = inspect::argument_range(&self.cells, compound).start + index;
        self.twins.note_change(address);
        self.overwrite(address, value);
    }

    fn overwrite(&mut self, address: usize, value: Cell) {
        if self.deref(value) == self.deref(self.cells[address]) {
            return;
        }
        self.known_ground.clear();
        let old = std::mem::replace(&mut self.cells[address], value);
        if address < self.boundary {
            self.record(Undo::Cell { address, old });
        }
    }

    /// The addresses of the cells that backtracking to this height of the trail would restore.
    pub fn changed_since(&self, trail_top: usize) -> impl Iterator<Item = usize> {
        let bound = self.trail[trail_top..].iter().filter(|cell| cell.is_var()).map(|cell| cell.address());
        let undos = self.undos_since(trail_top).iter();
        bound.chain(
            undos
                .filter_map(|undo| if let Undo::Cell { address, .. } = undo { Some(*address) } else { None }),
        )
    }

    /// What else that would undo, oldest first.
    pub fn undos_since(&self, trail_top: usize) -> &[Undo] {
        let count = self.trail[trail_top..].iter().filter(|cell| !cell.is_var()).count();
        &self.undo[self.undo.len() - count..]
    }

    pub fn trail_top(&self) -> usize {
        self.trail.len()
    }

    pub fn record(&mut self, undo: Undo) {
        self.undo.push(undo);
        self.trail.push(Cell::NIL);
    }

    pub fn bytes(&self) -> usize {
        (self.cells.len() + self.trail.len()) * size_of::<Cell>()
            + self.undo.len() * size_of::<Undo>()
            + self.side_table_bytes()
            + self.twins.bytes()
    }
}

fn float_halves(value: f64) -> [Cell; 2] {
    let bits = value.to_bits();
    [Cell::small((bits >> 32).cast_signed()), Cell::small(i64::from(bits as u32))]
}

pub fn float_at(cells: &[Cell], float: Cell) -> f64 {
    let half = |offset: usize| cells[float.address() + offset].value().cast_unsigned();
    f64::from_bits(half(0) << 32 | half(1))
}
