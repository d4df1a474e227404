//! The natives that `library/coroutines.pl` calls.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::atom;
use crate::engine::{Cell, Exporter, Heap, Machine, Outcome, fd};

/// `'$suspend'(+Variables, +Shown, +Goal)`: Goal runs once, when any of the variables is bound.
pub(super) fn suspend(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let done = heap.new_var();
    let goal = heap.compound(atom!("$wait"), &[done, arguments[1], arguments[2]]);
    for variable in heap.variables(arguments[0]) {
        heap.wait_for(variable, goal);
    }
    Ok(true)
}

/// `'$deciding_variables'(?Left, ?Right, -Variables)`: fails if the terms do not unify. They cannot
/// become identical unless one of the variables is bound.
pub(super) fn deciding_variables(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let Some(bindings) = heap.unifier(arguments[0], arguments[1]) else { return Ok(false) };
    let sides = bindings.into_iter().flat_map(|(variable, value)| [variable, heap.deref(value)]);
    let variables: Vec<Cell> = sides.filter(|side| side.is_var()).collect();
    let list = heap.list(&variables);
    Ok(heap.unify(arguments[2], list))
}

/// `'$waiting'(?Term, -Goals)`.
pub(super) fn list_waiting(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let goals = waiting(&machine.heap, arguments[0]);
    let list = machine.heap.list(&goals);
    Ok(machine.heap.unify(arguments[1], list))
}

/// The `'$wait'/3` goals on the variables of a term that have not run yet, oldest first for each.
fn waiting(heap: &Heap, term: Cell) -> Vec<Cell> {
    let mut found = IndexSet::<Cell, FxBuildHasher>::default();
    for variable in heap.variables(term) {
        let mut goals = Vec::new();
        heap.walk_list(heap.waiting_goals(variable), |goal| goals.push(goal));
        let is_live = |goal: &Cell| matches!(heap.parts(*goal), Some(("$wait", [done, _, _])) if heap.deref(*done).is_var());
        found.extend(goals.into_iter().rev().filter(is_live));
    }
    found.into_iter().collect()
}

/// `'$pending'(?Term, -Goals)`: the constraints and waiting goals on the variables of Term.
pub(super) fn pending(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let mut exporter = Exporter::default();
    exporter.variables.extend(machine.heap.variables(arguments[0]));
    let constraints = fd::residue(machine, &mut exporter);
    let heap = &mut machine.heap;
    let mut variables = exporter.variables.into_iter().collect();
    let mut goals: Vec<Cell> = constraints.iter().map(|goal| heap.import(goal, &mut variables)).collect();
    goals.extend(waiting(heap, arguments[0]).into_iter().map(|goal| heap.arguments(goal)[1]));
    let list = heap.list(&goals);
    Ok(heap.unify(arguments[1], list))
}

/// A goal that restores the constraints and waiting goals of the term's variables, if they have any.
pub fn constraints_on(machine: &mut Machine, term: Cell) -> Option<Cell> {
    let mut whole = fd::constraints_on(machine, term);
    if machine.wakes {
        let heap = &mut machine.heap;
        for goal in waiting(heap, term).into_iter().rev() {
            let shown = heap.arguments(goal)[1];
            whole = Some(whole.map_or(shown, |rest| heap.compound(atom!(","), &[shown, rest])));
        }
    }
    whole
}
