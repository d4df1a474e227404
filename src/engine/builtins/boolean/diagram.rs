//! Reduced ordered binary decision diagrams.
//!
//! An operation gives up with `Paused` when its fuel is spent. All that it has worked out stays remembered,
//! so asking again, with more fuel, soon gets back to where it was.

use rustc_hash::FxHashMap;

/// A function, by the index of its root. A node's children have lower indexes.
pub type Id = u32;
/// The place of a variable in the order, from 0 at the root.
pub type Level = u32;

pub const FALSE: Id = 0;
pub const TRUE: Id = 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    pub level: Level,
    pub low: Id,
    pub high: Id,
}

pub struct Paused;

pub struct Diagrams {
    nodes: Vec<Node>,
    unique: FxHashMap<Node, Id>,
    choices: FxHashMap<[Id; 3], Id>,
    /// By the function, and the conjunction of the variables that are quantified.
    projections: FxHashMap<[Id; 2], Id>,
    /// How many more results may be worked out.
    pub fuel: usize,
    /// The steps taken, also those that were remembered.
    pub work: usize,
}

enum Task<const N: usize> {
    Split([Id; N]),
    /// The results for the two values of the level's variable are on the stack.
    Join([Id; N], Level),
}

impl Diagrams {
    pub fn new() -> Diagrams {
        let nodes = [FALSE, TRUE].map(|id| Node { level: Level::MAX, low: id, high: id }).to_vec();
        let (unique, choices, projections) = Default::default();
        Diagrams { nodes, unique, choices, projections, fuel: 0, work: 0 }
    }

    pub fn bytes(&self) -> usize {
        let entries = self.unique.capacity() + self.choices.capacity() + self.projections.capacity();
        self.nodes.capacity() * size_of::<Node>() + entries * 20
    }

    pub fn node(&self, id: Id) -> Node {
        self.nodes[id as usize]
    }

    fn make(&mut self, node: Node) -> Id {
        if node.low == node.high {
            return node.low;
        }
        *self.unique.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as Id - 1
        })
    }

    pub fn variable(&mut self, level: Level) -> Id {
        self.make(Node { level, low: FALSE, high: TRUE })
    }

    fn burn(&mut self) -> Result<(), Paused> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Paused)?;
        Ok(())
    }

    /// The function when the variable of a level, which is none below its root, is 0 and is 1.
    fn cofactors(&self, id: Id, level: Level) -> [Id; 2] {
        let node = self.node(id);
        if node.level == level { [node.low, node.high] } else { [id, id] }
    }

    /// If, then, else: the operation that all the others come down to.
    pub fn choose(&mut self, condition: Id, then: Id, otherwise: Id) -> Result<Id, Paused> {
        self.work += 1;
        let test = self.node(condition);
        if (test.low, test.high) == (FALSE, TRUE)
            && test.level < self.node(then).level.min(self.node(otherwise).level)
        {
            let known = self.nodes.len();
            let id = self.make(Node { level: test.level, low: otherwise, high: then });
            return if self.nodes.len() > known { self.burn().map(|()| id) } else { Ok(id) };
        }
        let (mut tasks, mut results) = (vec![Task::Split([condition, then, otherwise])], Vec::new());
        while let Some(task) = tasks.pop() {
            self.work += 1;
            let result = match task {
                Task::Split([TRUE, only, _] | [FALSE, _, only] | [only, TRUE, FALSE]) => only,
                Task::Split([_, then, otherwise]) if then == otherwise => then,
                Task::Split(key) if let Some(known) = self.choices.get(&key) => *known,
                Task::Split(key) => {
                    let level = key.iter().fold(Level::MAX, |top, id| top.min(self.node(*id).level));
                    let parts = key.map(|id| self.cofactors(id, level));
                    let side = |value: usize| Task::Split(parts.map(|part| part[value]));
                    tasks.extend([Task::Join(key, level), side(1), side(0)]);
                    continue;
                }
                Task::Join(key, level) => {
                    let [low, high] = last_two(&mut results);
                    let id = self.make(Node { level, low, high });
                    self.choices.insert(key, id);
                    self.burn()?;
                    id
                }
            };
            results.push(result);
        }
        Ok(results[0])
    }

    pub fn not(&mut self, operand: Id) -> Result<Id, Paused> {
        self.choose(operand, FALSE, TRUE)
    }

    pub fn and(&mut self, left: Id, right: Id) -> Result<Id, Paused> {
        self.choose(left.max(right), left.min(right), FALSE)
    }

    pub fn or(&mut self, left: Id, right: Id) -> Result<Id, Paused> {
        self.choose(left.max(right), TRUE, left.min(right))
    }

    pub fn xor(&mut self, left: Id, right: Id) -> Result<Id, Paused> {
        let opposite = self.not(right)?;
        self.choose(left, opposite, right)
    }

    /// True where some values of the variables at these levels, which ascend, make the function true.
    pub fn exists(&mut self, levels: &[Level], function: Id) -> Result<Id, Paused> {
        let Some(&last) = levels.last() else { return Ok(function) };
        let set = levels.iter().rfold(TRUE, |high, &level| self.make(Node { level, low: FALSE, high }));
        let (mut tasks, mut results) = (vec![Task::Split([function])], Vec::new());
        while let Some(task) = tasks.pop() {
            self.work += 1;
            let result = match task {
                Task::Split([id]) if self.node(id).level > last => id,
                Task::Split([id]) if let Some(known) = self.projections.get(&[id, set]) => *known,
                Task::Split([id]) => {
                    let Node { level, low, high } = self.node(id);
                    tasks.extend([Task::Join([id], level), Task::Split([high]), Task::Split([low])]);
                    continue;
                }
                Task::Join([id], level) => {
                    let [low, high] = last_two(&mut results);
                    let projected = match levels.binary_search(&level) {
                        Ok(_) => self.or(low, high)?,
                        Err(_) => self.make(Node { level, low, high }),
                    };
                    self.projections.insert([id, set], projected);
                    self.burn()?;
                    projected
                }
            };
            results.push(result);
        }
        Ok(results[0])
    }

    pub fn for_all(&mut self, levels: &[Level], function: Id) -> Result<Id, Paused> {
        if levels.is_empty() {
            return Ok(function);
        }
        let opposite = self.not(function)?;
        let refuted = self.exists(levels, opposite)?;
        self.not(refuted)
    }

    /// The function alone, with its nodes numbered afresh.
    pub fn extract(&mut self, root: Id) -> Diagram {
        let mut is_used = vec![false; root as usize + 1];
        is_used[root as usize] = true;
        for id in (2..=root).rev() {
            if is_used[id as usize] {
                let node = self.node(id);
                (is_used[node.low as usize], is_used[node.high as usize]) = (true, true);
            }
        }
        let (mut nodes, mut numbers) = (Vec::new(), vec![FALSE, TRUE]);
        for id in 2..=root {
            numbers.push(nodes.len() as Id + 2);
            if is_used[id as usize] {
                let Node { level, low, high } = self.node(id);
                nodes.push(Node { level, low: numbers[low as usize], high: numbers[high as usize] });
            }
        }
        self.work += numbers.len();
        Diagram { nodes, root: numbers[root as usize] }
    }
}

fn last_two(results: &mut Vec<Id>) -> [Id; 2] {
    let high = results.pop().unwrap_or(FALSE);
    [results.pop().unwrap_or(FALSE), high]
}

/// One function. Its first node has the number 2, after the two constants.
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub root: Id,
}
