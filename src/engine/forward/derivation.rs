//! How each fact was derived. Most derivations are a few numbers, and become lemmas only if a proof cites them.

use std::cell::OnceCell;

use kernel::program::Theory;
use kernel::term::Term;

use super::facts::Facts;
use super::values::Value;
use crate::engine::Machine;
use crate::engine::proving::lemma::{Entry, Lemma, LemmaId};

/// The lemmas of derived facts are numbered from here, apart from the machine's own. No run has memory for so many
/// of either, and a saved log has room for no more.
const FIRST_LEMMA: u32 = 1 << 28;
/// A rough share of an entry's values.
const BYTES_PER_ENTRY: usize = size_of::<Entry>() + 128;

/// In place of a relation: the side of an `or` follows.
pub(super) const SIDE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Derivation {
    /// The rule's number, the values of its variables, then a relation and a row for each fact that it used.
    numbers: Box<[u32]>,
    lemma: OnceCell<Box<Lemma>>,
}

impl Derivation {
    pub fn of_numbers(numbers: &[u32]) -> Derivation {
        Derivation { numbers: numbers.into(), lemma: OnceCell::new() }
    }

    pub fn of_lemma(lemma: Lemma) -> Derivation {
        Derivation { numbers: Box::default(), lemma: Box::new(lemma).into() }
    }

    pub fn bytes(&self) -> usize {
        let written =
            self.lemma.get().map_or(0, |it| size_of::<Lemma>() + it.entries.len() * BYTES_PER_ENTRY);
        2 * size_of::<Derivation>() + size_of_val(&*self.numbers) + written
    }
}

impl Facts {
    /// In a proving run, the lemma of a fact by its place in the order derived.
    pub fn lemma_id(&self, number: usize) -> Option<LemmaId> {
        (number < self.derivations.len()).then(|| LemmaId(FIRST_LEMMA + number as u32))
    }

    /// In a proving run, the lemma of a row that is not stated.
    pub(super) fn lemma_of_row(&self, relation: usize, row: u32) -> Option<LemmaId> {
        let relation = &self.relations[relation];
        self.lemma_id(*relation.numbers.get(row as usize - relation.stated.len())? as usize)
    }

    /// Appends what the machine would have logged for the use of a row.
    pub(super) fn log_row(&self, id: usize, row: u32, entries: &mut Vec<Entry>) {
        let relation = &self.relations[id];
        if let Some(clause) = relation.stated.get(row as usize) {
            entries.push(Entry::Clause(clause.clone(), Vec::new()));
        } else if let Some(solution) = relation.solved.get(row as usize) {
            entries.extend_from_slice(&solution.entries);
        } else {
            entries.extend(self.lemma_of_row(id, row).map(Entry::Lemma));
        }
    }

    fn write_lemma(&self, theory: &Theory, goal: Term, numbers: &[u32]) -> Lemma {
        let rule = &theory.clauses[numbers[0] as usize - 1];
        let (values, uses) = numbers[1..].split_at(rule.variables.len());
        let mut variable_count = 0;
        let values = values.iter().map(|value| match Value(*value) {
            Value::UNBOUND => {
                variable_count += 1;
                Term::Var(variable_count - 1)
            }
            value => self.values.term(value),
        });
        let mut entries = Vec::with_capacity(1 + uses.len() / 2);
        entries.push(Entry::Firing(rule.clone(), values.collect()));
        for used in uses.chunks(2) {
            match used[0] {
                SIDE => entries.push(Entry::Branch { second: used[1] == 1 }),
                relation => self.log_row(relation as usize, used[1], &mut entries),
            }
        }
        Lemma { goal, entries, variable_count }
    }
}

impl Machine {
    /// What an entry of the log cites.
    pub fn lemma(&self, id: LemmaId) -> Option<&Lemma> {
        let Some(number) = id.0.checked_sub(FIRST_LEMMA) else { return self.lemmas.get(id) };
        let Derivation { numbers, lemma } = self.facts.derivations.get(number as usize)?;
        Some(lemma.get_or_init(|| {
            let goal = self.facts.derived(number as usize).unwrap_or(Term::TRUE);
            Box::new(self.facts.write_lemma(&self.theory, goal, numbers))
        }))
    }
}
