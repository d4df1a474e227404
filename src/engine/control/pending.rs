//! What is still undecided about a term or a whole solution: integer constraints, and waiting goals.

use indexmap::{IndexMap, IndexSet};
use kernel::atom;
use kernel::term::Term;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::coroutines::{still_waiting, waits_on};
use crate::constraints::Satisfiability;
use crate::engine::builtins::boolean;
use crate::engine::{Cell, Exporter, Heap, Machine, fd, tabling};

/// Closed under sharing variables: a goal on one variable brings in all that bears on its others.
#[derive(Default)]
pub struct Pending {
    /// The attributed variables. Those from `examined` on have not been looked at.
    pub variables: IndexSet<Cell, FxBuildHasher>,
    examined: usize,
    /// The waiting goals, by their Done.
    waiting: IndexMap<Cell, Cell, FxBuildHasher>,
    pub constraints: Vec<Cell>,
    /// The solver's variables whose constraints are among them.
    covered: FxHashSet<u32>,
}

impl Pending {
    pub fn on(machine: &mut Machine, term: Cell) -> Pending {
        let mut pending = Pending::default();
        if machine.wakes {
            pending.add(machine, term);
        }
        pending
    }

    /// Also the constraints among the solver's variables from `first_variable` on, even if the term does
    /// not refer to them: the solution holds only if they can be met, unless a short search shows that they
    /// can. A goal that waits for any other variable out of reach will never run, and so is no condition.
    pub fn of_solution(machine: &mut Machine, term: Cell, first_variable: usize) -> Pending {
        let mut pending = Pending::on(machine, term);
        for index in first_variable..machine.fd.cells.len() {
            let variable = machine.heap.deref(machine.fd.cells[index]);
            if !variable.is_var() || pending.variables.contains(&variable) {
                continue;
            }
            let (waiting, constraints) = (pending.waiting.len(), pending.constraints.len());
            if pending.add_and_search(machine, variable) == Satisfiability::Met {
                pending.waiting.truncate(waiting);
                pending.constraints.truncate(constraints);
            }
        }
        pending
    }

    /// Adds what bears on a variable that is new here, and looks for values that meet it.
    pub fn add_and_search(&mut self, machine: &mut Machine, variable: Cell) -> Satisfiability {
        let (variables, waiting) = (self.variables.len(), self.waiting.len());
        self.add(machine, variable);
        let variables: Vec<Cell> = self.variables[variables..].iter().copied().collect();
        let waiting: Vec<Cell> = self.waiting[waiting..].values().copied().collect();
        fd::satisfiability(machine, &variables, &waiting)
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.constraints.is_empty()
    }

    fn note_variables(&mut self, heap: &Heap, term: Cell) {
        self.variables.extend(heap.variables(term).into_iter().filter(|variable| variable.is_attributed()));
    }

    fn add(&mut self, machine: &mut Machine, term: Cell) {
        self.note_variables(&machine.heap, term);
        while self.examined < self.variables.len() {
            let mut roots = Vec::new();
            while let Some(&variable) = self.variables.get_index(self.examined) {
                self.examined += 1;
                let heap = &machine.heap;
                for (goal, done) in
                    waits_on(heap, variable).into_iter().filter_map(|wait| still_waiting(heap, wait))
                {
                    if self.waiting.insert(done, goal).is_none() {
                        self.note_variables(heap, goal);
                    }
                }
                roots.extend(heap.solver_variable(variable).filter(|id| self.covered.insert(*id)));
            }
            if roots.is_empty() {
                continue;
            }
            let goals = fd::residue(machine, &roots);
            machine.heap.walk_list(goals, |goal| self.constraints.push(goal));
            self.note_variables(&machine.heap, goals);
            let linked = self.variables[self.examined..].iter();
            self.covered.extend(linked.filter_map(|variable| machine.heap.solver_variable(*variable)));
        }
    }

    /// Those of the variable's waits that are still a condition.
    pub fn waits_on(&self, heap: &Heap, variable: Cell) -> Vec<Cell> {
        let mut waits = waits_on(heap, variable);
        waits.retain(|wait| {
            still_waiting(heap, *wait).is_some_and(|(_, done)| self.waiting.contains_key(&done))
        });
        waits
    }

    /// As a program would state them.
    pub fn waiting_goals(&self, heap: &Heap) -> Vec<Cell> {
        let mut goals = Vec::new();
        for &goal in self.waiting.values() {
            let restated = match heap.callable(goal) {
                Some((name, &[stated, _])) if name == atom!("$restated") => Some(stated),
                _ => None,
            };
            match restated.or_else(|| fd::dormant_constraints(heap, goal)) {
                Some(constraints) => _ = heap.walk_list(constraints, |constraint| goals.push(constraint)),
                None => goals.extend(boolean::stated(heap, goal).unwrap_or_else(|| vec![goal])),
            }
        }
        goals
    }
}

impl Machine {
    /// What the current solution still depends on, with what bears on `term` first.
    pub fn conditions(&mut self, term: Cell, exporter: &mut Exporter) -> Vec<Term> {
        let pending = Pending::of_solution(self, term, 0);
        let goals = pending.waiting_goals(&self.heap).into_iter().chain(pending.constraints);
        let mut conditions: Vec<Term> = goals.map(|goal| exporter.export(&self.heap, goal)).collect();
        if tabling::is_undefined(self) {
            conditions.push(atom!("undefined").into());
        }
        conditions
    }
}
