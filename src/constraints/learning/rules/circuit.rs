//! `circuit`: a chain of successors may not close before it has all the nodes.

use super::Rule;
use crate::constraints::Narrowed;
use crate::constraints::learning::literal::{Literal, Operand, View};
use crate::constraints::learning::trail::Trail;

/// The successors count the nodes from 0, and another constraint keeps them different.
pub struct Circuit {
    pub successors: Vec<Operand>,
    /// For each node and each node, whether the second follows the first.
    pub arcs: Vec<Vec<Literal>>,
}

impl Rule for Circuit {
    fn views(&self) -> Vec<View> {
        self.successors.iter().map(|successor| successor.view).collect()
    }

    fn propagate(&mut self, trail: &mut Trail) -> Narrowed {
        let count = self.successors.len();
        trail.charge(16 + 4 * count);
        let known =
            |&successor: &Operand| trail.is_fixed(successor.view).then(|| trail.min(successor) as usize);
        let mut next: Vec<Option<usize>> = self.successors.iter().map(known).collect();
        let mut is_head = vec![true; count];
        next.iter().flatten().for_each(|&node| is_head[node] = false);
        let mut chain = Vec::new();
        // What is left after the chains that have a head is cycles.
        for first in (0..count).filter(|&node| is_head[node]).chain(0..count) {
            let mut last = first;
            chain.clear();
            while let Some(node) = next[last].take().filter(|&node| node != first) {
                chain.push(self.arcs[last][node]);
                last = node;
            }
            if !chain.is_empty() && chain.len() + 1 < count {
                trail.imply(!self.arcs[last][first], &chain)?;
            }
        }
        Ok(())
    }
}
