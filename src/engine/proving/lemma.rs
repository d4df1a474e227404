//! Derivations kept off the heap: those of answers, tabled answers and derived facts.

use std::rc::Rc;

use kernel::program::Clause;
use kernel::term::Term;

/// One entry of the log that a proving run keeps. In order, they are the derivation in preorder.
#[derive(Clone, Debug)]
pub enum Entry {
    /// A clause, with the values of the variables that only its body has, by increasing number.
    Clause(Rc<Clause>, Vec<Term>),
    /// A forward rule, with the values of all its variables. The entries of its body follow.
    Firing(Rc<Clause>, Vec<Term>),
    /// The second branch of a disjunction, an if-then-else or a catch was taken, or the first.
    Branch {
        second: bool,
    },
    Lemma(LemmaId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LemmaId(pub u32);

/// A goal and how it was derived. Variables are numbered from 0 across both.
#[derive(Debug)]
pub struct Lemma {
    pub goal: Term,
    pub entries: Vec<Entry>,
    pub variable_count: u32,
}

#[derive(Default)]
pub struct Lemmas {
    all: Vec<Lemma>,
    bytes: usize,
}

/// A rough share of an entry's values, most of which are shared with others.
const BYTES_PER_ENTRY: usize = size_of::<Entry>() + 128;

/// How many there were at some time.
#[derive(Clone, Copy)]
pub struct LemmasMark {
    count: usize,
    bytes: usize,
}

impl Lemmas {
    pub fn mark(&self) -> LemmasMark {
        LemmasMark { count: self.all.len(), bytes: self.bytes }
    }

    /// Without those that came after the mark.
    pub fn back_to(mut self, mark: LemmasMark) -> Lemmas {
        self.all.truncate(mark.count);
        Lemmas { bytes: mark.bytes, ..self }
    }

    pub fn add(&mut self, lemma: Lemma) -> LemmaId {
        self.bytes += size_of::<Lemma>() + lemma.entries.len() * BYTES_PER_ENTRY;
        self.all.push(lemma);
        LemmaId(self.all.len() as u32 - 1)
    }

    /// Makes each number stand for the other's derivation.
    pub fn swap(&mut self, first: LemmaId, second: LemmaId) {
        self.all.swap(first.0 as usize, second.0 as usize);
    }

    pub fn get(&self, id: LemmaId) -> Option<&Lemma> {
        self.all.get(id.0 as usize)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
