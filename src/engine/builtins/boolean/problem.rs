//! A formula, together with every group of constraints that bears on it.

use super::circuit::{Circuit, Wire};
use super::diagram::{Diagrams, Id, Level, Paused, TRUE};
use super::group::{Group, Rank};
use crate::engine::control::coroutines::{still_waiting, waits_on};
use crate::engine::{Cell, Heap, Raise};

pub struct Problem {
    circuit: Circuit,
    formula: Wire,
    /// How many of the circuit's symbols are the formula's own.
    own: usize,
    /// Each with the wires of its symbols.
    pub groups: Vec<(Group, Vec<Wire>)>,
    /// The Done of each group that waits.
    pub waits: indexmap::IndexSet<Cell, rustc_hash::FxBuildHasher>,
    /// The symbols in the order of their levels.
    pub order: Vec<(Cell, Rank)>,
    /// The level of each of the circuit's symbols.
    levels: Vec<Level>,
}

/// The diagrams of the two parts of a problem.
pub struct Functions {
    pub formula: Id,
    pub store: Id,
}

impl Problem {
    /// `woken` is a group that no longer waits. `now` is the rank of what is new.
    pub fn new(
        heap: &mut Heap,
        formula: Cell,
        woken: Option<[Cell; 3]>,
        now: Rank,
    ) -> Result<Problem, Raise> {
        let mut circuit = Circuit::default();
        let formula = circuit.add(heap, formula)?;
        let (own, (groups, waits, order, levels)) = (circuit.symbols.len(), Default::default());
        let mut problem = Problem { circuit, formula, own, groups, waits, order, levels };
        if let Some(parts) = woken {
            problem.add_group(heap, parts)?;
        }
        let mut examined = 0;
        while let Some(&symbol) = problem.circuit.symbols.get_index(examined) {
            examined += 1;
            for wait in waits_on(heap, symbol) {
                if let Some((goal, done)) = still_waiting(heap, wait)
                    && let Some(parts) = Group::parts(heap, goal)
                    && problem.waits.insert(done)
                {
                    problem.add_group(heap, parts)?;
                }
            }
        }
        problem.settle_order(now);
        Ok(problem)
    }

    fn add_group(&mut self, heap: &mut Heap, parts: [Cell; 3]) -> Result<(), Raise> {
        let group = Group::read(heap, parts)?;
        let wires =
            group.symbols.iter().map(|symbol| self.circuit.add(heap, *symbol)).collect::<Result<_, _>>()?;
        self.groups.push((group, wires));
        Ok(())
    }

    /// By rank. Among equals those of a group keep their order, and new ones follow as first met.
    fn settle_order(&mut self, now: Rank) {
        let symbols = &self.circuit.symbols;
        let mut keys: Vec<_> = (0..symbols.len()).map(|index| (Rank::MAX, usize::MAX, index)).collect();
        let ranked = self.groups.iter().flat_map(|(group, _)| group.symbols.iter().zip(&group.ranks));
        for (place, (symbol, rank)) in ranked.enumerate() {
            if let Some(index) = symbols.get_index_of(symbol) {
                keys[index] = keys[index].min((*rank, place, index));
            }
        }
        keys.sort_unstable();
        self.levels = vec![0; keys.len()];
        for (level, (rank, place, index)) in (0..).zip(keys) {
            self.levels[index] = level;
            self.order.push((symbols[index], if place == usize::MAX { now } else { rank }));
        }
    }

    /// About the work of gathering it.
    pub fn size(&self) -> usize {
        self.circuit.size() + self.groups.iter().map(|(group, _)| group.diagram.nodes.len()).sum::<usize>()
    }

    pub fn level(&self, symbol: Cell) -> Option<Level> {
        self.circuit.symbols.get_index_of(&symbol).map(|index| self.levels[index])
    }

    /// The levels, in order, of the symbols that pass a test, which is also told whether the formula has them.
    pub fn levels_where(&self, test: impl Fn(Cell, bool) -> bool) -> Vec<Level> {
        let symbols = self.circuit.symbols.iter().enumerate();
        let chosen = symbols.filter(|(index, symbol)| test(**symbol, *index < self.own));
        let mut levels: Vec<Level> = chosen.map(|(index, _)| self.levels[index]).collect();
        levels.sort_unstable();
        levels
    }

    pub fn functions(&self, diagrams: &mut Diagrams) -> Result<Functions, Paused> {
        let gates = self.circuit.functions(diagrams, &self.levels)?;
        let mut store = TRUE;
        for (group, wires) in &self.groups {
            let symbols: Vec<Id> = wires.iter().map(|wire| gates[*wire]).collect();
            let function = group.compose(diagrams, &symbols)?;
            store = diagrams.and(store, function)?;
        }
        Ok(Functions { formula: gates[self.formula], store })
    }

    pub fn has_quantifier(&self) -> bool {
        self.circuit.has_quantifier
    }
}
