//! Every nogood of a search with those that it was derived from, so that only the needed ones go to the checker.

use kernel::proof::Condition;

use super::Learner;
use super::literal::{Literal, View};
use super::names::Names;
use super::trail::Reason;

struct Entry {
    literals: Box<[Literal]>,
    sources: Box<[u32]>,
}

#[derive(Default)]
pub struct Record {
    names: Names,
    /// One for each conflict.
    entries: Vec<Entry>,
    /// Those of the conflict at hand.
    sources: Vec<u32>,
    /// The entries that a conclusion rests on directly.
    needed: Vec<u32>,
    /// The reasons of so many events at the root have been noted.
    noted_events: usize,
    pub bytes: usize,
}

impl Record {
    pub fn new(names: Names) -> Record {
        Record { names, ..Record::default() }
    }

    pub fn can_name(&self, view: View) -> bool {
        self.names.has(view)
    }

    /// The needed nogoods, in the order in which they were learned.
    pub fn into_nogoods(mut self) -> Vec<Vec<Condition>> {
        let mut is_needed = vec![false; self.entries.len()];
        while let Some(entry) = self.needed.pop() {
            if !std::mem::replace(&mut is_needed[entry as usize], true) {
                self.needed.extend(&self.entries[entry as usize].sources);
            }
        }
        let needed = self.entries.iter().zip(is_needed).filter(|entry| entry.1);
        needed
            .filter_map(|(entry, _)| entry.literals.iter().map(|&it| self.names.condition(it)).collect())
            .collect()
    }
}

impl Learner {
    #[inline]
    pub(super) fn may_mention(&self, view: View) -> bool {
        self.record.as_ref().is_none_or(|record| record.can_name(view))
    }

    fn entry_of(&self, reason: Reason) -> Option<u32> {
        let Reason::Clause(id) = reason else { return None };
        let clause = &self.clauses.all[id as usize];
        (clause.glue > 0).then(|| clause.learned_at as u32 - 1)
    }

    #[inline]
    pub(super) fn note_use(&mut self, reason: Reason) {
        let entry = if self.record.is_some() { self.entry_of(reason) } else { None };
        if let Some(record) = &mut self.record {
            record.sources.extend(entry);
        }
    }

    pub(super) fn note_nogood(&mut self, literals: &[Literal]) {
        let Some(record) = &mut self.record else { return };
        if literals.len() < 2 {
            record.needed.push(record.entries.len() as u32);
        }
        let entry = Entry { literals: literals.into(), sources: record.sources.drain(..).collect() };
        record.bytes += size_of::<Entry>() + size_of_val(literals) + size_of_val(&*entry.sources);
        record.entries.push(entry);
    }

    /// Marks the clauses that the present bounds rest on. Those at the root must be marked before any is forgotten.
    pub(super) fn note_reasons(&mut self) {
        let Some(mut record) = self.record.take() else { return };
        let events = &self.trail.events;
        record
            .needed
            .extend(events[record.noted_events..].iter().filter_map(|event| self.entry_of(event.reason)));
        record.noted_events = events.partition_point(|event| event.level == 0);
        self.record = Some(record);
    }
}
