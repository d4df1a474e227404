//! Posting constraints, and telling the solver of bindings.

use kernel::atom;
use kernel::budget::Budget;
use kernel::term::Atom;

use super::{Change, afford_variables, constrained, division, export, integer, operand, relation};
use crate::constraints::{Int, ModelError, Relation, Variable};
use crate::engine::{Cell, Limit, Machine, Raise, Solutions};

pub(super) fn post(machine: &mut Machine, goal: Cell) -> Result<Solutions, Raise> {
    let change = Change::begin(machine);
    let goal = export(machine, goal);
    let posted = Budget::new(machine.heap.working_room()).spend(|| {
        division::check(machine.theory.notation, &goal)?;
        machine.fd.solver.post(&goal)
    });
    change.settle(machine, posted.map_err(|_| Raise::Limit(Limit::Memory))?)
}

pub(super) fn post_parts(
    machine: &mut Machine,
    name: impl Into<Atom>,
    arguments: &[Cell],
) -> Result<Solutions, Raise> {
    let goal = machine.heap.compound(name, arguments);
    post(machine, goal)
}

/// `'$fd_bound'(Id, Value)`.
pub(super) fn bound(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let id = arguments[0].as_small().and_then(|id| u32::try_from(id).ok()).map(Variable);
    let Some(variable) = id else { return Err(machine.heap.domain_error("solver_variable", arguments[0])) };
    let target = arguments[1];
    // The variable may have been solved and forgotten while this news waited its turn.
    if machine.fd.cell_of(variable).is_none_or(|cell| machine.heap.deref(cell) != target) {
        return Ok(Solutions::One);
    }
    if !target.is_var() {
        let value = integer(machine, target)?;
        if let Some(known) = machine.fd.solver.value(variable) {
            return Ok((known == value).into());
        }
        let change = Change::begin(machine);
        machine.fd.solver.catch_up(variable);
        let narrowed = machine.fd.solver.set_value(variable, &value);
        return change.settle(machine, narrowed.map_err(ModelError::from));
    }
    let Some(other) = machine.heap.solver_variable(target) else {
        machine.heap.set_solver_variable(target, variable.0);
        return Ok(Solutions::One);
    };
    let change = Change::begin(machine);
    machine.fd.solver.catch_up(variable);
    machine.fd.solver.catch_up(Variable(other));
    let narrowed = machine.fd.solver.equate(variable, Variable(other));
    change.settle(machine, narrowed.map_err(ModelError::from))
}

/// The ends of `Low..High`, if both are small integers.
fn range(machine: &Machine, set: Cell) -> Option<(i64, i64)> {
    let (name, &[low, high]) = machine.heap.callable(set)? else { return None };
    (name == atom!(".."))
        .then_some((machine.heap.deref(low).as_small()?, machine.heap.deref(high).as_small()?))
}

/// The start of `Low..sup`, if it is a small integer.
fn open_range(machine: &Machine, set: Cell) -> Option<Cell> {
    let (name, &[low, high]) = machine.heap.callable(set)? else { return None };
    let low = machine.heap.deref(low);
    let is_open = name == atom!("..") && machine.heap.deref(high) == atom!("sup").into();
    (is_open && low.as_small().is_some()).then_some(low)
}

fn is_simple(item: &Cell) -> bool {
    item.is_var() || item.as_small().is_some()
}

fn keep_within(machine: &mut Machine, items: &[Cell], (low, high): (i64, i64)) -> Result<Solutions, Raise> {
    if !items.iter().filter_map(|item| item.as_small()).all(|value| (low..=high).contains(&value)) {
        return Ok(Solutions::None);
    }
    if !items.iter().any(|item| item.is_var()) {
        return Ok(Solutions::One);
    }
    let change = Change::begin(machine);
    let narrowed = items.iter().filter(|item| item.is_var()).try_for_each(|&item| {
        let variable = constrained(machine, item);
        machine.fd.solver.set_bounds(variable, &Int::Small(low), &Int::Small(high))
    });
    change.settle(machine, narrowed.map_err(ModelError::from))
}

/// `in/2`.
pub(super) fn domain(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    match range(machine, arguments[1]) {
        Some(range) if is_simple(&arguments[0]) => keep_within(machine, &arguments[..1], range),
        None if is_simple(&arguments[0])
            && let Some(low) = open_range(machine, arguments[1]) =>
        {
            relation::post(machine, Relation::AtLeast, &[arguments[0], low])
        }
        _ => post_parts(machine, atom!("in"), arguments),
    }
}

/// `ins/2`.
pub(super) fn domains(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let items = machine.heap.expect_list(arguments[0])?;
    afford_variables(machine, &items)?;
    match range(machine, arguments[1]) {
        Some(range) if items.iter().all(is_simple) => keep_within(machine, &items, range),
        _ => post_parts(machine, atom!("ins"), arguments),
    }
}

/// `all_different/1`, or with `matches`, `all_distinct/1`.
pub(super) fn different(machine: &mut Machine, list: Cell, matches: bool) -> Result<Solutions, Raise> {
    let items = machine.heap.expect_list(list)?;
    afford_variables(machine, &items)?;
    let change = Change::begin(machine);
    let members = items.into_iter().map(|item| operand(machine, item)).collect::<Result<_, _>>()?;
    let posted = machine.fd.solver.post_different(members, matches);
    change.settle(machine, posted)
}
