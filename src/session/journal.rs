//! All that a session took from outside, so that it can be run again with the same result.
//!
//! Random numbers need no entry: their seed is fixed, or comes from the clock.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::syntax::Parsed;

use super::input_files::{Content, FilesRead};
use super::{Host, Limits, Question, Silent};
use crate::engine::FileForm;

/// Its clones share their entries, so a session that repeats another sees what that goes on to add.
#[derive(Clone)]
pub struct Journal {
    pub limits: Limits,
    /// The latest question.
    pub question: Question,
    /// Whether the session was traced from its start.
    pub(super) is_traced: bool,
    /// How many of the entries of these kinds lead up to it, or belong to it.
    earlier_questions: usize,
    timeouts: usize,
    entries: Rc<RefCell<Entries>>,
}

#[derive(Default)]
struct Entries {
    /// Each question that was left, where that was, and how many timeouts there had been by then.
    left: Vec<(Question, Mark, usize)>,
    /// The pieces of standard input, with `None` for its end.
    input: Vec<Option<Rc<str>>>,
    /// Each reading of the clock, and how many times in a row it was given.
    clock: Vec<(f64, u64)>,
    /// The stops at which a time limit of the program ran out.
    timeouts: Vec<u64>,
    files: FilesRead,
}

/// How far a session had come with a question.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Start,
    /// It had just given so many answers to it.
    Answer(u64),
    /// In the middle of a search, at the stop for this count of inferences.
    Inference(u64),
    /// It was waiting, after so many pieces of input in all.
    Input(usize),
    End,
}

impl Journal {
    pub(super) fn new(question: Question, limits: Limits) -> Journal {
        Journal {
            limits,
            question,
            is_traced: false,
            earlier_questions: 0,
            timeouts: usize::MAX,
            entries: Rc::default(),
        }
    }

    /// Of a session that has no input, and whose clock stands still at the present.
    pub fn still(question: Question, limits: Limits) -> Journal {
        let journal = Journal::new(question, limits);
        journal.note_time(Silent.now_ms());
        journal
    }

    /// The same session with another question as its latest, which no time limit of the program cuts short.
    pub fn asking(&self, question: Question) -> Journal {
        let timeouts = self.entries.borrow().left[..self.earlier_questions].last().map_or(0, |left| left.2);
        Journal { question, timeouts, ..self.clone() }
    }

    pub fn asking_goal(&self, goal: Parsed) -> Journal {
        self.asking(self.question.with_goal(goal))
    }

    pub(super) fn note_question(&mut self, question: Question, left_at: Mark) {
        let mut entries = self.entries.borrow_mut();
        let left = (std::mem::replace(&mut self.question, question), left_at, entries.timeouts.len());
        entries.left.push(left);
        self.earlier_questions += 1;
    }

    pub(super) fn note_input(&self, piece: Option<&str>) {
        self.entries.borrow_mut().input.push(piece.map(Rc::from));
    }

    /// The file as the latest question first found it.
    pub(super) fn file(&self, name: &str, form: FileForm, read: impl FnOnce() -> Content) -> Content {
        self.entries.borrow_mut().files.recall(self.earlier_questions, name, form, read)
    }

    pub(super) fn note_time(&self, now_ms: f64) {
        let clock = &mut self.entries.borrow_mut().clock;
        match clock.last_mut() {
            Some((last, count)) if *last == now_ms => *count += 1,
            _ => clock.push((now_ms, 1)),
        }
    }

    pub(super) fn note_timeout(&self, inferences: u64) {
        self.entries.borrow_mut().timeouts.push(inferences);
    }
}

/// A place in a journal.
pub(super) struct Bookmark {
    journal: Journal,
    question: usize,
    piece: usize,
    reading: usize,
    /// How many times that reading has been given.
    repeats: u64,
    timeout: usize,
}

impl Bookmark {
    pub fn new(journal: Journal) -> Bookmark {
        Bookmark { journal, question: 0, piece: 0, reading: 0, repeats: 0, timeout: 0 }
    }

    pub fn question(&self) -> Question {
        self.earlier().map_or_else(|| self.journal.question.clone(), |(question, _)| question)
    }

    /// Where this question was left, unless it is the latest.
    pub fn left_at(&self) -> Option<Mark> {
        self.earlier().map(|(_, left_at)| left_at)
    }

    fn earlier(&self) -> Option<(Question, Mark)> {
        let entries = self.journal.entries.borrow();
        let (question, left_at, _) = entries.left[..self.journal.earlier_questions].get(self.question)?;
        Some((question.clone(), *left_at))
    }

    pub fn next_question(&mut self) -> Question {
        self.question += 1;
        self.question()
    }

    /// After the last piece, the input ends.
    pub fn next_piece(&mut self) -> Option<Rc<str>> {
        self.piece += 1;
        self.journal.entries.borrow().input.get(self.piece - 1)?.clone()
    }

    /// A question that the session did not ask may read a file that it did not.
    pub fn file(&self, name: &str, form: FileForm, read: impl FnOnce() -> Content) -> Content {
        self.journal.entries.borrow_mut().files.recall(self.question, name, form, read)
    }

    /// After its last reading, the clock stands still.
    pub fn next_time(&mut self) -> f64 {
        let clock = &self.journal.entries.borrow().clock;
        if self.reading + 1 < clock.len() && self.repeats >= clock[self.reading].1 {
            (self.reading, self.repeats) = (self.reading + 1, 0);
        }
        self.repeats += 1;
        clock[self.reading].0
    }

    /// The stop at which a time limit next runs out.
    pub fn timeout(&self) -> Option<u64> {
        let entries = self.journal.entries.borrow();
        entries.timeouts.get(self.timeout).copied().filter(|_| self.timeout < self.journal.timeouts)
    }

    pub fn take_timeout(&mut self, stopped_at: u64) -> bool {
        let is_due = self.timeout().is_some_and(|at| at <= stopped_at);
        self.timeout += usize::from(is_due);
        is_due
    }
}
