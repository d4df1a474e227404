//! `labeling/2`. The solver keeps its state between attempts; only the bindings are made afresh.

use std::rc::Rc;

use kernel::atom;
use kernel::term::{Atom, Term};

use super::{Change, certificates, division, export, integer_cell, operand, raise};
use crate::constraints::{Decision, Labeling, Step};
use crate::engine::machine::optimising::Watch;
use crate::engine::{Attempt, Cell, Hold, Machine, Outcome, Raise, Solutions};

pub(super) fn label(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let items = machine.heap.expect_list(arguments[1])?;
    let change = Change::begin(machine);
    let Some(labeling) = prepare(machine, arguments[0], &items)? else { return Ok(Solutions::None) };
    if labeling.objective_count() > 0 {
        let watch = machine.begin_optimisation(labeling.objective_count());
        return Ok(Optimiser { change, labeling, watch, is_ending: false }.start(machine));
    }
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
        let step = match advance(machine, &mut labeling)? {
            Step::Paused => return Ok(Attempt::More(false)),
            Step::Exhausted => return Ok(Attempt::Last(false)),
            step => step,
        };
        let holds = change.bind_fixed(machine) && (!stepping || report(machine, &step, arguments[2]));
        Ok(if step == Step::Solution && labeling.is_spent() {
            Attempt::Last(holds)
        } else {
            Attempt::More(holds)
        })
    })
}

#[inline]
fn advance(machine: &mut Machine, labeling: &mut Labeling) -> Result<Step, Raise> {
    certificates::advance(machine, labeling).or_else(|error| raise(machine, error).map(|_| Step::Exhausted))
}

/// A labeling with an objective, which tells the machine how it stands.
struct Optimiser {
    change: Change,
    labeling: Labeling,
    watch: Watch,
    /// Its next solution is the one that is kept, and its last.
    is_ending: bool,
}

impl Optimiser {
    fn start(mut self, machine: &mut Machine) -> Solutions {
        if let Some(kept) = machine.take_solution_to_repeat(&self.watch) {
            let (solver, variables) = (&mut machine.fd.solver, self.labeling.variables());
            let mut pairs = variables.iter().zip(&kept.values);
            let fits = variables.len() == kept.values.len()
                && pairs.all(|(&variable, value)| solver.set_value(variable, value).is_ok());
            let labeling = fits.then(|| Labeling::new(solver, &Term::NIL, variables.to_vec()));
            let Some(Ok(labeling)) = labeling else { return Solutions::None };
            (self.labeling, self.is_ending) = (labeling, true);
            machine.keep_solution(kept);
        }
        Solutions::from_fn(move |machine, _| self.attempt(machine))
    }

    fn attempt(&mut self, machine: &mut Machine) -> Result<Attempt, Raise> {
        machine.optimising.underway.take_if(|_| !machine.effects.is_probing);
        match advance(machine, &mut self.labeling)? {
            Step::Paused => {
                self.pause(machine);
                Ok(Attempt::More(false))
            }
            Step::Solution if self.is_ending => {
                let values =
                    self.labeling.variables().iter().map(|&variable| machine.fd.solver.lower(variable));
                machine.give_kept_solution(values.collect());
                Ok(Attempt::Last(self.change.bind_fixed(machine)))
            }
            Step::Solution if self.labeling.is_spent() => Ok(Attempt::Last(self.change.bind_fixed(machine))),
            Step::Solution => Ok(Attempt::More(self.change.bind_fixed(machine))),
            _ => {
                if self.is_ending {
                    machine.undo_kept_solution();
                }
                Ok(Attempt::Last(false))
            }
        }
    }

    fn pause(&mut self, machine: &mut Machine) {
        let Some(standing) = self.labeling.standing() else { return };
        if let Some(kept) = machine.note_pause(&mut self.watch, standing)
            && self.labeling.settle_for_best()
        {
            self.is_ending = true;
            machine.keep_solution(Rc::new(kept));
            machine.effects.hold = Hold::BeforeChange;
        }
    }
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
