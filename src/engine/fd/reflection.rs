//! Reading domains and pending constraints.

use rustc_hash::FxHashMap;

use super::{division, import, integer};
use crate::constraints::{Solver, Variable};
use crate::engine::{Cell, Exporter, Machine, Outcome};
use crate::term::Term;

/// Unifies the second argument with a fact about the first, a variable or an integer.
pub(super) fn read(
    machine: &mut Machine,
    arguments: &[Cell],
    fact: fn(&Solver, Variable) -> Term,
) -> Outcome {
    let fact = match machine.heap.solver_variable(arguments[0]) {
        Some(id) => fact(&machine.fd.solver, Variable(id)),
        None => {
            let mut solver = Solver::default();
            let stand_in = match arguments[0].is_var() {
                true => solver.new_variable(),
                false => solver.constant(&integer(machine, arguments[0])?),
            };
            fact(&solver, stand_in)
        }
    };
    let fact = machine.heap.instantiate(&fact);
    Ok(machine.heap.unify(arguments[1], fact))
}

/// `'$fd_culprit'(Goal)`: the older constraint that has just made a goal or a decision fail.
pub(super) fn culprit(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Some(goal) = machine.fd.solver.describe_culprit() else { return Ok(false) };
    let goal = import(machine, &division::respelt(machine.theory.notation, goal));
    Ok(machine.heap.unify(arguments[0], goal))
}

/// A goal that states the constraints on the term's variables, if it has any, for copying with it.
pub fn constraints_on(machine: &mut Machine, term: Cell) -> Option<Cell> {
    if machine.fd.cells.is_empty() {
        return None;
    }
    let variables = machine.heap.variables(term);
    let roots = variables.iter().filter_map(|&cell| machine.heap.solver_variable(cell)).map(Variable);
    let goals = machine.fd.solver.residue(roots);
    if goals.is_empty() {
        return None;
    }
    let goal = Term::compound("post_all", [division::respelt(machine.theory.notation, Term::list(goals))]);
    Some(import(machine, &Term::compound(":", [Term::atom("clpfd"), goal])))
}

/// The constraints still pending on the exporter's variables.
pub fn residue(machine: &mut Machine, exporter: &mut Exporter) -> Vec<Term> {
    let Machine { heap, fd, theory, .. } = machine;
    let roots = exporter.variables.iter().filter_map(|&cell| heap.solver_variable(cell)).map(Variable);
    let goals = fd.solver.residue(roots);
    let mut exported = FxHashMap::default();
    let mut export = |id| {
        let cell = || {
            let cell = fd.cell_of(Variable(id)).unwrap_or_else(|| heap.new_var());
            exporter.export(heap, cell)
        };
        exported.entry(id).or_insert_with(cell).clone()
    };
    goals.into_iter().map(|goal| division::respelt(theory.notation, goal).substitute(&mut export)).collect()
}
