//! `labeling/2`. The solver keeps its state between attempts; only the bindings are made afresh.

use kernel::atom;
use kernel::term::{Atom, Term};

use super::{Change, division, export, integer_cell, operand, raise, with_fuel};
use crate::constraints::{Decision, Labeling, Step};
use crate::engine::{Attempt, Cell, Machine, Outcome, Raise, Solutions};

pub(super) fn label(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let items = machine.heap.expect_list(arguments[1])?;
    let change = Change::begin(machine);
    let Some(labeling) = prepare(machine, arguments[0], &items)? else { return Ok(Solutions::None) };
    // Goals that wait for a variable can prune the search only if it is bound as the search goes.
    if labeling.is_memoryless() && items.iter().any(|&item| machine.heap.waiting_goals(item) != Cell::NIL) {
        let goal = machine.heap.compound(atom!("label_stepwise"), arguments);
        return Ok(Solutions::Call(machine.heap.compound(Atom::COLON, &[atom!("clpfd").into(), goal])));
    }
    Ok(search(change, labeling, false))
}

/// `'$labeling_events'(Options, Variables, Event)`: one solution for each step of the search.
pub(super) fn events(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let items = machine.heap.expect_list(arguments[1])?;
    let change = Change::begin(machine);
    let labeling = prepare(machine, arguments[0], &items)?;
    Ok(labeling.map_or(Solutions::None, |labeling| search(change, labeling.stepping(), true)))
}

/// `'$labeling_decision'(Options, Variables, Variable, Relation, Value)`. Fails if all are known.
pub(super) fn decision(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let items = machine.heap.expect_list(arguments[1])?;
    Change::with_snapshot(machine);
    let labeling = prepare(machine, arguments[0], &items)?;
    let Some(decision) = labeling.and_then(|labeling| labeling.first_decision(&mut machine.fd.solver)) else {
        return Ok(false);
    };
    let heap = &mut machine.heap;
    let parts = [
        items[decision.place],
        Atom::new(decision.relation.name()).into(),
        integer_cell(heap, decision.value),
    ];
    Ok(parts.into_iter().zip(&arguments[2..]).all(|(part, &argument)| heap.unify(argument, part)))
}

/// Gives nothing if an objective can have no value.
fn prepare(machine: &mut Machine, options: Cell, items: &[Cell]) -> Result<Option<Labeling>, Raise> {
    let variables = items.iter().map(|&item| operand(machine, item)).collect::<Result<_, _>>()?;
    let options = if options == Cell::NIL { Term::NIL } else { export(machine, options) };
    let checked = division::check(machine.theory.notation, &options);
    match checked.and_then(|()| Labeling::new(&mut machine.fd.solver, &options, variables)) {
        Ok(labeling) => Ok(Some(labeling)),
        Err(error) => raise(machine, error).map(|_| None),
    }
}

fn search(change: Change, mut labeling: Labeling, stepping: bool) -> Solutions {
    Solutions::from_fn(move |machine, arguments| {
        let step = match with_fuel(machine, |solver, fuel| labeling.advance(solver, fuel)) {
            Ok(Step::Paused) => return Ok(Attempt::More(false)),
            Ok(Step::Exhausted) => return Ok(Attempt::Last(false)),
            Ok(step) => step,
            Err(error) => return raise(machine, error).map(Attempt::Last),
        };
        let holds = change.bind_fixed(machine) && (!stepping || report(machine, &step, arguments[2]));
        Ok(if step == Step::Solution && labeling.is_spent() {
            Attempt::Last(holds)
        } else {
            Attempt::More(holds)
        })
    })
}

fn report(machine: &mut Machine, step: &Step, event: Cell) -> bool {
    let describe = |name, decision: &Decision, depth: usize| {
        let (place, relation) = (decision.place as i64 + 1, Term::atom(decision.relation.name()));
        Term::compound(name, [place.into(), relation, decision.value.to_term(), (depth as i64).into()])
    };
    let description = machine.heap.instantiate(&match step {
        Step::Chose(decision, depth) => describe("chose", decision, *depth),
        Step::Failed(decision, depth) => describe("failed", decision, *depth),
        _ => Term::atom("solution"),
    });
    machine.heap.unify(description, event)
}
