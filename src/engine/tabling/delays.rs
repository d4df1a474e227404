//! What the current branch of the search has assumed without knowing it.
//!
//! The delays are a list in a global variable, so backtracking undoes them. Each is
//! `'$delay'(Goal, Table, Answer)`: an undefined goal as `call_delays/2` shows it, or else the two numbers
//! of a `Literal`.

use kernel::atom;

use crate::engine::proving::lemma::LemmaId;
use crate::engine::{Cell, Machine};

/// Tables are named by their positions among the open ones.
#[derive(Clone, Copy)]
pub(super) enum Literal {
    /// A conditional answer is true.
    Holds { table: usize, answer: usize },
    /// A table has no answer.
    Fails { table: usize },
    /// It is about a complete table, and will never be decided.
    Undefined,
}

/// One way in which a conditional answer was reached.
pub(super) struct Derivation {
    pub answer: usize,
    pub literals: Vec<Literal>,
    pub lemma: Option<LemmaId>,
}

pub(super) fn current(machine: &Machine) -> Cell {
    machine.global(atom!("$delays")).map_or(Cell::NIL, |delays| machine.heap.deref(delays))
}

/// Whether the solution that the machine has reached is neither true nor false.
pub fn is_undefined(machine: &Machine) -> bool {
    current(machine) != Cell::NIL
}

pub(super) fn replace(machine: &mut Machine, delays: Cell) {
    if delays != current(machine) {
        machine.set_global(atom!("$delays"), delays);
    }
}

pub(super) fn add(machine: &mut Machine, goal: Cell, literal: Literal) {
    let number = |index: usize| Cell::small(index as i64);
    let (table, answer) = match literal {
        Literal::Holds { table, answer } => (number(table), number(answer)),
        Literal::Fails { table } => (number(table), Cell::NIL),
        Literal::Undefined => (Cell::NIL, Cell::NIL),
    };
    let delay = machine.heap.compound(atom!("$delay"), &[goal, table, answer]);
    let delays = machine.heap.cons(delay, current(machine));
    replace(machine, delays);
}

pub(super) fn literals(machine: &Machine) -> Vec<Literal> {
    let heap = &machine.heap;
    let mut literals = Vec::new();
    heap.walk_list(current(machine), |delay| {
        let number =
            |place: usize| usize::try_from(heap.deref(*heap.arguments(delay).get(place)?).as_small()?).ok();
        literals.push(match (number(1), number(2)) {
            (Some(table), Some(answer)) => Literal::Holds { table, answer },
            (Some(table), None) => Literal::Fails { table },
            _ => Literal::Undefined,
        });
    });
    literals
}
