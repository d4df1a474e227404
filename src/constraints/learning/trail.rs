//! The bounds, and the log of how each came about.

use super::literal::{Literal, Operand, View};
use crate::constraints::{Conflict, Narrowed};

const NO_EVENT: u32 = u32::MAX;

/// Enough to work out, if a conflict asks for it, which earlier bounds an event follows from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A decision, or a fact at the root.
    Given,
    Literal(Literal),
    Clause(u32),
    /// The edge moved its target.
    Edge(u32),
    /// The edge has no room, so its guard is false.
    BrokenEdge(u32),
    /// A sum, and the place of the term. The place after the last stands for the guard.
    Sum(u32, u32),
    /// The start and the end of some stored literals.
    Stored(u32, u32),
}

/// A view's lower bound has risen.
#[derive(Clone, Copy)]
pub struct Event {
    pub view: View,
    pub previous: i32,
    pub bound: i32,
    /// The event before this one on the same view.
    earlier: u32,
    pub level: u32,
    pub reason: Reason,
}

pub struct Trail {
    /// These three have an entry for each view.
    lower: Vec<i32>,
    root: Vec<i32>,
    latest: Vec<u32>,
    /// For each variable, a value within the bounds that it last had.
    pub phases: Vec<i32>,
    pub events: Vec<Event>,
    /// How many events and stored literals there were before each decision.
    levels: Vec<(usize, usize)>,
    stored: Vec<Literal>,
    /// The bound that could not be set, after a conflict.
    pub failure: (Literal, Reason),
    /// The work so far, in about the time that a visit of a variable takes.
    pub ticks: u64,
}

impl Trail {
    pub fn new() -> Trail {
        Trail {
            lower: Vec::new(),
            root: Vec::new(),
            latest: Vec::new(),
            phases: Vec::new(),
            events: Vec::new(),
            levels: Vec::new(),
            stored: Vec::new(),
            failure: (Literal::FALSE, Reason::Given),
            ticks: 0,
        }
    }

    pub fn add_variable(&mut self, width: i32) -> View {
        self.lower.extend([0, -width]);
        self.root.extend([0, -width]);
        self.latest.extend([NO_EVENT; 2]);
        self.phases.push(0);
        View::of(self.phases.len() - 1)
    }

    pub fn variable_count(&self) -> usize {
        self.phases.len()
    }

    pub fn bytes(&self) -> usize {
        self.events.capacity() * size_of::<Event>() + self.stored.capacity() * size_of::<Literal>()
    }

    #[inline]
    pub fn charge(&mut self, ticks: usize) {
        self.ticks += ticks as u64;
    }

    #[inline]
    pub fn lower(&self, view: View) -> i32 {
        self.lower[view.index()]
    }

    #[inline]
    pub fn upper(&self, view: View) -> i32 {
        -self.lower(-view)
    }

    /// The lower bound before any decision.
    #[inline]
    pub fn root(&self, view: View) -> i32 {
        self.root[view.index()]
    }

    #[inline]
    pub fn min(&self, operand: Operand) -> i64 {
        i64::from(self.lower(operand.view)) + operand.offset
    }

    #[inline]
    pub fn max(&self, operand: Operand) -> i64 {
        i64::from(self.upper(operand.view)) + operand.offset
    }

    #[inline]
    pub fn is_fixed(&self, view: View) -> bool {
        self.lower(view) == self.upper(view)
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.lower(literal.view) >= literal.least
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.upper(literal.view) < literal.least
    }

    pub fn is_open(&self, literal: Literal) -> bool {
        !self.is_true(literal) && !self.is_false(literal)
    }

    /// The operand's lower bound, as a literal.
    #[inline]
    pub fn floor(&self, operand: Operand) -> Literal {
        operand.view.at_least(self.lower(operand.view))
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline]
    pub fn is_latest(&self, event: usize) -> bool {
        self.latest[self.events[event].view.index()] as usize == event
    }

    #[inline]
    pub fn set(&mut self, literal: Literal, reason: Reason) -> Narrowed {
        if self.is_true(literal) { Ok(()) } else { self.raise(literal, reason) }
    }

    fn raise(&mut self, literal: Literal, reason: Reason) -> Narrowed {
        if self.is_false(literal) {
            self.failure = (literal, reason);
            return Err(Conflict);
        }
        let Literal { view, least: bound } = literal;
        let previous = std::mem::replace(&mut self.lower[view.index()], bound);
        let earlier = std::mem::replace(&mut self.latest[view.index()], self.events.len() as u32);
        self.events.push(Event { view, previous, bound, earlier, level: self.levels.len() as u32, reason });
        let phase = &mut self.phases[view.variable()];
        *phase = if view.is_negative() { (*phase).min(-bound) } else { (*phase).max(bound) };
        if self.levels.is_empty() {
            self.root[view.index()] = bound;
        }
        Ok(())
    }

    /// Sets a literal that follows from these, which are all true.
    pub fn imply(&mut self, literal: Literal, causes: &[Literal]) -> Narrowed {
        self.charge(causes.len());
        if self.is_true(literal) || self.levels.is_empty() {
            return self.set(literal, Reason::Given);
        }
        let start = self.stored.len() as u32;
        self.stored.extend(causes.iter().filter(|cause| self.root[cause.view.index()] < cause.least));
        self.raise(literal, Reason::Stored(start, self.stored.len() as u32))
    }

    pub fn stored(&self, start: u32, end: u32) -> &[Literal] {
        &self.stored[start as usize..end as usize]
    }

    /// The event that made a literal true, unless it is true at the root.
    #[inline]
    pub fn cause(&self, literal: Literal) -> Option<usize> {
        if self.root(literal.view) >= literal.least {
            return None;
        }
        let mut event = self.latest[literal.view.index()] as usize;
        while self.events[event].previous >= literal.least {
            event = self.events[event].earlier as usize;
        }
        Some(event)
    }

    /// The view's lower bound just before an event.
    #[inline]
    pub fn lower_before(&self, view: View, event: usize) -> i32 {
        let (mut bound, mut later) = (self.lower(view), self.latest[view.index()]);
        while later != NO_EVENT && later as usize >= event {
            Event { previous: bound, earlier: later, .. } = self.events[later as usize];
        }
        bound
    }

    pub fn open_level(&mut self) {
        self.levels.push((self.events.len(), self.stored.len()));
    }

    /// Keeps only the first events. The levels stay as they are.
    pub fn undo_events(&mut self, kept: usize) {
        while self.events.len() > kept
            && let Some(Event { view, previous, earlier, level, .. }) = self.events.pop()
        {
            (self.lower[view.index()], self.latest[view.index()]) = (previous, earlier);
            if level == 0 {
                self.root[view.index()] = previous;
            }
        }
    }

    pub fn backjump(&mut self, level: usize) {
        if let Some(&(events, stored)) = self.levels.get(level) {
            self.undo_events(events);
            self.stored.truncate(stored);
            self.levels.truncate(level);
        }
    }
}
