//! One call and its answers.

use std::cell::{Cell as Mutable, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::engine::lemma::LemmaId;
use crate::engine::{Cell, Heap, Stored};
use crate::term::Term;

/// Up to this many cells, a stored term has one form however its parts were shared.
const CANONICAL_CELLS: usize = 1024;
const BYTES_PER_ENTRY: usize = 96;
const BYTES_PER_NODE: usize = 40;

/// A term up to the names of its variables.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Variant {
    Small(Rc<Stored>),
    Large(Term),
}

impl Variant {
    pub fn of(heap: &mut Heap, term: Cell) -> Variant {
        let stored = heap.store(term);
        if stored.cells.len() <= CANONICAL_CELLS {
            Variant::Small(stored.into())
        } else {
            Variant::Large(heap.export(term))
        }
    }

    pub fn bytes(&self) -> usize {
        BYTES_PER_ENTRY
            + match self {
                Variant::Small(stored) => stored.bytes(),
                Variant::Large(term) => {
                    let mut nodes = 0;
                    term.walk(|_| {
                        nodes += 1;
                        true
                    });
                    nodes * BYTES_PER_NODE
                }
            }
    }
}

/// Memory that counts towards a total for as long as its owner lives.
pub(super) struct Charge {
    total: Rc<Mutable<usize>>,
    own: Mutable<usize>,
}

impl Charge {
    pub fn new(total: &Rc<Mutable<usize>>) -> Charge {
        Charge { total: total.clone(), own: Mutable::new(0) }
    }

    pub fn add(&self, bytes: usize) {
        self.own.set(self.own.get() + bytes);
        self.total.set(self.total.get() + bytes);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.total.set(self.total.get() - self.own.get());
    }
}

pub(super) struct Answer {
    pub values: Rc<Stored>,
    pub lemma: Option<LemmaId>,
}

#[derive(Default)]
pub(super) struct Answers {
    /// In the order found. An answer that a better one has replaced leaves a gap.
    pub found: Vec<Option<Answer>>,
    /// Where each answer, or with modes each key, stands. It is dropped when the table is finished.
    pub positions: FxHashMap<Variant, usize>,
}

pub(super) struct Table {
    pub id: i64,
    pub variant: Variant,
    /// The list of the goal, its answer and its modes.
    pub call: Stored,
    pub answers: RefCell<Answers>,
    /// Its place among the unfinished tables.
    pub position: Mutable<Option<usize>>,
    /// The places of the tables that have read all its answers so far.
    pub readers: RefCell<Vec<usize>>,
    pub charge: Charge,
}

impl Table {
    /// Adds an answer, in place of any that has the same key.
    pub fn put(&self, key: Variant, answer: Answer) {
        let Answers { found, positions } = &mut *self.answers.borrow_mut();
        let is_shared = Rc::strong_count(&answer.values) > 1;
        let bytes = key.bytes() + if is_shared { 0 } else { answer.values.bytes() };
        match positions.insert(key, found.len()) {
            Some(replaced) => {
                found[replaced] = None;
                self.charge.add(size_of::<Option<Answer>>());
            }
            None => self.charge.add(bytes),
        }
        found.push(Some(answer));
    }

    pub fn finish(&self) {
        self.position.set(None);
        self.readers.take();
        let mut answers = self.answers.borrow_mut();
        answers.positions = FxHashMap::default();
        answers.found.shrink_to_fit();
    }
}
