//! The copy of an answer's log, which costs far less than building steps that nobody may ask for.

use kernel::budget;
use kernel::term::Term;

use super::lemma::Entry;
use crate::engine::{Cell, Exporter, Heap, Machine, Stored};

/// Stands for the next of the stored terms.
const STORED: Cell = Cell::NIL;
/// The low bits of a header count the entry's values, and the others are its tag.
const COUNT_BITS: u32 = Cell::MAX_ARITY.count_ones();

pub struct SavedLog {
    /// The entries, from the end: each has a header, and then its values. Only small integers are here themselves.
    cells: Box<[Cell]>,
    /// A list of the values of the goal's variables, and then of those that the entries have as `STORED`.
    terms: Stored,
    variables: usize,
}

impl SavedLog {
    pub fn new(machine: &mut Machine) -> SavedLog {
        let (heap, mut cells, mut terms) = (&mut machine.heap, Vec::with_capacity(512), Vec::new());
        for (tag, values) in machine.log.records(heap) {
            for value in values.iter().rev().map(|value| heap.deref(*value)) {
                let is_small = value.as_small().is_some();
                cells.push(if is_small { value } else { STORED });
                terms.extend((!is_small).then_some(value));
            }
            cells.push(Cell::small(tag << COUNT_BITS | values.len() as i64));
        }
        heap.note_work(cells.len());
        terms.extend(machine.goal_variables.iter().rev());
        terms.reverse();
        let list = heap.list(&terms);
        SavedLog { cells: cells[..].into(), terms: heap.store(list), variables: machine.goal_variables.len() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.cells) + self.terms.bytes()
    }

    /// The values of the goal's variables, and the entries, oldest first.
    pub fn export(&self, machine: &Machine, exporter: &mut Exporter) -> (Vec<Term>, Vec<Entry>) {
        let (mut heap, mut terms) = (Heap::default(), Vec::new());
        let list = heap.load(&self.terms);
        heap.walk_list(list, |term| terms.push(term));
        let mut terms = terms.into_iter().map(|term| exporter.export(&heap, term));
        let variables = terms.by_ref().take(self.variables).collect();
        let (mut cells, mut entries) = (self.cells.iter().rev(), Vec::new());
        while let Some(header) = cells.next().map(|header| header.value()).filter(|_| !budget::is_spent()) {
            let values = cells.by_ref().take(header as usize & Cell::MAX_ARITY);
            let values = values.filter_map(|value| value.as_small().map(Term::Int).or_else(|| terms.next()));
            entries.push(machine.log.entry(&machine.theory, header >> COUNT_BITS, values.collect()));
        }
        (variables, entries)
    }
}
