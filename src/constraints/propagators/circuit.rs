//! `circuit`: the successors form one cycle through every node, so each must be able to reach all.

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
        let mut graph = Graph::default();
        for &successor in &self.successors {
            graph.add_node(solver.ranges(successor).values().map(|node| node as usize - 1));
        }
        let component = graph.components();
        require(component.iter().all(|&each| each == component[0]))?;
        Status::entailed_if((0..component.len()).all(|node| graph.edges(node).len() == 1))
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
