//! Byrd's box model: a line on the error output for each port that a goal passes.
//!
//! Only Call and Exit are code. Each leaves a mark on the trail, and backtracking over the marks gives Fail
//! and Redo. So a traced goal has no choice point of its own, which cuts, cleanups and tables would notice.

use std::fmt::Write;

use kernel::program::PredicateKey;
use kernel::term::{Atom, Term};

use super::FIRST_OMITTED;
use super::sketch::Sketcher;
use crate::engine::memory::heap::Undo;
use crate::engine::{Cell, Channel, Machine};

/// A goal is cut short beyond either, so that a line costs the same however large its terms are.
const SHOWN_NODES: usize = 120;
const SHOWN_BYTES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    Call,
    Exit,
    Redo,
    Fail,
    Exception,
}

/// A goal that has been called. One that exits and leaves no choice is forgotten.
struct Invocation {
    serial: i64,
    key: PredicateKey,
    /// As it was called.
    text: String,
    depth: usize,
    /// An index into `Boxes::marks`.
    parent: Option<usize>,
    /// The height of the choice stack at its call. The choice points from there up are its own.
    level: usize,
    is_open: bool,
    /// Whether its clauses are traced, so that going on to another of them is a Redo.
    is_own: bool,
}

enum Mark {
    Call(Invocation),
    /// The index of its call.
    Exit(usize),
}

/// A choice point has been resumed. Whose it is, is known once all the marks above it are undone.
#[derive(Clone, Copy)]
struct Resumption {
    level: usize,
    /// It is inside a goal that had exited.
    reenters: bool,
}

#[derive(Default)]
pub struct Boxes {
    /// Those of the current branch of the search.
    marks: Vec<Mark>,
    /// The innermost open call.
    current: Option<usize>,
    resumption: Option<Resumption>,
    calls: i64,
    text_bytes: usize,
}

impl Boxes {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.marks) + self.text_bytes
    }

    fn invocation(&mut self, index: usize) -> &mut Invocation {
        match &mut self.marks[index] {
            Mark::Call(invocation) => invocation,
            Mark::Exit(_) => unreachable!("only calls are referred to"),
        }
    }

    fn innermost(&mut self) -> Option<&mut Invocation> {
        self.current.map(|index| self.invocation(index))
    }

    pub fn innermost_key(&mut self) -> Option<PredicateKey> {
        self.innermost().map(|it| it.key)
    }

    fn next_depth(&mut self) -> usize {
        self.innermost().map_or(1, |it| it.depth + 1)
    }

    /// Closes the innermost call if it is as `wanted`, and gives its index.
    fn close_if(&mut self, wanted: impl Fn(&Invocation) -> bool) -> Option<usize> {
        let invocation = self.innermost().filter(|it| wanted(it))?;
        invocation.is_open = false;
        let parent = invocation.parent;
        std::mem::replace(&mut self.current, parent)
    }

    fn truncate(&mut self, length: usize) {
        for mark in self.marks.drain(length..) {
            if let Mark::Call(invocation) = mark {
                self.text_bytes -= invocation.text.len();
            }
        }
    }
}

impl Machine {
    /// Gives the number by which the goal's exit is to name it.
    pub(super) fn pass_call(&mut self, key: PredicateKey, goal: Cell) -> i64 {
        self.pass_redo();
        let (text, level) = (self.goal_text(key, goal), self.choice_count());
        let is_own = self.theory.predicate(key).map_or(key.module == Atom::USER, |it| !it.bundled);
        let boxes = &mut self.trace.tracer.boxes;
        boxes.calls += 1;
        boxes.text_bytes += text.len();
        let (serial, depth, index) = (boxes.calls, boxes.next_depth(), boxes.marks.len());
        let parent = boxes.current.replace(index);
        self.add_mark(Mark::Call(Invocation {
            serial,
            key,
            text,
            depth,
            parent,
            level,
            is_open: true,
            is_own,
        }));
        self.show_as_called(Port::Call, index);
        serial
    }

