//! All that a session took from outside, so that it can be run again with the same result.
//!
//! Random numbers need no entry: their seed is fixed, or comes from the clock.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use kernel::syntax::Parsed;
use kernel::verdict::Context;

use super::input_files::{Content, FilesRead};
use super::{Host, Limits, Question, Silent};
use crate::engine::{FileForm, KeptSolution};

/// Its clones share their entries, so a session that repeats another sees what that goes on to add.
#[derive(Clone)]
pub struct Journal {
    pub limits: Limits,
    /// The latest question.
    pub question: Question,
    /// Whether the session was traced from its start.
    pub(super) is_traced: bool,
    /// How many questions came before it.
    place: usize,
    standing: Standing,
    entries: Rc<RefCell<Entries>>,
}

/// How the latest question stands to the one that the session asked in its place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Same,
    /// It gets that one's input and time, but nothing that cut that one short.
    Instead,
    /// It gets nothing of that one's.
    Unrelated,
}

#[derive(Default)]
struct Entries {
    turns: Vec<Turn>,
    files: FilesRead,
}

/// What belongs to one question.
struct Turn {
    question: Question,
    limits: Limits,
    /// The session's counts: of inferences when it was asked, and of effects as far as it has come.
    inferences_before: u64,
    effects: u64,
    /// The pieces of standard input, with `None` for its end.
    input: Vec<Option<Rc<str>>>,
    /// Each reading of the clock, and how many times in a row it was given.
    clock: Vec<(f64, u64)>,
    /// The stops at which a time limit of the program ran out.
    timeouts: Vec<u64>,
    /// The solution with which an optimisation was ended early.
    kept: Option<Rc<KeptSolution>>,
}

impl Turn {
    fn new(question: Question, limits: Limits, inferences_before: u64, effects: u64) -> Turn {
        let (input, clock, timeouts, kept) = Default::default();
        Turn { question, limits, inferences_before, effects, input, clock, timeouts, kept }
    }
}

impl Journal {
    pub(super) fn new(question: Question, limits: Limits) -> Journal {
        let entries =
            Entries { turns: vec![Turn::new(question.clone(), limits, 0, 0)], ..Entries::default() };
        let entries = Rc::new(RefCell::new(entries));
        Journal { limits, question, is_traced: false, place: 0, standing: Standing::Same, entries }
    }

    /// Of a session that has no input, and whose clock stands still at the present.
    pub fn still(question: Question, limits: Limits) -> Journal {
        let journal = Journal::new(question, limits);
        journal.note_time(Silent.now_ms());
        journal
    }

    /// The same session with another question as its latest, which no time limit of the program cuts short.
    pub fn asking(&self, question: Question) -> Journal {
        let standing = if self.standing == Standing::Same { Standing::Instead } else { self.standing };
        Journal { question, standing, ..self.clone() }
    }

    pub fn asking_goal(&self, goal: Parsed) -> Journal {
        self.asking(self.question.with_goal(goal))
    }

    /// Of the session's own journal: as if it had gone on to this question.
    pub fn followed_by(&self, question: Question, limits: Limits) -> Journal {
        Journal { question, limits, place: self.place + 1, standing: Standing::Unrelated, ..self.clone() }
    }

    /// How the latest question was read, and those before it that left something behind.
    pub fn context(&self) -> Context {
        let (entries, mut effects) = (self.entries.borrow(), 0);
        let turns = entries.turns[..self.place].iter();
        let lasting = turns.filter(|turn| std::mem::replace(&mut effects, turn.effects) != turn.effects);
        let earlier = lasting.map(|turn| turn.question.as_earlier_goal()).collect();
        Context { syntax: self.question.syntax(), earlier, ..Context::default() }
    }

    /// Whether anything was left behind before the latest question, be it only by the startup goals.
    pub fn follows_changes(&self) -> bool {
        self.entries.borrow().turns[..self.place].last().is_some_and(|turn| turn.effects > 0)
    }

