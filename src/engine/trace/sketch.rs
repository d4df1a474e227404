//! Copies of terms that leave out what lies beyond a budget, so that a report costs the same
//! whether a goal holds ten items or a million, and whether or not it is shared or cyclic.

use kernel::term::Term;
pub use kernel::words::FIRST_OMITTED;

use crate::engine::{Cell, Exporter, Heap};

/// The report, a module qualifier and the goal itself are never left out.
const WHOLE_LEVELS: u32 = 3;

#[derive(Default)]
pub struct Sketcher {
    pub exporter: Exporter,
    omitted: u32,
}

impl Sketcher {
    /// The outermost `budget` nodes, level by level, so that one long argument does not hide the others.
    pub fn sketch(&mut self, heap: &Heap, term: Cell, budget: usize) -> Term {
        let mut cells = vec![(heap.deref(term), 0)];
        // For each cell, its copy, or where its arguments start if it is an entered compound.
        let mut nodes: Vec<Result<Term, usize>> = Vec::new();
        while let Some(&(cell, level)) = cells.get(nodes.len()) {
            let arguments = heap.arguments(cell);
            nodes.push(if arguments.is_empty() {
                Ok(self.exporter.export(heap, cell))
            } else if level < WHOLE_LEVELS || cells.len() + arguments.len() <= budget {
                cells.extend(arguments.iter().map(|argument| (heap.deref(*argument), level + 1)));
                Err(cells.len() - arguments.len())
            } else {
                self.omitted += 1;
                Ok(Term::Var(FIRST_OMITTED + self.omitted))
            });
        }
        // The arguments of the last entered compound are always the last nodes left.
        for index in (0..nodes.len()).rev() {
            if let (Err(start), Some((name, _))) = (&nodes[index], heap.callable(cells[index].0)) {
                let start = *start;
                nodes[index] = Ok(Term::compound(name.keep(), nodes.drain(start..).flatten()));
            }
        }
        nodes.into_iter().flatten().next().unwrap_or(Term::NIL)
    }
}

/// Whether nothing of a sketch was left out.
pub fn is_whole(sketch: &Term) -> bool {
    sketch.variables().into_iter().all(|number| number < FIRST_OMITTED)
}
