//! `global_cardinality`: how often each key occurs among the items.

use std::cell::RefCell;

use kernel::term::Term;

use super::flow::{Flow, graph_for_options};
use super::{Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::solver::{Event, Priority};
use crate::constraints::{Solver, Variable};

/// The items take only keys as values, and the counts are not negative.
pub(in crate::constraints) struct Occurrences {
    pub items: Vec<Variable>,
    /// Keys with their counts, by increasing key.
    pub counts: Vec<(i64, Variable)>,
    /// Whether to look for an assignment, or only to count.
    matches: bool,
    last_choice: RefCell<Vec<usize>>,
}

impl Occurrences {
    pub fn new(items: Vec<Variable>, counts: Vec<(i64, Variable)>, matches: bool) -> Occurrences {
        Occurrences { items, counts, matches, last_choice: RefCell::default() }
    }
}

impl Propagator for Occurrences {
    fn watch(&self, watch: Watch) {
        self.items.iter().for_each(|&item| watch(item, Event::Domain));
        self.counts.iter().for_each(|&(_, count)| watch(count, Event::Bounds));
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        let (mut options, mut open) = (graph_for_options(solver, self.items.iter().copied())?, Vec::new());
        let (mut certain, mut possible) = (vec![0; self.counts.len()], vec![0; self.counts.len()]);
        let key_of = |value| self.counts.partition_point(|count| count.0 < value);
        for &item in &self.items {
            if let Some(value) = solver.machine_value(item) {
                certain[key_of(value)] += 1;
            } else {
                options.add_node(solver.ranges(item).values().map(key_of).inspect(|&key| possible[key] += 1));
                open.push(item);
            }
        }
        let mut quotas = Vec::with_capacity(self.counts.len());
        for (key, &(_, count)) in self.counts.iter().enumerate() {
            solver.set_range(count, certain[key], certain[key] + possible[key])?;
            quotas.push((
                (solver.min(count) - certain[key]) as usize,
                (solver.max(count) - certain[key]) as usize,
            ));
        }
        if self.matches {
            let mut last_choice = self.last_choice.borrow_mut();
            // Items are mostly fixed from the front, so the hints are lined up from the back.
            let hints = (1..=open.len())
                .rev()
                .map(|back| last_choice.len().checked_sub(back).map(|at| last_choice[at]));
            let flow = Flow::new(solver, &options, &quotas, hints)?;
            for (item, key) in flow.impossible().0 {
                solver.remove(open[item], self.counts[key].0)?;
            }
            *last_choice = flow.choice;
        } else {
            for (place, &item) in open.iter().enumerate() {
                for &key in options.edges(place) {
                    if quotas[key].1 == 0 {
                        solver.remove(item, self.counts[key].0)?;
                    } else if quotas[key].0 == possible[key] as usize {
                        solver.assign(item, self.counts[key].0)?;
                    }
                }
            }
        }
        Status::entailed_if(open.is_empty())
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Occurrences(self)
    }

    fn describe(&self, solver: &Solver) -> Term {
        let pair = |&(key, count): &(i64, Variable)| Term::compound("-", [key.into(), solver.term_of(count)]);
        let pairs = Term::list(self.counts.iter().map(pair).collect::<Vec<_>>());
        Term::compound("global_cardinality", [solver.list_of(&self.items), pairs])
    }

    fn priority(&self) -> Priority {
        Priority::Global
    }

    fn cost(&self) -> usize {
        self.items.len().saturating_mul(self.counts.len())
    }
}
