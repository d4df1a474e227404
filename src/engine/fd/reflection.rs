//! Reading domains and pending constraints.

use kernel::term::Term;

use super::{catch_up, division, import, integer};
use crate::constraints::{Int, Solver, Variable};
use crate::engine::{Cell, Machine, Outcome, Raise, Solutions};

/// Unifies the second argument with a fact about the first, a variable or an integer.
pub(super) fn read(
    machine: &mut Machine,
    arguments: &[Cell],
    fact: fn(&Solver, Variable) -> Term,
) -> Result<Solutions, Raise> {
    let fact = match machine.heap.solver_variable(arguments[0]) {
        Some(id) => {
            catch_up(machine, Variable(id));
            fact(&machine.fd.solver, Variable(id))
        }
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
    Ok(machine.heap.unify(arguments[1], fact).into())
}

/// `'$fd_machine_sized'(List, List)`: whatever their values, the items add up in machine integers.
pub(super) fn are_machine_sized(machine: &mut Machine, lists: &[Cell]) -> Result<Solutions, Raise> {
    let (mut variables, mut constants) = (Vec::new(), Int::ZERO);
    for &list in lists {
        for item in machine.heap.expect_list(list)? {
            match (machine.heap.solver_variable(item), item.as_small()) {
                (Some(id), _) => variables.push(Variable(id)),
                (_, Some(value)) => constants = &constants + value.abs(),
                _ => return Ok(Solutions::None),
            }
        }
    }
    Ok(machine.fd.solver.are_machine_sized(variables, constants).into())
}

/// `'$fd_culprit'(Goal)`: the older constraint that has just made a goal or a decision fail.
pub(super) fn culprit(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Some(goal) = machine.fd.solver.describe_culprit() else { return Ok(false) };
    let goal = import(machine, &division::respelt(machine.theory.notation, goal));
    Ok(machine.heap.unify(arguments[0], goal))
}

/// The list of the constraints still pending on these variables of the solver, and on those linked to them.
pub fn residue(machine: &mut Machine, variables: &[u32]) -> Cell {
    variables.iter().for_each(|&id| catch_up(machine, Variable(id)));
    let goals = machine.fd.solver.residue(variables.iter().copied().map(Variable));
    import(machine, &division::respelt(machine.theory.notation, Term::list(goals)))
}
