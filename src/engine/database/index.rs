//! Hash indexes over the arguments of a relation.

use std::hash::Hasher;
use std::rc::Rc;

use kernel::term::Term;
use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::Record;
use super::chain::Chain;
use crate::engine::memory::cell::{Cell, tag};
use crate::engine::memory::heap::{Charge, Heap, deref};

/// Only this many cells of an argument go into its hash.
const HASHED_CELLS: usize = 96;

/// A record's entry in a table that is half full, or in a chain.
const BYTES_PER_ENTRY: usize = 48;

/// What an index looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Selector {
    /// The whole of each argument whose bit is set.
    Whole(u32),
    /// The name and arity of one argument.
    Root(usize),
}

/// The cells and blobs that some arguments point into: the heap, or a stored term.
#[derive(Clone, Copy)]
pub(super) struct Memory<'a>(&'a [Cell], &'a [Term]);

impl<'a> Memory<'a> {
    pub(super) fn of(heap: &'a Heap) -> Memory<'a> {
        Memory(heap.cells(), &heap.blobs.table)
    }

    /// Equal for two dereferenced terms if they have the same root. `None` for a variable.
    #[inline(always)]
    fn root(self, cell: Cell) -> Option<u64> {
        match cell.tag() {
            tag::INT | tag::NAME => Some(cell.0),
            tag::LIST => Some(Cell::LIST_FUNCTOR.0),
            tag::STRUCTURE => Some(self.0[cell.address()].0),
            tag::FLOAT => Some(self.0[cell.address()].0.rotate_left(29) ^ self.0[cell.address() + 1].0),
            tag::BLOB => Some(self.1[cell.address()].fingerprint()),
            _ => None,
        }
    }

    /// `None` if a variable is met.
    #[inline]
    pub(super) fn whole(self, term: Cell) -> Option<u64> {
        let term = deref(self.0, term);
        if !term.is_compound() {
            return self.root(term);
        }
        let mut hasher = FxHasher::default();
        let mut pending: SmallVec<[Cell; 32]> = SmallVec::new();
        pending.push(term);
        for _ in 0..HASHED_CELLS {
            let Some(cell) = pending.pop().map(|cell| deref(self.0, cell)) else { break };
            hasher.write_u64(self.root(cell)?);
            let (first, arity) = match cell.tag() {
                tag::LIST => (cell.address(), 2),
                tag::STRUCTURE => (cell.address() + 1, self.0[cell.address()].arity().min(HASHED_CELLS)),
                _ => continue,
            };
            pending.extend(self.0[first..first + arity].iter().rev().copied());
        }
        Some(hasher.finish())
    }

    /// The arguments that `whole` has a hash for, as bits.
    #[inline]
    pub(super) fn ground_places(self, arguments: &[Cell]) -> u32 {
        let ground = (0..u32::BITS).zip(arguments).filter(|(_, argument)| self.whole(**argument).is_some());
        ground.fold(0, |places, (place, _)| places | 1 << place)
    }

    #[inline]
    pub(super) fn key(self, selector: Selector, arguments: &[Cell]) -> Option<u64> {
        match selector {
            Selector::Root(place) => self.root(deref(self.0, arguments[place])),
            Selector::Whole(mut places) => {
                let mut hasher = FxHasher::default();
                while places != 0 {
                    hasher.write_u64(self.whole(arguments[places.trailing_zeros() as usize])?);
                    places &= places - 1;
                }
                Some(hasher.finish())
            }
        }
    }
}

/// A quick test that compares only the roots of the arguments.
#[inline]
pub(super) fn may_match(record: &Record, heap: &Heap, arguments: &[Cell]) -> bool {
    let (stored, live) = (Memory(&record.term.cells, &record.term.blobs), Memory::of(heap));
    record.arguments().iter().zip(arguments).all(|(pattern, argument)| match stored.root(*pattern) {
        Some(root) => live.root(heap.deref(*argument)).is_none_or(|other| root == other),
        None => true,
    })
}

pub(super) struct Index {
    pub(super) selector: Selector,
    buckets: FxHashMap<u64, Chain>,
    /// The records with a variable where the index looks. Each is in every bucket too.
    open: Chain,
    /// The arguments in which those have their variables, as bits.
    pub(super) open_places: u32,
    records: usize,
    charge: Charge,
}

impl Index {
    pub(super) fn new(heap: &Heap, selector: Selector) -> Index {
        Index {
            selector,
            buckets: FxHashMap::default(),
            open: Chain::Empty,
            open_places: 0,
            records: 0,
            charge: heap.charge(0),
        }
    }

    pub(super) fn charge_to(&mut self, heap: &Heap) {
        self.charge = heap.charge(self.records * BYTES_PER_ENTRY);
    }

    /// Whether so many records are in every bucket that an index on fewer arguments may do better.
    pub(super) fn is_blunt(&self) -> bool {
        self.open.len() > super::relation::SHORT
    }

    /// An index is given up when the copies of its open records would outgrow the relation.
    pub(super) fn is_usable(&self) -> bool {
        self.open.len().saturating_mul(self.buckets.len()) <= 8 * self.records + 1024
    }

    pub(super) fn add(&mut self, record: &Rc<Record>, last: bool) {
        if !self.is_usable() {
            return;
        }
        self.records += 1;
        self.charge.add(BYTES_PER_ENTRY);
        let memory = Memory(&record.term.cells, &record.term.blobs);
        match memory.key(self.selector, record.arguments()) {
            Some(key) => self.buckets.entry(key).or_insert_with(|| self.open.compacted()).add(record, last),
            None => {
                self.open_places |= !memory.ground_places(record.arguments());
                self.buckets.values_mut().chain([&mut self.open]).for_each(|chain| chain.add(record, last))
            }
        }
    }

    #[inline]
    pub(super) fn bucket(&mut self, key: u64) -> &mut Chain {
        self.buckets.get_mut(&key).unwrap_or(&mut self.open)
    }
}
