//! Which instructions a module translates, and how they are divided among its functions.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::flow::{Analysis, Live, Way, is_outside};
use super::heat::Heat;
use crate::engine::code::bytecode::{Address, Instruction, fixed};

/// Of one module. What is left over grows warm again, and goes into another.
const MAX_NODES: usize = 4096;

/// A compiler takes more than twice as long over a function of twice the size.
pub const MAX_STRETCH: usize = 128;

/// An instruction, reached with this alternative noted, so that a failure can jump straight there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    pub address: Address,
    /// `FAIL` if it is not known. If there is one then, the registers that it needs are in memory.
    pub noted: Address,
}

impl Node {
    pub fn at(address: Address) -> Node {
        Node { address, noted: fixed::FAIL }
    }

    pub fn then(self, address: Address) -> Node {
        Node { address, ..self }
    }
}

/// The nodes of one function. It is entered only at the first, and its jumps go forward.
#[derive(Default)]
pub struct Stretch {
    pub nodes: Vec<Node>,
    /// It has a slot in the table, for returns, backtracking, the interpreter and other modules.
    pub is_entry: bool,
    /// Another stretch passes it registers directly.
    pub is_jumped_to: bool,
    pub calls_itself: bool,
}

pub struct Plan {
    pub stretches: Vec<Stretch>,
    /// The stretch of each node.
    pub owners: FxHashMap<Node, usize>,
}

impl Analysis<'_> {
    pub fn live_at(&mut self, node: Node) -> Live {
        self.live(node.address).with(self.live(node.noted))
    }

    /// Where a node may go next, short of a call, a return or a choice point.
    pub fn edges(&self, node: Node) -> SmallVec<[Node; 3]> {
        if node.address == fixed::FAIL {
            return (node.noted != fixed::FAIL).then(|| Node::at(node.noted)).into_iter().collect();
        }
        match self.flow(node.address).way {
            Way::To(addresses) => addresses.into_iter().map(|address| node.then(address)).collect(),
            Way::Try { target, alternative, is_optional } => {
                let without = is_optional.then(|| node.then(target));
                [Node { address: target, noted: alternative }].into_iter().chain(without).collect()
            }
            Way::Commit => smallvec![Node::at(node.address + 1)],
            Way::Choice => smallvec![node.then(node.address + 1)],
            Way::Call { .. } | Way::Anywhere => smallvec![],
        }
    }

    fn can_translate(&mut self, node: Node) -> bool {
        let is_retreat = node.address == fixed::FAIL && node.noted != fixed::FAIL;
        let address = node.address as usize;
        (is_retreat || !is_outside(address, &self.code.instructions[address]))
            && self.live_at(node).is_known()
    }
}

type Roots = IndexSet<Address, FxBuildHasher>;

impl Plan {
    /// For the warm instructions, and those that they lead to and that have been translated before.
    pub fn new(analysis: &mut Analysis, heat: &Heat) -> Plan {
        let warm: Vec<Address> =
            heat.warm.iter().copied().filter(|address| analysis.can_translate(Node::at(*address))).collect();
        let led_to: FxHashSet<Address> =
            warm.iter().flat_map(|address| analysis.flow(*address).successors(*address)).collect();
        let is_root = |address: &Address| !led_to.contains(address) || heat.is_often_returned_to(*address);
        let mut roots: Roots = warm.into_iter().filter(is_root).collect();
        let nodes = in_order(analysis, heat, &mut roots);
        let mut plan = Plan { stretches: Vec::new(), owners: FxHashMap::default() };
        plan.divide(analysis, &nodes, &roots);
        plan.note_jumps(analysis, &nodes);
        plan
    }

    /// The stretch that begins with a node.
    pub fn led_by(&self, node: Node) -> Option<usize> {
        self.owners.get(&node).copied().filter(|stretch| self.stretches[*stretch].nodes[0] == node)
    }

    /// A node joins the stretch that all ways to it come from, if there is just one.
    fn divide(&mut self, analysis: &Analysis, nodes: &[Node], roots: &Roots) {
        let mut sources: FxHashMap<Node, Option<usize>> = FxHashMap::default();
        for &node in nodes {
            let is_entry = node.noted == fixed::FAIL && roots.contains(&node.address);
            let has_room = |stretch: &usize| !is_entry && self.stretches[*stretch].nodes.len() < MAX_STRETCH;
            let owner = sources.get(&node).copied().flatten().filter(has_room).unwrap_or_else(|| {
                self.stretches.push(Stretch { is_entry, ..Stretch::default() });
                self.stretches.len() - 1
            });
            self.stretches[owner].nodes.push(node);
            self.owners.insert(node, owner);
            for next in analysis.edges(node) {
                sources.entry(next).or_insert(Some(owner)).take_if(|source| *source != owner);
            }
        }
    }

    fn note_jumps(&mut self, analysis: &Analysis, nodes: &[Node]) {
        for &node in nodes {
            let mut targets = analysis.edges(node);
            if let Way::Call { target } = analysis.flow(node.address).way {
                targets.push(Node::at(target));
            }
            for target in targets {
                match self.led_by(target) {
                    Some(own) if own == self.owners[&node] => self.stretches[own].calls_itself = true,
                    Some(other) => self.stretches[other].is_jumped_to = true,
                    None => {}
                }
            }
        }
    }
}

/// The nodes that the roots lead to, each before its successors. The alternatives of their choice points become roots.
fn in_order(analysis: &mut Analysis, heat: &Heat, roots: &mut Roots) -> Vec<Node> {
    let (mut finished, mut visited) = (Vec::new(), FxHashSet::default());
    let mut next_root = 0;
    while let Some(&root) = roots.get_index(next_root) {
        next_root += 1;
        let mut pending = vec![(Node::at(root), false)];
        while let Some((node, is_finished)) = pending.pop() {
            let station = heat.stations[node.address as usize];
            let is_hot = node.address == fixed::FAIL || station.is_warm || station.was_translated;
            if is_finished {
                finished.push(node);
            } else if is_hot
                && visited.len() < MAX_NODES
                && analysis.can_translate(node)
                && visited.insert(node)
            {
                pending.push((node, true));
                pending.extend(analysis.edges(node).into_iter().map(|next| (next, false)));
                let instruction = analysis.code.instructions[node.address as usize];
                if matches!(instruction, Instruction::Neck { .. } | Instruction::NeckProceed { .. }) {
                    roots.insert(node.noted);
                }
            }
        }
    }
    finished.reverse();
    finished
}
