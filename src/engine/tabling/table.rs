//! One call and its answers.

use std::cell::{Cell as Mutable, OnceCell, RefCell};
use std::rc::Rc;

use kernel::program::PredicateKey;
use kernel::term::Term;
use rustc_hash::FxHashMap;

use crate::engine::database::RelationId;
use crate::engine::proving::lemma::LemmaId;
use crate::engine::{Cell, Charge, Exporter, Heap, Leases, Stored};

/// Up to this many cells, a stored term has one form however its parts were shared.
const CANONICAL_CELLS: usize = 1024;
const BYTES_PER_ENTRY: usize = 96;

/// A term up to the names of its variables.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Variant {
    Small(Rc<Stored>),
    Large(Term, Leases),
}

impl Variant {
    pub fn of(heap: &mut Heap, term: Cell) -> Variant {
        let stored = heap.store(term);
        if stored.cells.len() <= CANONICAL_CELLS {
            Variant::Small(stored.into())
        } else {
            let mut exporter = Exporter::leasing();
            let term = exporter.export(heap, term);
            Variant::Large(term, exporter.leases.unwrap_or_default())
        }
    }

    pub fn load(&self, heap: &mut Heap) -> Cell {
        match self {
            Variant::Small(stored) => heap.load(stored),
            Variant::Large(term, _) => heap.instantiate(term),
        }
    }

    pub fn bytes(&self) -> usize {
        BYTES_PER_ENTRY
            + match self {
                Variant::Small(stored) => stored.bytes(),
                Variant::Large(term, _) => {
                    let mut nodes = 0;
                    term.walk(|_| {
                        nodes += 1;
                        true
                    });
                    term.estimated_bytes(nodes)
                }
            }
    }
}

pub(super) struct Answer {
    /// Packed with their constraints.
    pub values: Rc<Stored>,
    pub lemma: Option<LemmaId>,
    /// It rests on a delayed negation. In a complete table, it is neither true nor false.
    pub is_conditional: bool,
}

#[derive(Default)]
pub(super) struct Answers {
    /// In the order found. One that proved false, or that a better one has replaced, leaves a gap.
    pub found: Vec<Option<Answer>>,
    /// Where each answer, or with modes each key, stands. It is dropped when the table is complete.
    pub positions: FxHashMap<Variant, usize>,
    pub has_true: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    /// Its clauses have not run, or an exception has ended their run.
    Unfilled,
    /// It may gain answers. The number is its place among the open tables.
    Open(usize),
    Complete,
}

/// The incremental relations that a complete table was worked out from.
pub(super) struct Sources {
    pub relations: Vec<RelationId>,
    /// The generation of the database at that time.
    pub generation: u64,
}

pub(super) struct Table {
    pub id: i64,
    pub call: (PredicateKey, Variant),
    /// It has room for one answer only.
    pub is_ground: bool,
    /// It has the mode `sum`.
    pub adds_up: bool,
    pub is_incremental: bool,
    pub status: Mutable<Status>,
    pub answers: RefCell<Answers>,
    pub sources: OnceCell<Rc<Sources>>,
    pub charge: Charge,
}

impl Table {
    pub fn position(&self) -> Option<usize> {
        if let Status::Open(position) = self.status.get() { Some(position) } else { None }
    }

    pub fn has_true_answer(&self) -> bool {
        self.answers.borrow().has_true
    }

    /// It can gain no more answers, even if it is still open.
    pub fn is_answered(&self) -> bool {
        self.is_ground && self.has_true_answer()
    }

    /// Adds an answer, in place of any that has the same key, and returns its index.
    pub fn put(&self, key: Variant, answer: Answer) -> usize {
        let Answers { found, positions, has_true } = &mut *self.answers.borrow_mut();
        let is_shared = Rc::strong_count(&answer.values) > 1;
        let bytes = key.bytes() + if is_shared { 0 } else { answer.values.bytes() };
        match positions.insert(key, found.len()) {
            Some(replaced) => {
                found[replaced] = None;
                self.charge.add(size_of::<Option<Answer>>());
            }
            None => self.charge.add(bytes),
        }
        *has_true |= !answer.is_conditional;
        found.push(Some(answer));
        found.len() - 1
    }

    pub fn complete(&self) {
        self.status.set(Status::Complete);
        let mut answers = self.answers.borrow_mut();
        answers.positions = FxHashMap::default();
        answers.found.retain(Option::is_some);
        answers.found.shrink_to_fit();
    }
}
