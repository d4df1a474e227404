//! Goals that wait for variables: the natives behind `library/coroutines.pl`.
//!
//! A waiting goal is `'$wait'(Done, Goal)`, in the list of each variable that it waits for. Done is
//! bound when the first of them wakes it.

use kernel::atom;

use super::pending::Pending;
use crate::engine::{Cell, Heap, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[
    Native::test("$suspend", 2, suspend),
    Native::test("$deciding_variables", 3, deciding_variables),
    Native::test("$waiting", 2, list_waiting),
    Native::test("$pending", 2, pending),
];

/// The goal of a `'$wait'/2` that has not been woken, and its Done.
pub fn still_waiting(heap: &Heap, wait: Cell) -> Option<(Cell, Cell)> {
    let (name, &[done, goal]) = heap.callable(wait)? else { return None };
    let done = heap.deref(done);
    (name == atom!("$wait") && done.is_var()).then(|| (heap.deref(goal), done))
}

/// What still waits for a variable, oldest first.
pub fn waits_on(heap: &Heap, variable: Cell) -> Vec<Cell> {
    let mut waits = Vec::new();
    heap.walk_list(heap.waiting_goals(variable), |wait| {
        waits.extend(still_waiting(heap, wait).map(|_| wait))
    });
    waits.reverse();
    waits
}

/// `'$suspend'(+Variables, +Goal)`: Goal is woken once, when any of the variables is bound.
fn suspend(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    debug_assert!(machine.wakes, "the code was compiled for a run in which nothing waits");
    let heap = &mut machine.heap;
    let done = heap.new_var();
    let wait = heap.compound(atom!("$wait"), &[done, arguments[1]]);
    for variable in heap.variables(arguments[0]) {
        heap.wait_for(variable, wait);
    }
    Ok(true)
}

/// `'$deciding_variables'(?Left, ?Right, -Variables)`: fails if the terms do not unify. They cannot
/// become identical unless one of the variables is bound.
fn deciding_variables(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let Some(bindings) = heap.unifier(arguments[0], arguments[1]) else { return Ok(false) };
    let sides = bindings.into_iter().flat_map(|(variable, value)| [variable, heap.deref(value)]);
    let variables: Vec<Cell> = sides.filter(|side| side.is_var()).collect();
    let list = heap.list(&variables);
    Ok(heap.unify(arguments[2], list))
}

/// `'$waiting'(?Term, -Waits)`: what waits for the variables of Term themselves.
fn list_waiting(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let mut seen = rustc_hash::FxHashSet::default();
    let all = heap.variables(arguments[0]).into_iter().flat_map(|variable| waits_on(heap, variable));
    let waits: Vec<Cell> = all.filter(|wait| seen.insert(heap.deref(heap.arguments(*wait)[0]))).collect();
    let list = heap.list(&waits);
    Ok(heap.unify(arguments[1], list))
}

/// `'$pending'(?Term, -Goals)`: the constraints and waiting goals that bear on the variables of Term.
fn pending(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let pending = Pending::on(machine, arguments[0]);
    let goals = [pending.constraints.clone(), pending.waiting_goals(&machine.heap)].concat();
    let list = machine.heap.list(&goals);
    Ok(machine.heap.unify(arguments[1], list))
}
