//! Variables that constraints connect, with the diagram of all those constraints.
//!
//! A group is the goal `'$boolean'(Symbols, Diagram, Formulas)`, which waits for its variables. So it is undone,
//! copied and collected as any term is. The diagram refers to Symbols by position, and is packed into one
//! large integer, which stays off the heap. Formulas are the `sat/1` goals that made it, to show.

use dashu_int::UBig;
use kernel::atom;
use kernel::term::{Atom, IBig, Term};

use super::diagram::{Diagram, Diagrams, FALSE, Id, Node, Paused, TRUE};
use crate::engine::{Cell, Heap, Raise};

/// When a variable was first constrained. Earlier ones are nearer the root.
pub type Rank = u32;

pub struct Group {
    /// Each was a variable or an atom, and may be any formula by now.
    pub symbols: Vec<Cell>,
    pub ranks: Vec<Rank>,
    pub diagram: Diagram,
    pub formulas: Cell,
}

impl Group {
    pub fn parts(heap: &Heap, goal: Cell) -> Option<[Cell; 3]> {
        let (name, parts) = heap.callable(goal)?;
        parts.try_into().ok().filter(|_| name == atom!("$boolean"))
    }

    pub fn read(heap: &mut Heap, [symbols, packed, formulas]: [Cell; 3]) -> Result<Group, Raise> {
        let symbols = heap.expect_list(symbols)?;
        let number = heap.as_number(packed).and_then(|number| number.to_big());
        let (ranks, diagram) = number
            .and_then(|number| unpack(number.as_ubig()?, symbols.len()))
            .ok_or_else(|| heap.type_error("decision_diagram", packed))?;
        Ok(Group { symbols, ranks, diagram, formulas })
    }

    /// Makes it wait for its variables.
    pub fn suspend(&self, heap: &mut Heap) {
        let nodes = self.diagram.nodes.iter().flat_map(|node| [node.level, node.low, node.high]);
        let words = self.ranks.iter().copied().chain(nodes).chain([self.diagram.root]);
        // The last byte keeps the zeros before it.
        let bytes: Vec<u8> = words.flat_map(u32::to_le_bytes).chain([1]).collect();
        let packed = heap.number(IBig::from(UBig::from_le_bytes(&bytes)).into());
        let parts = [heap.list(&self.symbols), packed, self.formulas];
        let parts = [heap.new_var(), heap.compound(atom!("$boolean"), &parts)];
        let wait = heap.compound(atom!("$wait"), &parts);
        for variable in self.symbols.iter().filter(|symbol| symbol.is_var()) {
            heap.wait_in_place_of_finished(heap.deref(*variable), wait);
        }
    }

    /// Its diagram, with a function in place of each symbol.
    pub fn compose(&self, diagrams: &mut Diagrams, symbols: &[Id]) -> Result<Id, Paused> {
        let mut functions = vec![FALSE, TRUE];
        for node in &self.diagram.nodes {
            let (high, low) = (functions[node.high as usize], functions[node.low as usize]);
            functions.push(match symbols[node.level as usize] {
                TRUE => high,
                FALSE => low,
                condition => diagrams.choose(condition, high, low)?,
            });
        }
        Ok(functions[self.diagram.root as usize])
    }
}

fn unpack(packed: &UBig, levels: usize) -> Option<(Vec<Rank>, Diagram)> {
    let words: Vec<u32> =
        packed.to_le_bytes().as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let (ranks, rest) = words.split_at_checked(levels)?;
    let (nodes, &[root]) = rest.as_chunks() else { return None };
    let nodes: Vec<Node> = nodes.iter().map(|&[level, low, high]| Node { level, low, high }).collect();
    let is_sound = |(id, node): (Id, &Node)| (node.level as usize) < levels && node.low.max(node.high) < id;
    let is_whole = (2..).zip(&nodes).all(is_sound) && (root as usize) < nodes.len() + 2;
    is_whole.then(|| (ranks.to_vec(), Diagram { nodes, root }))
}

/// Those of its `sat/1` goals that still have a variable. `None` if the goal is no group.
pub fn stated(heap: &Heap, goal: Cell) -> Option<Vec<Cell>> {
    let (mut pending, mut goals) = (vec![Group::parts(heap, goal)?[2]], Vec::new());
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(formula) = pending.pop() {
        match heap.callable(formula) {
            _ if !seen.insert(heap.deref(formula)) => {}
            Some((Atom::COMMA, &[earlier, later])) => pending.extend([later, earlier]),
            _ if heap.is_ground(formula) => {}
            _ => goals.push(formula),
        }
    }
    Some(goals)
}

/// A formula for the diagram, in which `Term::Var` numbers the levels.
pub fn formula_of(diagram: &Diagram) -> Term {
    let mut formulas = vec![Term::Int(0), Term::Int(1)];
    for node in &diagram.nodes {
        let (one, of) = (Term::Var(node.level), |id: Id| formulas[id as usize].clone());
        let zero = Term::compound("~", [one.clone()]);
        let joined = |name, literal, id| Term::compound(name, [literal, of(id)]);
        formulas.push(match (node.low, node.high) {
            (FALSE, TRUE) => one,
            (TRUE, FALSE) => zero,
            (FALSE, high) => joined("*", one, high),
            (low, FALSE) => joined("*", zero, low),
            (TRUE, high) => joined("+", zero, high),
            (low, TRUE) => joined("+", one, low),
            (low, high) => Term::compound("+", [joined("*", one, high), joined("*", zero, low)]),
        });
    }
    formulas.swap_remove(diagram.root as usize)
}
