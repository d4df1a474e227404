//! The new conclusions of one rule's turn, each with the first way to reach it, and their order.
//!
//! In a large relation, telling whether a row is new is mostly waiting for memory. So rows are taken in batches,
//! and what each will read is first touched in a loop of its own, where the processor can wait for many at once.

use std::hint::black_box;

use super::derivation::Derivation;
use super::facts::Facts;
use super::firing::Activation;
use super::rule::Rule;
use super::slots::{BYTES_PER_SLOT, Slots};
use super::values::{Value, append, are_equal, hash_of_values};
use crate::engine::RunError;

const BATCH: usize = 64;
/// So many rows, with their table, are still in the cache.
const CACHED_ROWS: usize = 1 << 15;

/// Heads that are yet to be looked for, with rows and choices as wide as those of conclusions.
#[derive(Default)]
struct Batch {
    /// Each with its relation.
    hashes: Vec<(u32, usize)>,
    rows: Vec<Value>,
    choices: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Found {
    count: usize,
    /// A row for each conclusion, as wide as the widest head.
    rows: Vec<Value>,
    row_width: usize,
    /// The least choices that lead to each. The last is the place of its head.
    choices: Vec<u32>,
    choice_count: usize,
    slots: Slots,
    /// In a proving run.
    derivations: Vec<Derivation>,
    derivation_bytes: usize,
    /// Once sorted, unless they were found in order: their numbers, in the low bits.
    sorted: Vec<u64>,
    /// How many have been taken.
    taken: usize,
    /// The head that is being noted.
    row: Vec<Value>,
    batch: Batch,
}

pub(super) struct Conclusion<'a> {
    pub head: usize,
    /// It may go on beyond the head's arity.
    pub row: &'a [Value],
    pub derivation: Option<Derivation>,
}

fn bits_for(number: u32) -> u32 {
    u32::BITS - number.leading_zeros()
}

/// The hash of a row among those of all relations.
#[inline(always)]
fn salted(hash: u32, relation: usize) -> u32 {
    hash ^ (relation as u32).wrapping_mul(0x9E37_79B9)
}

#[inline(always)]
fn pad(rows: &mut Vec<Value>, length: usize) {
    if rows.len() < length {
        rows.resize(length, Value::UNBOUND);
    }
}

impl Batch {
    fn clear(&mut self) {
        self.hashes.clear();
        self.rows.clear();
        self.choices.clear();
    }
}

