//! `circuit`: the successors form one cycle through every node, so each must be able to reach all.

use kernel::term::Term;
use smallvec::SmallVec;

use super::graph::Graph;
use super::{Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::solver::{Event, Priority};
use crate::constraints::word::ones;
use crate::constraints::{Conflict, Solver, Variable, require};

/// With more nodes than this, a set of them is no longer one bitset.
const MOST_DIRECT_NODES: usize = 128;

/// The successors are distinct, and count the nodes from 1.
pub(in crate::constraints) struct Circuit {
    pub successors: Vec<Variable>,
}

impl Circuit {
    /// Whether the first node reaches all, and all reach it, for few nodes.
    fn is_connected_by_bitsets(&self, solver: &Solver) -> bool {
        let bits = |&successor| solver.bitset(successor).unwrap_or(0) << (solver.min(successor) - 1);
        let targets: SmallVec<[u128; 32]> = self.successors.iter().map(bits).collect();
        let all = u128::MAX >> (MOST_DIRECT_NODES - targets.len());
        let (mut reached, mut newest) = (1, 1u128);
        while newest != 0 && reached != all {
            newest = ones(newest).fold(0, |found, node| found | targets[node]) & !reached;
            reached |= newest;
        }
        let (mut reaching, mut before) = (1, 0);
        while reaching != before {
            before = reaching;
            for node in ones(all & !before) {
                reaching |= u128::from(targets[node] & reaching != 0) << node;
            }
        }
        reached == all && reaching == all
    }

    /// Nodes reach each other through a segment tree, so that a range needs few edges.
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
        if (1..=MOST_DIRECT_NODES).contains(&count) {
            require(self.is_connected_by_bitsets(solver))?;
        } else {
            let component = self.graph_of_ranges(solver)?.components();
            require(component[..count].iter().all(|&each| each == component[0]))?;
        }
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