    fn turn(&self) -> RefMut<'_, Turn> {
        RefMut::map(self.entries.borrow_mut(), |entries| &mut entries.turns[self.place])
    }

    pub(super) fn note_question(&mut self, question: Question, limits: Limits, inferences: u64) {
        let turn = Turn::new(question.clone(), limits, inferences, self.turn().effects);
        self.entries.borrow_mut().turns.push(turn);
        (self.question, self.limits, self.place) = (question, limits, self.place + 1);
    }

    pub(super) fn note_effects(&self, count: u64) {
        self.turn().effects = count;
    }

    pub(super) fn note_input(&self, piece: Option<&str>) {
        self.turn().input.push(piece.map(Rc::from));
    }

    pub(super) fn note_time(&self, now_ms: f64) {
        let clock = &mut self.turn().clock;
        match clock.last_mut() {
            Some((last, count)) if *last == now_ms => *count += 1,
            _ => clock.push((now_ms, 1)),
        }
    }

    pub(super) fn note_timeout(&self, inferences: u64) {
        self.turn().timeouts.push(inferences);
    }

    pub(super) fn note_kept(&self, kept: &Rc<KeptSolution>) {
        self.turn().kept = Some(kept.clone());
    }

    /// Whether an optimisation of the latest question was ended early.
    pub fn has_kept_solution(&self) -> bool {
        self.standing == Standing::Same && self.turn().kept.is_some()
    }

    /// The file as the latest question first found it.
    pub(super) fn file(&self, name: &str, form: FileForm, read: impl FnOnce() -> Content) -> Content {
        self.entries.borrow_mut().files.recall(self.place, name, form, read)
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
    last_time: f64,
    timeout: usize,
}

impl Bookmark {
    pub fn new(journal: Journal) -> Bookmark {
        Bookmark { journal, question: 0, piece: 0, reading: 0, repeats: 0, last_time: 0.0, timeout: 0 }
    }

    fn is_at_latest(&self) -> bool {
        self.question == self.journal.place
    }

    fn look<T>(&self, look: impl FnOnce(&Turn) -> Option<T>) -> Option<T> {
        let is_unrelated = self.is_at_latest() && self.journal.standing == Standing::Unrelated;
        self.journal.entries.borrow().turns.get(self.question).filter(|_| !is_unrelated).and_then(look)
    }

    /// An earlier question is bounded by where it was left, so its count of inferences need not be.
    pub fn question(&self) -> (Question, Limits) {
        let earlier = |turn: &Turn| Some((turn.question.clone(), Limits { inferences: None, ..turn.limits }));
        let found = if self.is_at_latest() { None } else { self.look(earlier) };
        found.unwrap_or_else(|| (self.journal.question.clone(), self.journal.limits))
    }

    pub fn inferences_before(&self) -> Option<u64> {
        self.look(|turn| Some(turn.inferences_before))
    }

    /// The count of effects at which this question was left, unless it is the latest.
    pub fn left_at(&self) -> Option<u64> {
        if self.is_at_latest() { None } else { self.look(|turn| Some(turn.effects)) }
    }

    pub fn turn_page(&mut self) {
        self.last_time = self.look(|turn| Some(turn.clock.last()?.0)).unwrap_or(self.last_time);
        self.question += 1;
        (self.piece, self.reading, self.repeats, self.timeout) = Default::default();
    }

    /// After the last piece, the input ends.
    pub fn next_piece(&mut self) -> Option<Rc<str>> {
        self.piece += 1;
        self.look(|turn| turn.input.get(self.piece - 1)?.clone())
    }

    /// A question that the session did not ask may read a file that it did not.
    pub fn file(&self, name: &str, form: FileForm, read: impl FnOnce() -> Content) -> Content {
        self.journal.entries.borrow_mut().files.recall(self.question, name, form, read)
    }

    /// After its last reading, the clock stands still.
    pub fn next_time(&mut self) -> f64 {
        let reading = |this: &Bookmark, place: usize| this.look(|turn| turn.clock.get(place).copied());
        let is_used_up = reading(self, self.reading).is_some_and(|(_, count)| self.repeats >= count);
        if is_used_up && reading(self, self.reading + 1).is_some() {
            (self.reading, self.repeats) = (self.reading + 1, 0);
        }
        self.repeats += 1;
        self.last_time = reading(self, self.reading).map_or(self.last_time, |(time, _)| time);
        self.last_time
    }

    /// Whether this question is to be cut short where it was the first time.
    fn is_followed(&self) -> bool {
        !self.is_at_latest() || self.journal.standing == Standing::Same
    }

    pub fn kept(&self) -> Option<Rc<KeptSolution>> {
        self.look(|turn| turn.kept.clone().filter(|_| self.is_followed()))
    }

    /// The stop at which a time limit next runs out.
    pub fn timeout(&self) -> Option<u64> {
        self.look(|turn| turn.timeouts.get(self.timeout).copied().filter(|_| self.is_followed()))
    }

    pub fn take_timeout(&mut self, stopped_at: u64) -> bool {
        let is_due = self.timeout().is_some_and(|at| at <= stopped_at);
        self.timeout += usize::from(is_due);
        is_due
    }
}