impl Found {
    /// Empties it, and returns how many choices an activation of this rule is to have.
    pub fn begin(&mut self, rule: &Rule) -> usize {
        self.rows.clear();
        self.choices.clear();
        self.slots.clear();
        self.derivations.clear();
        self.sorted.clear();
        self.batch.clear();
        (self.count, self.taken, self.derivation_bytes) = (0, 0, 0);
        self.row_width = rule.heads.iter().map(|head| head.term.args().len()).max().unwrap_or(0);
        self.choice_count = 1 + rule.alternatives.iter().map(|steps| steps.len()).max().unwrap_or(0);
        self.choice_count
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.rows)
            + size_of_val(&*self.choices)
            + self.count * (BYTES_PER_SLOT + size_of::<u64>())
            + self.derivation_bytes
    }

    #[inline(always)]
    fn choices_of(&self, number: usize) -> &[u32] {
        &self.choices[number * self.choice_count..][..self.choice_count]
    }

    #[inline(always)]
    fn head_in(&self, rule: &Rule, number: usize) -> usize {
        if rule.heads.len() == 1 { 0 } else { self.choices[(number + 1) * self.choice_count - 1] as usize }
    }

    #[inline(always)]
    pub fn note(
        &mut self,
        activation: &mut Activation<'_>,
        facts: &mut Facts,
        proving: bool,
    ) -> Result<(), RunError> {
        let mut with_witnesses = None;
        for (place, head) in activation.rule.heads.iter().enumerate() {
            if !head.template.build(activation.registers, &mut facts.values, &mut self.row) {
                let registers = match &mut with_witnesses {
                    Some(registers) => registers,
                    unmade => unmade.insert(activation.with_witnesses(facts)?),
                };
                head.template.build(registers, &mut facts.values, &mut self.row);
            }
            let (hash, rows) = (hash_of_values(&self.row), &facts.relations[head.relation].rows);
            activation.choices[self.choice_count - 1] = place as u32;
            if rows.count() as usize + self.count > CACHED_ROWS
                && !proving
                && activation.condition().is_none()
                && self.row.iter().all(|value| facts.values.is_kept(*value))
            {
                let batch = &mut self.batch;
                batch.hashes.push((hash, head.relation));
                append(&mut batch.rows, &self.row);
                pad(&mut batch.rows, batch.hashes.len() * self.row_width);
                append(&mut batch.choices, activation.choices);
                if batch.hashes.len() == BATCH {
                    self.note_batch(activation.rule, facts);
                }
            } else if rows.position(hash, &self.row).is_none() {
                self.note_at_once(activation, head.relation, hash, facts, proving)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn note_batch(&mut self, rule: &Rule, facts: &Facts) {
        let mut batch = std::mem::take(&mut self.batch);
        let rows = |relation: usize| &facts.relations[relation].rows;
        black_box(batch.hashes.iter().fold(0, |all, &(hash, relation)| {
            all ^ rows(relation).touch_slot(hash) ^ self.slots.touch(salted(hash, relation))
        }));
        black_box(batch.hashes.iter().fold(0, |all, &(hash, relation)| all ^ rows(relation).touch_row(hash)));
        for (place, &(hash, relation)) in batch.hashes.iter().enumerate() {
            let row = &batch.rows[place * self.row_width..][..rows(relation).arity];
            if rows(relation).position(hash, row).is_none() {
                let choices = &batch.choices[place * self.choice_count..][..self.choice_count];
                self.record(rule, relation, row, hash, choices);
            }
        }
        batch.clear();
        self.batch = batch;
    }

    /// The head that is being noted is no fact yet.
    fn note_at_once(
        &mut self,
        activation: &Activation<'_>,
        relation: usize,
        hash: u32,
        facts: &mut Facts,
        proving: bool,
    ) -> Result<(), RunError> {
        activation.require_decided()?;
        // Those found in order need no sorting.
        if !self.batch.hashes.is_empty() {
            self.note_batch(activation.rule, facts);
        }
        let row = std::mem::take(&mut self.row);
        if let Some(number) = self.record(activation.rule, relation, &row, hash, activation.choices) {
            facts.values.keep();
            if proving {
                let derivation = activation.derivation(facts.relations[relation].name, &row, facts)?;
                if number == self.derivations.len() {
                    self.derivation_bytes += derivation.bytes();
                    self.derivations.push(derivation);
                } else {
                    self.derivations[number] = derivation;
                }
            }
        }
        self.row = row;
        Ok(())
    }

    /// Returns the number of the conclusion, if these are the least choices so far that lead to it.
    #[inline(always)]
    fn record(
        &mut self,
        rule: &Rule,
        relation: usize,
        row: &[Value],
        hash: u32,
        choices: &[u32],
    ) -> Option<usize> {
        let hash = salted(hash, relation);
        let known = self.slots.find(hash, |number| {
            are_equal(&self.rows[number as usize * self.row_width..][..row.len()], row)
                && rule.heads[self.head_in(rule, number as usize)].relation == relation
        });
        let Some(number) = known.map(|number| number as usize) else {
            self.slots.insert(hash, self.count as u32);
            self.count += 1;
            append(&mut self.rows, row);
            pad(&mut self.rows, self.count * self.row_width);
            append(&mut self.choices, choices);
            return Some(self.count - 1);
        };
        (choices < self.choices_of(number)).then(|| {
            self.choices[number * self.choice_count..][..self.choice_count].copy_from_slice(choices);
            number
        })
    }

    /// When the search is over.
    pub fn finish(&mut self, rule: &Rule, facts: &Facts) {
        if !self.batch.hashes.is_empty() {
            self.note_batch(rule, facts);
        }
        self.sort();
    }

    /// Puts them in depth-first order. As many leading bits of the choices as fit beside a conclusion's number are
    /// packed into one word, which mostly settles it.
    fn sort(&mut self) {
        if (1..self.count).all(|number| self.choices_of(number - 1) < self.choices_of(number)) {
            return;
        }
        let mut widths = vec![0; self.choice_count];
        for choices in self.choices.chunks(self.choice_count) {
            widths.iter_mut().zip(choices).for_each(|(all, choice)| *all |= choice);
        }
        let number_bits = bits_for(self.count as u32);
        let mut room = u64::BITS - number_bits;
        // For each choice, the bits that are taken and those below that are left out.
        let fields: Vec<(u32, u32)> = Vec::from_iter(widths.into_iter().map(|all| {
            let taken = bits_for(all).min(room);
            room -= taken;
            (taken, bits_for(all) - taken)
        }));
        let mut sorted = std::mem::take(&mut self.sorted);
        sorted.extend(self.choices.chunks(self.choice_count).zip(0..).map(|(choices, number)| {
            let pack = |word: u64, (choice, (taken, left)): (&u32, &(u32, u32))| {
                word << taken | u64::from(*choice) >> left
            };
            choices.iter().zip(&fields).fold(0, pack) << number_bits | number
        }));
        sorted.sort_unstable();
        if fields.iter().any(|(_, left)| *left > 0) {
            for tied in sorted.chunk_by_mut(|left, right| left >> number_bits == right >> number_bits) {
                tied.sort_unstable_by_key(|word| self.choices_of(self.number_in(*word)));
            }
        }
        self.sorted = sorted;
    }

    fn number_in(&self, word: u64) -> usize {
        (word & ((1 << bits_for(self.count as u32)) - 1)) as usize
    }

    #[inline(always)]
    fn number_at(&self, place: usize) -> usize {
        self.sorted.get(place).map_or(place, |word| self.number_in(*word))
    }

    /// Touches the next batch of conclusions, and where they will go.
    fn look_ahead(&self, rule: &Rule, facts: &Facts) {
        let numbers = (self.taken..self.count.min(self.taken + BATCH)).map(|place| self.number_at(place));
        black_box(
            numbers.clone().fold(0, |all, number| {
                all ^ self.rows.get(number * self.row_width).map_or(0, |value| value.0)
            }),
        );
        black_box(numbers.fold(0, |all, number| {
            let rows = &facts.relations[rule.heads[self.head_in(rule, number)].relation].rows;
            all ^ rows.touch_slot(hash_of_values(&self.rows[number * self.row_width..][..rows.arity]))
        }));
    }

    /// The next in order.
    #[inline]
    pub fn take(&mut self, rule: &Rule, facts: &Facts) -> Option<Conclusion<'_>> {
        if self.is_taken() {
            return None;
        }
        if self.taken.is_multiple_of(BATCH) {
            self.look_ahead(rule, facts);
        }
        let number = self.number_at(self.taken);
        self.taken += 1;
        let derivation = self.derivations.get_mut(number).map(std::mem::take);
        Some(Conclusion {
            head: self.head_in(rule, number),
            row: &self.rows[number * self.row_width..],
            derivation,
        })
    }

    pub fn is_taken(&self) -> bool {
        self.taken == self.count
    }
}
