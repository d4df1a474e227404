//! One call and its answers.

use std::cell::{Cell as Mutable, OnceCell, RefCell};
use std::rc::Rc;

use kernel::program::Predicate;
use smallvec::SmallVec;

use super::rows::{RowMap, Rows};
use crate::engine::database::RelationId;
use crate::engine::proving::lemma::LemmaId;
use crate::engine::{Cell, Charge, Stored};

/// What is known of an answer besides its row. Most answers have the default, which takes no room.
#[derive(Default)]
pub(super) struct Note {
    /// To be given out in place of the row, packed with its constraints.
    pub copy: Option<Box<Stored>>,
    pub lemma: Option<LemmaId>,
    /// It rests on a delayed negation. In a complete table, it is neither true nor false.
    pub is_conditional: bool,
    /// It proved false, or a better one has replaced it.
    pub is_gone: bool,
}

impl Note {
    fn is_default(&self) -> bool {
        self.copy.is_none() && self.lemma.is_none() && !self.is_conditional && !self.is_gone
    }
}

#[derive(Default)]
pub(super) struct Answers {
    /// In the order found.
    pub rows: Rows,
    /// Those past its end have the default.
    pub notes: Vec<Note>,
    /// While the table is open: where each conditional answer stands, or with modes that of each key.
    positions: Option<Box<RowMap>>,
    /// The bytes of the copies in the notes.
    copied: usize,
    pub has_true: bool,
}

impl Answers {
    pub fn is_gone(&self, index: usize) -> bool {
        self.notes.get(index).is_some_and(|note| note.is_gone)
    }

    pub fn is_true(&self, index: usize) -> bool {
        self.notes.get(index).is_none_or(|note| !note.is_gone && !note.is_conditional)
    }

    pub fn note(&mut self, index: usize) -> &mut Note {
        if self.notes.len() <= index {
            self.notes.resize_with(index + 1, Note::default);
        }
        &mut self.notes[index]
    }

    /// Of an answer that began as conditional, or with modes of the answer for a key.
    #[inline]
    pub fn position(&self, row: &[Cell]) -> Option<usize> {
        self.positions.as_ref()?.get(row)
    }

    #[inline]
    pub fn has_as_true(&self, row: &[Cell]) -> bool {
        self.rows.contains(row) && self.position(row).is_none_or(|index| self.is_true(index))
    }

    /// Shows the rows that may still be read or looked for.
    pub fn visit_rows(&self, visit: &mut dyn FnMut(&[Cell])) {
        for index in 0..self.rows.len() {
            visit(if self.is_gone(index) { &[] } else { self.rows.get(index) });
        }
        if let Some(RowMap { keys, .. }) = self.positions.as_deref() {
            (0..keys.len()).for_each(|number| visit(keys.get(number)));
        }
    }

    fn annotate(&mut self, index: usize, note: Note) {
        self.has_true |= !note.is_conditional;
        if !note.is_default() {
            self.copied += note.copy.as_ref().map_or(0, |copy| copy.bytes());
            *self.note(index) = note;
        }
    }

    fn bytes(&self) -> usize {
        let positions = self.positions.as_ref().map_or(0, |positions| positions.bytes());
        self.rows.bytes() + self.notes.capacity() * size_of::<Note>() + self.copied + positions
    }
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
    pub id: usize,
    pub predicate: Rc<Predicate>,
    /// The row of its arguments.
    pub call: SmallVec<[Cell; 3]>,
    /// It has room for one answer only.
    pub is_ground: bool,
    pub status: Mutable<Status>,
    pub answers: RefCell<Answers>,
    pub sources: OnceCell<Rc<Sources>>,
    pub charge: Charge,
}

impl Table {
    pub fn position(&self) -> Option<usize> {
        if let Status::Open(position) = self.status.get() { Some(position) } else { None }
    }

    pub fn is_incremental(&self) -> bool {
        self.predicate.promises.incremental
    }

    /// With those that are gone, while it is open.
    pub fn answer_count(&self) -> usize {
        self.answers.borrow().rows.len()
    }

    pub fn has_true_answer(&self) -> bool {
        self.answers.borrow().has_true
    }

    /// It can gain no more answers, even if it is still open.
    pub fn is_answered(&self) -> bool {
        self.is_ground && self.has_true_answer()
    }

    /// Makes a change to its answers, and charges for it.
    fn change(&self, change: impl FnOnce(&mut Answers)) {
        let answers = &mut *self.answers.borrow_mut();
        let before = answers.bytes();
        change(answers);
        self.charge.add(answers.bytes());
        self.charge.release(before);
    }

    /// Adds an answer that it does not have.
    pub fn add(&self, row: &[Cell], note: Note) {
        self.change(|answers| {
            let index = answers.rows.insert(row);
            if note.is_conditional {
                answers.positions.get_or_insert_default().insert(row, index);
            }
            answers.annotate(index, note);
        });
    }

    /// Adds an answer to a table with modes, in place of any that has the same key.
    pub fn put(&self, key: &[Cell], row: &[Cell], note: Note) {
        self.change(|answers| {
            let index = answers.rows.push(row);
            answers.annotate(index, note);
            let Some(replaced) = answers.positions.get_or_insert_default().insert(key, index) else { return };
            let gone = Note { is_gone: true, ..Note::default() };
            let copy = std::mem::replace(answers.note(replaced), gone).copy;
            answers.copied -= copy.map_or(0, |copy| copy.bytes());
        });
    }

    pub fn complete(&self) {
        self.status.set(Status::Complete);
        self.change(|answers| {
            if answers.notes.iter().any(|note| note.is_gone) {
                let Answers { rows, notes, .. } = std::mem::take(answers);
                let mut notes = notes.into_iter();
                for index in 0..rows.len() {
                    let note = notes.next().unwrap_or_default();
                    if !note.is_gone {
                        let index = answers.rows.push(rows.get(index));
                        answers.annotate(index, note);
                    }
                }
            }
            answers.positions = None;
            answers.rows.seal();
            answers.notes.shrink_to_fit();
        });
    }
}
