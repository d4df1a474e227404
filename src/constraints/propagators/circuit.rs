//! `circuit`: the successors form one cycle through every node.

use super::graph::Graph;
use super::{Outcome, Propagator, Status, Watch};
use crate::constraints::solver::{Event, Priority};
use crate::constraints::{Solver, Variable, require};
use crate::term::Term;

/// The successors are distinct, and count the nodes from 1.
pub(in crate::constraints) struct Circuit {
    pub successors: Vec<Variable>,
}

impl Propagator for Circuit {
    fn watch(&self, watch: Watch) {
        self.successors.iter().for_each(|&successor| watch(successor, Event::Domain));
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        let count = self.successors.len();
        let mut graph = Graph::default();
        for &successor in &self.successors {
            graph.add_node(solver.ranges(successor).values().map(|node| node as usize - 1));
        }
        let component = graph.components();
        require(component.iter().all(|&each| each == component[0]))?;

        let next = |node: usize| if let [only] = graph.edges(node) { Some(*only) } else { None };
        let mut is_entered = vec![false; count];
        (0..count).filter_map(next).for_each(|node| is_entered[node] = true);
        // A path of fixed steps must not close before it has been everywhere.
        for start in (0..count).filter(|&node| !is_entered[node]) {
            let path = std::iter::successors(Some(start), |&node| next(node)).take(count);
            if let Some((_, end)) = path.enumerate().last().filter(|(steps, _)| steps + 1 < count) {
                solver.remove(self.successors[end], start as i64 + 1)?;
            }
        }
        Status::entailed_if(is_entered.iter().all(|&entered| entered))
    }

    fn describe(&self, solver: &Solver) -> Term {
        Term::compound("circuit", [solver.list_of(&self.successors)])
    }

    fn priority(&self) -> Priority {
        Priority::Global
    }

    fn cost(&self) -> usize {
        8 * self.successors.len()
    }
}
