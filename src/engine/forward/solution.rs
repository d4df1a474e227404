//! Handing a step to the machine, and taking its solutions back as terms.

use kernel::term::Term;
use smallvec::SmallVec;

use super::plan::Call;
use super::values::Value;
use crate::engine::control::pending::Pending;
use crate::engine::proving::lemma::Entry;
use crate::engine::{Cell, Exporter, Machine, Prepared, tabling};

/// Counted for each node of a value, up to a size past which most of it is likely to be shared.
const COUNTED_NODES: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Solution {
    /// The call's outputs and their values. Once the search has taken it, only those that are not ground.
    pub values: SmallVec<[(u32, Term); 2]>,
    /// The machine's log, in a proving run.
    pub entries: Vec<Entry>,
    /// The variables left unbound that constraints still wait on.
    pub constrained: Vec<u32>,
    /// Something undecided that it holds only if.
    pub condition: Option<String>,
}

pub(super) fn start(machine: &mut Machine, goal: Prepared, call: &Call, registers: &[Value]) {
    machine.start(goal);
    for &number in &call.inputs {
        let value = machine.facts.values.load(&mut machine.heap, registers[number as usize]);
        machine.heap.bind(machine.goal_variables[number as usize], value);
    }
}

/// The terms that an entry of the log holds.
pub(super) fn values_of(entry: &mut Entry) -> &mut [Term] {
    match entry {
        Entry::Clause(_, values) | Entry::Firing(_, values) => values,
        _ => &mut [],
    }
}

/// What is undecided in the body. A `dif/2` is not, unless its variables are integers of the solver's.
fn condition(machine: &mut Machine) -> Option<String> {
    if !machine.wakes && !tabling::is_undefined(machine) {
        return None;
    }
    let mut conditions = machine.conditions(Cell::NIL, &mut Exporter::default());
    let variables = machine.heap.list(&machine.goal_variables);
    let waiting = Pending::on(machine, variables).waiting_goals(&machine.heap);
    let is_named = |goal: &Term, name| goal.parts().is_some_and(|(own, _)| own == name);
    conditions.extend(
        waiting.into_iter().map(|goal| machine.heap.export(goal)).filter(|goal| !is_named(goal, "dif")),
    );
    conditions.iter().find(|goal| !is_named(goal, "in")).map(|goal| machine.theory.show(goal))
}

impl Solution {
    /// The machine's current solution. Its variables are numbered from `next_variable` on, apart from
    /// those of other steps.
    pub fn take(machine: &mut Machine, call: &Call, next_variable: &mut u32) -> Solution {
        let mut exporter = Exporter::default();
        let export = |number: &u32| {
            let value = machine.heap.deref(machine.goal_variables()[*number as usize]);
            (*number, value.as_small().map_or_else(|| exporter.export(&machine.heap, value), Term::Int))
        };
        let mut values: SmallVec<[(u32, Term); 2]> = call.outputs.iter().map(export).collect();
        let mut entries = if machine.proving { machine.export_log(&mut exporter) } else { Vec::new() };
        let first = *next_variable;
        *next_variable = first.wrapping_add(exporter.variables.len() as u32);
        let terms = values.iter_mut().map(|(_, value)| value).chain(entries.iter_mut().flat_map(values_of));
        for term in terms.filter(|term| !term.is_ground()) {
            *term = term.substitute(|number| Term::Var(first.wrapping_add(number)));
        }
        let attributed = exporter.variables.iter().zip(0..).filter(|(cell, _)| cell.is_attributed());
        let constrained = attributed.map(|(_, number)| first.wrapping_add(number)).collect();
        let condition = condition(machine);
        Solution { values, entries, constrained, condition }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Solution>()
            + size_of_val(&*self.entries)
            + self.values.iter().map(|(_, value)| value.estimated_bytes(COUNTED_NODES)).sum::<usize>()
    }
}
