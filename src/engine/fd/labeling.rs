//! `labeling/2`. The solver keeps its state between attempts; only the bindings are made afresh.

use super::{Change, export, operand, raise, with_fuel};
use crate::constraints::{Decision, Labeling, Step};
use crate::engine::{Attempt, Cell, Machine, Raise, Solutions};
use crate::term::Term;

pub(super) fn label(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    search(machine, arguments, false)
}

/// `'$labeling_events'(Options, Variables, Event)`: one solution for each step of the search.
pub(super) fn events(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    search(machine, arguments, true)
}

fn search(machine: &mut Machine, arguments: &[Cell], stepping: bool) -> Result<Solutions, Raise> {
    let items = machine.heap.expect_list(arguments[1])?;
    let change = Change::begin(machine);
    let variables = items.into_iter().map(|item| operand(machine, item)).collect::<Result<_, _>>()?;
    let options = if arguments[0] == Cell::NIL { Term::NIL } else { export(machine, arguments[0]) };
    let mut labeling = match Labeling::new(&mut machine.fd.solver, &options, variables) {
        Ok(labeling) if stepping => labeling.stepping(),
        Ok(labeling) => labeling,
        Err(error) => return raise(machine, error).map(Solutions::from),
    };
    Ok(Solutions::from_fn(move |machine, arguments| {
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
    }))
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
