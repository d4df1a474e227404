//! The search tree of a replay. A node lives as long as a remembered moment lies in or below it.

use std::cell::Cell;
use std::rc::Rc;

use kernel::sorting::SharedSort;
use rustc_hash::FxHashSet;
use serde::Serialize;

pub struct Node {
    /// The index of the moment that made it, plus one; 0 for the root.
    pub id: u64,
    pub parent: Option<Rc<Node>>,
    pub label: String,
    /// The index of the first answer at or below it.
    answered: Cell<Option<u64>>,
    /// The same for a solution that a collection took.
    solved: Cell<Option<u64>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SearchNode {
    pub id: u64,
    pub parent: Option<u64>,
    pub label: String,
    pub state: NodeState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum NodeState {
    /// On the current branch.
    Open,
    /// On the way to an answer.
    Answer,
    /// On the way to a solution inside `findall` or its like.
    Solved,
    Failed,
}

impl Node {
    pub fn new(id: u64, parent: Option<Rc<Node>>, label: String) -> Rc<Node> {
        Rc::new(Node { id, parent, label, answered: Cell::new(None), solved: Cell::new(None) })
    }

    fn lineage(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self), |node| node.parent.as_deref())
    }

    pub fn record_answer(&self, index: u64) {
        for node in self.lineage().take_while(|node| node.answered.get().is_none()) {
            node.answered.set(Some(index));
        }
    }

    /// `collection` is the node at which the collection was called, whose own fate is still open.
    pub fn record_solution(&self, collection: &Node, index: u64) {
        for node in self.lineage().take_while(|node| node.id > collection.id && node.solved.get().is_none()) {
            node.solved.set(Some(index));
        }
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let mut next = self.parent.take();
        while let Some(mut node) = next.and_then(Rc::into_inner) {
            next = node.parent.take();
        }
    }
}

/// The tree at moment `now`, from the nodes of the moments up to it, latest first.
/// `open` is the node of the current branch, unless the search has failed there or is over.
pub fn collect<'a>(
    latest: impl Iterator<Item = &'a Node>,
    open: Option<&Node>,
    now: u64,
    limit: usize,
) -> Vec<SearchNode> {
    let open: FxHashSet<u64> =
        open.into_iter().flat_map(Node::lineage).take(limit).map(|node| node.id).collect();
    let mut seen = FxHashSet::default();
    let mut nodes: Vec<&Node> = Vec::new();
    for node in latest {
        if nodes.len() >= limit {
            break;
        }
        // Of a branch deeper than the limit, the top is left out.
        nodes.extend(node.lineage().take(limit).take_while(|node| seen.insert(node.id)));
    }
    nodes.shared_sort_by_key(|node| node.id);
    let describe = |node: &Node| SearchNode {
        id: node.id,
        parent: node.parent.as_ref().map(|parent| parent.id).filter(|parent| seen.contains(parent)),
        label: node.label.clone(),
        state: match node.answered.get() {
            Some(index) if index <= now => NodeState::Answer,
            _ if open.contains(&node.id) => NodeState::Open,
            _ if node.solved.get().is_some_and(|index| index <= now) => NodeState::Solved,
            _ => NodeState::Failed,
        },
    };
    nodes.into_iter().map(describe).collect()
}