    pub(super) fn pass_exit(&mut self, serial: i64, key: PredicateKey, goal: Cell) {
        self.pass_redo();
        let boxes = &mut self.trace.tracer.boxes;
        // A `shift/1` leaves goals that never exit, and a table resumes goals that seemed to fail.
        while boxes.close_if(|it| it.serial > serial).is_some() {}
        let closed = boxes.close_if(|it| it.serial == serial);
        let depth = boxes.next_depth();
        match closed {
            Some(index) if boxes.invocation(index).level >= self.stacks.choices.len() => {
                boxes.truncate(index)
            }
            Some(index) => self.add_mark(Mark::Exit(index)),
            None => {}
        }
        if self.trace.tracer.shows(Port::Exit, key) {
            let text = self.goal_text(key, goal);
            self.host.write(Channel::Error, &line(Port::Exit, depth, &text));
        }
    }

    /// A ball is on its way to the catch whose choice point is at `level`, or to none.
    pub fn pass_exception(&mut self, level: usize) {
        self.pass_redo();
        while let Some(index) = self.trace.tracer.boxes.close_if(|it| it.level > level) {
            self.show_as_called(Port::Exception, index);
        }
    }

    /// While backtracking, with the choice point that is being resumed already popped.
    #[cold]
    pub fn undo_ports(&mut self, length: usize) {
        let level = self.choice_count();
        if self.trace.tracer.boxes.resumption.is_some_and(|earlier| earlier.level != level) {
            self.pass_redo();
        }
        let mut reenters = self.trace.tracer.boxes.resumption.is_some_and(|it| it.reenters);
        for last in (length..self.trace.tracer.boxes.marks.len()).rev() {
            let boxes = &mut self.trace.tracer.boxes;
            match boxes.marks[last] {
                Mark::Exit(call) => {
                    let invocation = boxes.invocation(call);
                    if invocation.level <= level {
                        invocation.is_open = true;
                        (boxes.current, reenters) = (Some(call), true);
                    }
                }
                Mark::Call(Invocation { is_open: true, parent, .. }) => {
                    boxes.current = parent;
                    self.show_as_called(Port::Fail, last);
                }
                Mark::Call(_) => {}
            }
            self.trace.tracer.boxes.truncate(last);
        }
        self.trace.tracer.boxes.resumption = Some(Resumption { level, reenters });
    }

    fn pass_redo(&mut self) {
        let boxes = &mut self.trace.tracer.boxes;
        if let (Some(resumption), Some(index)) = (boxes.resumption.take(), boxes.current)
            && (resumption.reenters || boxes.invocation(index).is_own)
        {
            self.show_as_called(Port::Redo, index);
        }
    }

    /// What a forward rule has concluded.
    pub fn show_derived(&mut self, fact: &Term) {
        self.host.write(Channel::Error, &format!("   Derived: {}\n", self.theory.show(fact)));
    }

    fn add_mark(&mut self, mark: Mark) {
        let marks = &mut self.trace.tracer.boxes.marks;
        self.heap.record(Undo::Ports(marks.len()));
        marks.push(mark);
    }

    fn show_as_called(&mut self, port: Port, index: usize) {
        let tracer = &mut self.trace.tracer;
        let key = tracer.boxes.invocation(index).key;
        if tracer.shows(port, key) {
            let invocation = tracer.boxes.invocation(index);
            self.host.write(Channel::Error, &line(port, invocation.depth, &invocation.text));
        }
    }

    fn goal_text(&self, key: PredicateKey, goal: Cell) -> String {
        let mut sketcher = Sketcher::default();
        let mut goal = sketcher.sketch(&self.heap, goal, SHOWN_NODES);
        if self.theory.resolve(Atom::USER, key.name, key.arity) != key {
            goal = Term::compound(self.theory.qualifier(), [key.module.into(), goal]);
        }
        let mut name = |out: &mut String, number: u32| match number {
            FIRST_OMITTED.. => out.push_str("..."),
            _ => _ = write!(out, "_G{}", sketcher.exporter.variables[number as usize].address()),
        };
        let mut text = String::new();
        if self.theory.write(&mut text, &goal, SHOWN_BYTES, &mut name).is_err() {
            text.truncate(text.floor_char_boundary(SHOWN_BYTES));
            text.push_str("...");
            text.shrink_to_fit();
        }
        text
    }
}

fn line(port: Port, depth: usize, goal: &str) -> String {
    format!("   {port:?}: ({depth}) {goal}\n")
}
