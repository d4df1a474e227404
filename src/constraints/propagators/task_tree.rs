//! Vilím's Θ-Λ tree: how soon a set of tasks can be done one after another, and how soon with one more from a second set.

const NEVER: i64 = i64::MIN / 2;

#[derive(Clone, Copy)]
pub(super) struct Node {
    duration: i64,
    pub end: i64,
    /// The same two, with the optional task that makes each greatest.
    optional_duration: i64,
    pub optional_end: i64,
}

impl Node {
    pub const ABSENT: Node = Node { duration: 0, end: NEVER, optional_duration: 0, optional_end: NEVER };

    pub fn present(duration: i64, end: i64) -> Node {
        Node { duration, end, optional_duration: duration, optional_end: end }
    }

    pub fn optional(duration: i64, end: i64) -> Node {
        Node { optional_duration: duration, optional_end: end, ..Node::ABSENT }
    }

    #[inline]
    fn then(self, later: Node) -> Node {
        Node {
            duration: self.duration + later.duration,
            end: later.end.max(self.end + later.duration),
            optional_duration: (self.optional_duration + later.duration)
                .max(self.duration + later.optional_duration),
            optional_end: (later.optional_end)
                .max(self.end + later.optional_duration)
                .max(self.optional_end + later.duration),
        }
    }
}

/// The leaves are in order of earliest start. Node `n` has the children `2n` and `2n + 1`.
#[derive(Default)]
pub(super) struct TaskTree {
    nodes: Vec<Node>,
}

impl TaskTree {
    fn first_leaf(&self) -> usize {
        self.nodes.len() / 2
    }

    pub fn clear(&mut self, count: usize) {
        self.nodes.clear();
        self.nodes.resize(2 * count.next_power_of_two(), Node::ABSENT);
    }

    pub fn root(&self) -> Node {
        self.nodes[1]
    }

    /// The parent of a place, if that held this node.
    #[inline]
    fn parent_with(&self, place: usize, node: Node) -> Node {
        let sibling = self.nodes[place ^ 1];
        if place & 1 == 0 { node.then(sibling) } else { sibling.then(node) }
    }

    pub fn set(&mut self, leaf: usize, mut node: Node) {
        let mut place = self.first_leaf() + leaf;
        while place > 1 {
            self.nodes[place] = node;
            node = self.parent_with(place, node);
            place /= 2;
        }
        self.nodes[1] = node;
    }

    /// The earliest end of the present tasks other than this one.
    pub fn end_without(&self, leaf: usize) -> i64 {
        let (mut place, mut node) = (self.first_leaf() + leaf, Node::ABSENT);
        while place > 1 {
            node = self.parent_with(place, node);
            place /= 2;
        }
        node.end
    }

    /// The leaf that makes the root's `optional_end` greater than its `end`, which it must be.
    pub fn latest_optional(&self) -> usize {
        let (mut place, mut is_by_end) = (1, true);
        while place < self.first_leaf() {
            let (node, left, right) = (self.nodes[place], self.nodes[2 * place], self.nodes[2 * place + 1]);
            let is_right = if !is_by_end {
                node.optional_duration == left.duration + right.optional_duration
            } else if node.optional_end == left.end + right.optional_duration {
                is_by_end = false;
                true
            } else {
                node.optional_end == right.optional_end
            };
            place = 2 * place + usize::from(is_right);
        }
        place - self.first_leaf()
    }
}
