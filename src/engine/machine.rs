//! The machine's state, and what natives and drivers ask of it.

use std::rc::Rc;

use super::database::Database;
use super::lemma::{Entry, LemmaId, Lemmas};
use super::{Cell, Exporter, Heap, Host, Limits, Raise, RunError, builtins, fd, tabling, trace};
use crate::program::{Clause, PredicateKey, Theory};
use crate::syntax::{Notation, Variable};
use crate::term::{Atom, Number, Term};

pub struct Machine {
    pub heap: Heap,
    pub theory: Rc<Theory>,
    pub host: Box<dyn Host>,
    pub limits: Limits,
    pub database: Database,
    pub lemmas: Lemmas,
    pub builtins: builtins::State,
    pub fd: fd::State,
    pub tables: tabling::State,
    pub trace: trace::State,
    /// Whether calling an unknown predicate is an error, or just fails.
    pub unknown_is_error: bool,
    /// Whether derivations are logged.
    pub proving: bool,
}

/// A goal compiled once, to be started any number of times.
#[derive(Clone, Copy, Debug)]
pub struct Prepared {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Solved,
    Exhausted,
    Paused,
    Halted(i32),
}

#[allow(unused_variables)]
impl Machine {
    /// Compiles a goal over `variables`. Errors in it are reported at `clause`.
    pub fn prepare(&mut self, goal: &Term, variables: &[Variable], clause: Option<&Rc<Clause>>) -> Prepared {
        todo!()
    }
    /// Abandons the goal under way, and begins this one. Its variables may be bound before `solve`.
    pub fn start(&mut self, goal: Prepared) {
        todo!()
    }
    /// The variables of the goal under way.
    pub fn goal_variables(&self) -> &[Cell] {
        todo!()
    }
    /// Runs to the next solution, taking inferences from `fuel`.
    pub fn solve(&mut self, fuel: &mut u32) -> Result<Status, RunError> {
        todo!()
    }
    /// Counts work done outside the bytecode as so many inferences, for slices and limits.
    pub fn spend(&mut self, inferences: u32) {
        todo!()
    }
    pub fn inferences(&self) -> u64 {
        todo!()
    }
    pub fn memory_bytes(&self) -> usize {
        todo!()
    }
    /// The height of the choice stack.
    pub fn choice_count(&self) -> usize {
        todo!()
    }
    /// Strips `Module:` from a term, starting in `user`.
    pub fn strip_module(&mut self, term: Cell) -> Result<(Atom, Cell), Raise> {
        todo!()
    }
    /// The predicate that a possibly qualified goal or head means, and the goal without its module.
    pub fn resolve_goal(&mut self, goal: Cell) -> Result<(PredicateKey, Cell), Raise> {
        todo!()
    }
    /// Raises a type error unless every goal within the controls of `body` is callable or a variable.
    pub fn check_body(&mut self, body: Cell) -> Result<(), Raise> {
        todo!()
    }
    pub fn evaluate(&mut self, notation: Notation, expression: Cell) -> Result<Number, Raise> {
        todo!()
    }
    pub fn global(&self, name: Atom) -> Option<Cell> {
        todo!()
    }
    /// Sets a global variable until backtracking.
    pub fn set_global(&mut self, name: Atom, value: Cell) {
        todo!()
    }
    /// Sets a global variable to a copy of `value` for good.
    pub fn keep_global(&mut self, name: Atom, value: Cell) {
        todo!()
    }
    /// Replaces argument `index`, from 0, of a dereferenced compound with a copy of `value` for good.
    pub fn keep_argument(&mut self, compound: Cell, index: usize, value: Cell) {
        todo!()
    }
    /// Has `fd::State::undo_to(mark)` called on backtracking. Call it before changing the solver.
    pub fn trail_solver(&mut self, mark: fd::Mark) {
        todo!()
    }
    /// Begins an empty log, until backtracking.
    pub fn restart_log(&mut self) {
        todo!()
    }
    /// What has been logged since the goal or `restart_log` began.
    pub fn export_log(&self, exporter: &mut Exporter) -> Vec<Entry> {
        todo!()
    }
    /// Keeps the log as the derivation of `goal`.
    pub fn save_lemma(&mut self, goal: Cell) -> LemmaId {
        todo!()
    }
    /// Logs that the current goal holds by a lemma.
    pub fn log_lemma(&mut self, lemma: LemmaId) {
        todo!()
    }
}
