//! Which variables each operation leaves to be used later.

use smallvec::SmallVec;

use super::operation::{Node, Operation, for_each_occurrence};

#[derive(Clone, Default)]
pub(super) struct Variables(SmallVec<[u64; 2]>);

impl Variables {
    pub(super) fn contains(&self, variable: u32) -> bool {
        self.0.get(variable as usize / 64).is_some_and(|word| word >> (variable % 64) & 1 == 1)
    }

    pub(super) fn insert(&mut self, variable: u32) {
        self.0.resize(self.0.len().max(variable as usize / 64 + 1), 0);
        self.0[variable as usize / 64] |= 1 << (variable % 64);
    }

    fn extend(&mut self, other: &Variables) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().zip(0..).flat_map(|(word, index)| {
            let rest = std::iter::successors(Some(*word), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|bits| *bits != 0).map(move |bits| index * 64 + bits.trailing_zeros())
        })
    }
}

/// Fills in the nodes, given what is needed after them, and returns what is needed before them.
pub(super) fn analyse(nodes: &mut [Node], mut live: Variables) -> Variables {
    for node in nodes.iter_mut().rev() {
        node.live = live.clone();
        if let Operation::Branch(branch) = &mut node.operation {
            branch.live = branch.sides.each_mut().map(|side| analyse(side, live.clone()));
            live = branch.live[0].clone();
            live.extend(&branch.live[1]);
            if let Some(condition) = &mut branch.condition {
                live = analyse(condition, live);
            }
        }
        for term in node.operation.terms() {
            for_each_occurrence(term, &mut |variable| live.insert(variable));
        }
    }
    live
}

pub(super) fn mentioned<'a>(nodes: impl Iterator<Item = &'a Node>) -> Variables {
    let mut variables = Variables::default();
    for node in nodes {
        if let Operation::Branch(branch) = &node.operation {
            variables.extend(&branch.mentioned);
        }
        for term in node.operation.terms() {
            for_each_occurrence(term, &mut |variable| variables.insert(variable));
        }
    }
    variables
}
