//! A negation or a collection keeps of a solution only that there is one. So before it counts one, the
//! constraints that the goal posted and left undecided must be shown to have values.

use kernel::Notation;
use rustc_hash::FxHashSet;

use super::{residue, satisfiability};
use crate::constraints::{Satisfiability, Variable};
use crate::engine::control::coroutines::waits_on;
use crate::engine::control::pending::Pending;
use crate::engine::{Cell, Machine, Outcome};

/// `'$solver_mark'(-Mark)`: the solver's variables from Mark on are those of the goals that follow.
pub fn mark(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    Ok(machine.heap.unify(arguments[0], Cell::small(machine.fd.cells.len() as i64)))
}

/// `'$commit'`: the current solution has been numbered, so to drop it would leave a gap.
pub fn commit(machine: &mut Machine, _: &[Cell]) -> Outcome {
    machine.fd.note_commitment();
    Ok(true)
}

/// `'$counts'(+Mark, ?Kept)`.
pub fn counts_since(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let first_variable = usize::try_from(machine.heap.expect_integer(arguments[0])?).unwrap_or(usize::MAX);
    counts(machine, first_variable, arguments[1])
}

/// Whether the current solution is to be counted. The constraints on `kept` go along with its copy.
#[inline]
pub fn counts(machine: &mut Machine, first_variable: usize, kept: Cell) -> Outcome {
    if machine.fd.cells.len() <= first_variable {
        return Ok(true);
    }
    match decide(machine, first_variable, kept) {
        Decision::Holds => Ok(true),
        Decision::Fails => Ok(false),
        // Prolog programs post a model under `\+ \+` to print it, or to see whether it propagates.
        Decision::Open(_) if machine.theory.notation == Notation::Prolog => Ok(true),
        Decision::Open(variable) => {
            let constraints = residue(machine, &[variable.0]);
            Err(machine.heap.error("undecided_error", &[], &[constraints]))
        }
    }
}

pub enum Decision {
    Holds,
    Fails,
    /// The constraints linked to this variable were not met, and the solution cannot be dropped either.
    Open(Variable),
}

/// Decides the constraints among variables from `first_variable` on, that `kept` does not lead to.
pub fn decide(machine: &mut Machine, first_variable: usize, kept: Cell) -> Decision {
    let (mut decision, mut seen) = (Decision::Holds, None);
    machine.heap.note_work(machine.fd.cells.len().saturating_sub(first_variable));
    for index in first_variable..machine.fd.cells.len() {
        let cell = machine.heap.deref(machine.fd.cells[index]);
        let Some(root) = machine.heap.solver_variable(cell).map(Variable) else { continue };
        let seen = seen.get_or_insert_with(|| reached(machine, kept));
        let Some(linked) = machine.fd.solver.apart_from(root, first_variable, seen) else { continue };
        let found = if linked.iter().any(|variable| has_waiting_goals(machine, *variable)) {
            let mut pending = Pending::default();
            let found = pending.add_and_search(machine, cell);
            seen.extend(solver_variables(machine, &pending));
            found
        } else {
            satisfiability(machine, &[cell], &[])
        };
        match found {
            Satisfiability::Met => {}
            // The alternatives that a cut removed may have had values, so failing would say too much.
            _ if index < machine.fd.committed as usize => return Decision::Open(root),
            Satisfiability::Refuted => return Decision::Fails,
            Satisfiability::Unknown => decision = Decision::Open(root),
        }
    }
    decision
}

fn reached(machine: &mut Machine, term: Cell) -> FxHashSet<Variable> {
    let pending = Pending::on(machine, term);
    solver_variables(machine, &pending).collect()
}

fn solver_variables(machine: &Machine, pending: &Pending) -> impl Iterator<Item = Variable> {
    pending.variables.iter().filter_map(|cell| machine.heap.solver_variable(*cell)).map(Variable)
}

fn has_waiting_goals(machine: &Machine, variable: Variable) -> bool {
    let heap = &machine.heap;
    machine.fd.cell_of(variable).is_some_and(|cell| !waits_on(heap, heap.deref(cell)).is_empty())
}
