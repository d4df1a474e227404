//! Goals that wait for variables: the natives behind `library/coroutines.pl`.
//!
//! A waiting goal is `'$wait'(Done, Goal)`, in the list of each variable that it waits for. Done is
//! bound when the first of them wakes it. A list may also hold a part of a wait: see `partial_waits`.

use kernel::atom;
use smallvec::SmallVec;

use super::partial_waits::Part;
use super::pending::Pending;
use crate::engine::{Cell, Heap, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[
    Native::test("$suspend", 2, suspend),
    Native::test("$deciding_variables", 3, deciding_variables),
    Native::test("$first_variable", 2, |machine, arguments| {
        let first = machine.heap.first_variable(arguments[0]);
        Ok(first.is_some_and(|first| machine.heap.unify(arguments[1], first)))
    }),
    Native::test("$waiting", 2, list_waiting),
    Native::test("$pending", 2, pending),
];

/// The goal of a `'$wait'/2` that has not been woken, and its Done.
pub fn still_waiting(heap: &Heap, wait: Cell) -> Option<(Cell, Cell)> {
    let (name, &[done, goal]) = heap.callable(wait)? else { return None };
    let done = heap.deref(done);
    (name == atom!("$wait") && done.is_var()).then(|| (heap.deref(goal), done))
}

pub type Cells = SmallVec<[Cell; 8]>;

/// Adds what a binding of the variable would run, oldest first.
pub fn add_goals_of(heap: &Heap, variable: Cell, goals: &mut Cells) {
    let mut found: SmallVec<[(usize, Cell); 8]> = SmallVec::new();
    let (mut rest, mut steps) = (heap.deref(heap.waiting_goals(variable)), 0);
    while let &[goal, older] = heap.arguments(rest) {
        let goal = heap.deref(goal);
        // The heap is in order of age.
        match (Part::of(heap, goal), heap.arguments(goal)) {
            (Some(part), _) if !part.is_live(heap) => {}
            (Some(part), _) => found.push((part.renewal(heap).unwrap_or(rest).address(), goal)),
            (None, &[done, _]) if !heap.deref(done).is_var() => {}
            (None, _) => found.push((rest.address(), goal)),
        }
        (rest, steps) = (heap.deref(older), steps + 1);
    }
    heap.note_work(steps);
    found.sort_unstable_by_key(|(age, _)| *age);
    for (_, goal) in found {
        goals.push(goal);
    }
}

/// What still waits for a variable, oldest first.
pub fn waits_on(heap: &Heap, variable: Cell) -> Vec<Cell> {
    let mut goals = Cells::new();
    add_goals_of(heap, variable, &mut goals);
    let waits = goals.into_iter().map(|goal| Part::of(heap, goal).map_or(goal, |part| part.wait));
    waits.filter(|wait| still_waiting(heap, *wait).is_some()).collect()
}

pub fn new_wait(heap: &mut Heap, goal: Cell) -> Cell {
    let done = heap.new_var();
    heap.compound(atom!("$wait"), &[done, goal])
}

/// Has the goal woken once, when any of the variables is bound.
pub fn wait_for_any(heap: &mut Heap, variables: &[Cell], goal: Cell) {
    let wait = new_wait(heap, goal);
    for &variable in variables {
        let variable = heap.deref(variable);
        if variable.is_var() && heap.arguments(heap.waiting_goals(variable)).first() != Some(&wait) {
            heap.wait_in_place_of_finished(variable, wait);
        }
    }
}

/// `'$suspend'(+Variables, +Goal)`.
fn suspend(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    debug_assert!(machine.wakes, "the code was compiled for a run in which nothing waits");
    let mut variables = Cells::new();
    machine.heap.walk_list(arguments[0], |variable| variables.push(variable));
    wait_for_any(&mut machine.heap, &variables, arguments[1]);
    Ok(true)
}

/// Two terms with this unifier cannot become identical unless one of these variables is bound.
pub fn deciders(bindings: &[(Cell, Cell)]) -> Cells {
    bindings.iter().flat_map(|&(variable, value)| [variable, value]).filter(|side| side.is_var()).collect()
}

/// `'$deciding_variables'(?Left, ?Right, -Variables)`: fails if the terms do not unify.
fn deciding_variables(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let Some(bindings) = heap.unifier(arguments[0], arguments[1]) else { return Ok(false) };
    let list = heap.list(&deciders(&bindings));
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
