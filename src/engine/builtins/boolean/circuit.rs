//! Formulas on the heap as a list of gates, and the diagram of each gate.

use indexmap::IndexSet;
use kernel::sorting::SharedSort;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::diagram::{Diagrams, FALSE, Id, Level, Paused, TRUE};
use crate::engine::{Cell, Heap, Raise};

/// A gate, by its place in the list. Its inputs come before it.
pub type Wire = usize;

enum Operation {
    Constant(Id),
    /// A variable or an atom, by its place among the symbols.
    Symbol(usize),
    /// Whether it is true, for the inputs 00, 01, 10 and 11.
    Table([u8; 4]),
    Not,
    All,
    Any,
    /// The first input is the variable.
    Exists,
    /// For each number of inputs from 0, whether so many may be true.
    Count(Vec<bool>),
}

#[derive(Default)]
pub struct Circuit {
    /// The variables and the atoms, as first met.
    pub symbols: IndexSet<Cell, FxBuildHasher>,
    gates: Vec<(Operation, Vec<Wire>)>,
    wires: FxHashMap<Cell, Wire>,
    pub has_quantifier: bool,
}

impl Circuit {
    pub fn size(&self) -> usize {
        self.gates.len()
    }

    pub fn add(&mut self, heap: &mut Heap, formula: Cell) -> Result<Wire, Raise> {
        let formula = heap.deref(formula);
        if !heap.arguments(formula).is_empty() && !heap.is_acyclic(formula) {
            return Err(heap.type_error("acyclic_term", formula));
        }
        let mut pending = vec![(formula, None)];
        while let Some((part, entered)) = pending.pop() {
            if let Some((operation, inputs)) = entered {
                let inputs: Vec<Cell> = inputs;
                self.gates.push((operation, inputs.iter().map(|input| self.wires[input]).collect()));
                self.wires.insert(part, self.gates.len() - 1);
            } else if !self.wires.contains_key(&part) {
                let (operation, inputs) = self.read(heap, part)?;
                let later: Vec<_> = inputs.iter().rev().map(|input| (*input, None)).collect();
                pending.push((part, Some((operation, inputs))));
                pending.extend(later);
            }
        }
        Ok(self.wires[&formula])
    }

    /// The outermost operation, and its dereferenced inputs.
    fn read(&mut self, heap: &mut Heap, formula: Cell) -> Result<(Operation, Vec<Cell>), Raise> {
        if formula.is_var() || formula.as_atom().is_some() {
            return Ok((Operation::Symbol(self.symbols.insert_full(formula).0), Vec::new()));
        }
        if let Some(bit @ (0 | 1)) = formula.as_small() {
            return Ok((Operation::Constant(bit as Id), Vec::new()));
        }
        let inputs: Vec<Cell> = heap.arguments(formula).iter().map(|input| heap.deref(*input)).collect();
        let operation = match (heap.parts(formula).map_or("", |(name, _)| name), &inputs[..]) {
            ("~", [_]) => Operation::Not,
            ("*", [_, _]) => Operation::All,
            ("+", [_, _]) => Operation::Any,
            ("#" | "=\\=", [_, _]) => Operation::Table([0, 1, 1, 0]),
            ("=:=", [_, _]) => Operation::Table([1, 0, 0, 1]),
            ("=<", [_, _]) => Operation::Table([1, 1, 0, 1]),
            (">=", [_, _]) => Operation::Table([1, 0, 1, 1]),
            ("<", [_, _]) => Operation::Table([0, 1, 0, 0]),
            (">", [_, _]) => Operation::Table([0, 0, 1, 0]),
            ("^", [variable, _]) if variable.is_var() => {
                self.has_quantifier = true;
                Operation::Exists
            }
            ("*", &[items]) => return Ok((Operation::All, heap.expect_list(items)?)),
            ("+", &[items]) => return Ok((Operation::Any, heap.expect_list(items)?)),
            ("card", &[counts, items]) => {
                let items = heap.expect_list(items)?;
                return Ok((Operation::Count(allowed_counts(heap, counts, items.len())?), items));
            }
            _ => return Err(heap.domain_error("clpb_expr", formula)),
        };
        Ok((operation, inputs))
    }

    /// The function of each gate, given the level of each symbol.
    pub fn functions(&self, diagrams: &mut Diagrams, levels: &[Level]) -> Result<Vec<Id>, Paused> {
        let mut functions: Vec<Id> = Vec::with_capacity(self.gates.len());
        for (operation, inputs) in &self.gates {
            let mut inputs: Vec<Id> = inputs.iter().map(|wire| functions[*wire]).collect();
            let is_shallow = |id: &Id| diagrams.node(*id).low.max(diagrams.node(*id).high) <= TRUE;
            // From the bottom up, each variable adds one node. Other inputs stay in the order that was chosen.
            if matches!(operation, Operation::All | Operation::Any | Operation::Count(_))
                && inputs.iter().all(is_shallow)
            {
                inputs.shared_sort_by_key(|id| std::cmp::Reverse(diagrams.node(*id).level));
            }
            functions.push(match operation {
                Operation::Constant(id) => *id,
                Operation::Symbol(symbol) => diagrams.variable(levels[*symbol]),
                Operation::Not => diagrams.not(inputs[0])?,
                Operation::All => inputs.iter().try_fold(TRUE, |all, next| diagrams.and(all, *next))?,
                Operation::Any => inputs.iter().try_fold(FALSE, |any, next| diagrams.or(any, *next))?,
                Operation::Exists => diagrams.exists(&[diagrams.node(inputs[0]).level], inputs[1])?,
                Operation::Count(allowed) => count(diagrams, allowed, &inputs)?,
                Operation::Table(table) => {
                    let low = diagrams.choose(inputs[1], table[1].into(), table[0].into())?;
                    let high = diagrams.choose(inputs[1], table[3].into(), table[2].into())?;
                    diagrams.choose(inputs[0], high, low)?
                }
            });
        }
        Ok(functions)
    }
}

fn allowed_counts(heap: &mut Heap, counts: Cell, most: usize) -> Result<Vec<bool>, Raise> {
    let mut allowed = vec![false; most + 1];
    for count in heap.expect_list(counts)? {
        let (low, high) = match heap.parts(count) {
            Some(("-", &[low, high])) => (low, high),
            _ => (count, count),
        };
        let (low, high) = (heap.expect_integer(low)?.max(0), heap.expect_integer(high)?.min(most as i64));
        if low <= high {
            allowed[low as usize..=high as usize].fill(true);
        }
    }
    Ok(allowed)
}

fn count(diagrams: &mut Diagrams, allowed: &[bool], inputs: &[Id]) -> Result<Id, Paused> {
    // The counts after the last change of `allowed` need not be told apart.
    let last = allowed.windows(2).rposition(|pair| pair[0] != pair[1]).map_or(0, |place| place + 1);
    // What the inputs so far must meet, by how many of the others are true.
    let mut needs: Vec<Id> = allowed[..=last].iter().map(|it| Id::from(*it)).collect();
    for (done, input) in inputs.iter().enumerate() {
        for others in 0..last.min(inputs.len() - done) {
            needs[others] = diagrams.choose(*input, needs[others + 1], needs[others])?;
        }
    }
    Ok(needs[0])
}
