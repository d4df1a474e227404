//! `circuit`: the successors form one cycle through every node, so each must be able to reach all.

use kernel::term::Term;

use super::graph::Graph;
use super::{Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::solver::{Event, Priority};
use crate::constraints::{Conflict, Solver, Variable, require};

/// With more nodes than this, an edge for each value would take too much room.
const MOST_DIRECT_NODES: usize = 128;

/// The successors are distinct, and count the nodes from 1.
pub(in crate::constraints) struct Circuit {
    pub successors: Vec<Variable>,
}

impl Circuit {
    fn direct_graph(&self, solver: &Solver) -> Graph {
        let mut graph = Graph::default();
        for &successor in &self.successors {
            graph.add_node(solver.ranges(successor).values().map(|node| node as usize - 1));
        }
        graph
    }

    /// The same nodes reach each other, but through a segment tree, so that a range needs few edges.
    fn graph_of_ranges(&self, solver: &Solver) -> Result<Graph, Conflict> {
        let count = self.successors.len();
        // Segment `s` has the children `2s` and `2s + 1`. The leaves, from `count` on, come first in the graph.
        let node_of = |segment: usize| if segment >= count { segment - count } else { segment + count - 1 };
        let (mut graph, mut covering) = (Graph::default(), Vec::new());
        for &successor in &self.successors {
            for &(low, high) in solver.ranges(successor).parts() {
                let (mut first, mut end) = (low as usize - 1 + count, high as usize + count);
                while first < end {
                    if first % 2 == 1 {
                        covering.push(node_of(first));
                    }
                    if end % 2 == 1 {
                        covering.push(node_of(end - 1));
                    }
                    (first, end) = (first.div_ceil(2), end / 2);
                }
            }
            solver.visit(covering.len())?;
            graph.add_node(covering.drain(..));
            solver.afford(2 * graph.edge_count() * size_of::<usize>())?;
        }
        for segment in 1..count {
            graph.add_node([node_of(2 * segment), node_of(2 * segment + 1)]);
        }
        Ok(graph)
    }
}

impl Propagator for Circuit {
    fn watch(&self, watch: Watch) {
        self.successors.iter().for_each(|&successor| watch(successor, Event::Domain));
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        let count = self.successors.len();
        let graph = if count <= MOST_DIRECT_NODES {
            self.direct_graph(solver)
        } else {
            self.graph_of_ranges(solver)?
        };
        let component = graph.components();
        require(component[..count].iter().all(|&each| each == component[0]))?;
        Status::entailed_if(self.successors.iter().all(|&successor| solver.is_fixed(successor)))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Circuit(self)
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
