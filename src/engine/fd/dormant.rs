//! Constraints that are not in the solver, but wait on their variables as a goal does.
//!
//! A copy that backtracking keeps has its constraints in this form. Binding one of its variables posts
//! them, and so does giving one to the solver.

use kernel::atom;
use kernel::term::Atom;

use crate::engine::control::coroutines::{new_wait, still_waiting, waits_on};
use crate::engine::{Cell, Heap, Machine, Raise, Solutions};

/// A waiting goal that posts a list of constraints.
pub fn dormant_wait(heap: &mut Heap, constraints: Cell) -> Cell {
    let goal = heap.compound(atom!("$dormant"), &[constraints]);
    new_wait(heap, goal)
}

pub fn dormant_constraints(heap: &Heap, goal: Cell) -> Option<Cell> {
    let (name, &[constraints]) = heap.callable(goal)? else { return None };
    (name == atom!("$dormant")).then_some(constraints)
}

/// Runs a native of the solver, once the dormant constraints on its arguments are posted.
#[inline]
pub(super) fn when_awake(
    machine: &mut Machine,
    name: &str,
    arguments: &[Cell],
    native: fn(&mut Machine, &[Cell]) -> Result<Solutions, Raise>,
) -> Result<Solutions, Raise> {
    if !machine.fd.has_dormant {
        return native(machine, arguments);
    }
    let heap = &mut machine.heap;
    let goal = heap.compound(name, arguments);
    let is_dormant = |wait: &Cell| {
        still_waiting(heap, *wait).is_some_and(|(goal, _)| dormant_constraints(heap, goal).is_some())
    };
    let waits = heap.variables(goal).into_iter().flat_map(|variable| waits_on(heap, variable));
    let dormant: Vec<Cell> = waits.filter(is_dormant).collect();
    if dormant.is_empty() {
        return native(machine, arguments);
    }
    let goal = heap.compound(Atom::COLON, &[atom!("clpfd").into(), goal]);
    Ok(Solutions::Call(
        dormant.into_iter().fold(goal, |rest, wait| heap.compound(Atom::COMMA, &[wait, rest])),
    ))
}
