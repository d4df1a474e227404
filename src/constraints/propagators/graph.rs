//! Strongly connected components of a directed graph.

/// Nodes are added in order, each with the edges that leave it.
#[derive(Default)]
pub(super) struct Graph {
    ends: Vec<usize>,
    targets: Vec<usize>,
}

impl Graph {
    pub fn with_edges(count: usize) -> Graph {
        Graph { ends: Vec::new(), targets: Vec::with_capacity(count) }
    }

    pub fn edge_count(&self) -> usize {
        self.targets.len()
    }

    pub fn add_node(&mut self, targets: impl IntoIterator<Item = usize>) {
        self.targets.extend(targets);
        self.ends.push(self.targets.len());
    }

    pub fn edges(&self, node: usize) -> &[usize] {
        &self.targets[if node == 0 { 0 } else { self.ends[node - 1] }..self.ends[node]]
    }

    /// A number for each node, the same for two nodes that reach each other (Tarjan's algorithm).
    pub fn components(&self) -> Vec<usize> {
        const NONE: usize = usize::MAX;
        let count = self.ends.len();
        let (mut order, mut lowest, mut component) = (vec![NONE; count], vec![0; count], vec![NONE; count]);
        let (mut open, mut path, mut visited) = (Vec::new(), Vec::new(), 0);
        for root in 0..count {
            if order[root] == NONE {
                path.push((root, self.edges(root).iter()));
            }
            while let Some((node, edges)) = path.last_mut() {
                let node = *node;
                if order[node] == NONE {
                    (order[node], lowest[node]) = (visited, visited);
                    visited += 1;
                    open.push(node);
                }
                match edges.next() {
                    Some(&next) if order[next] == NONE => path.push((next, self.edges(next).iter())),
                    Some(&next) if component[next] == NONE => lowest[node] = lowest[node].min(order[next]),
                    Some(_) => {}
                    None => {
                        path.pop();
                        if let Some((parent, _)) = path.last() {
                            lowest[*parent] = lowest[*parent].min(lowest[node]);
                        }
                        while lowest[node] == order[node] && component[node] == NONE {
                            component[open.pop().unwrap_or(node)] = node;
                        }
                    }
                }
            }
        }
        component
    }
}
