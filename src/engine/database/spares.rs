//! The records and indexes of a large predicate, kept with the program from one run to the next.
//!
//! A run takes a relation for its own, and puts it back only if it has not changed it. So no run can see what
//! another asserts or retracts, and one that finds no spare, because others are still under way, builds its own.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use kernel::program::{Clause, Predicate};

use super::relation::Relation;
use super::{Database, Origin, Record, RelationId};
use crate::engine::{Heap, Machine};

/// For a predicate and its revisions together.
const MAX_SPARES: usize = 4;

/// A smaller predicate is quickly built.
const LEAST_CLAUSES: usize = 129;

/// The one used last is last.
#[derive(Default)]
struct Spares(RefCell<Vec<Spare>>);

struct Spare {
    relation: Relation,
    contents: Contents,
}

struct Contents {
    /// Weak, since the predicate holds its spares.
    predicate: Weak<Predicate>,
    /// One for each of its clauses.
    records: Vec<Rc<Record>>,
    /// The records of its rules, whose code is one run's.
    rules: Vec<Rc<Record>>,
}

/// A relation that is to go back.
pub(super) struct Loan {
    relation: RelationId,
    contents: Contents,
    home: Rc<Spares>,
}

pub fn is_worth_keeping(predicate: &Predicate) -> bool {
    !predicate.bundled && predicate.clauses.len() >= LEAST_CLAUSES
}

fn is_of(record: &Record, clause: &Rc<Clause>) -> bool {
    matches!(&record.origin, Origin::Source(own) if Rc::ptr_eq(own, clause))
}

impl Spare {
    /// The places of the records to erase, if a few erasures and additions at the end would give these clauses.
    fn way_to(&self, clauses: &[Rc<Clause>]) -> Option<Vec<usize>> {
        let (records, mut erased) = (&self.contents.records, Vec::new());
        for (place, record) in records.iter().enumerate() {
            if !clauses.get(place - erased.len()).is_some_and(|clause| is_of(record, clause)) {
                erased.push(place);
                if erased.len() > records.len() / 8 {
                    return None;
                }
            }
        }
        Some(erased)
    }

    fn erase(&mut self, places: &[usize]) {
        for place in places {
            let record = &self.contents.records[*place];
            record.died.set(0);
            self.relation.note_erased(record);
        }
        if !places.is_empty() {
            self.contents.records.retain(|record| record.is_alive());
        }
    }
}

impl Spares {
    /// A relation that has the first clauses of the predicate, and no others.
    fn take(&self, predicate: &Rc<Predicate>) -> Option<Spare> {
        let mut spares = self.0.borrow_mut();
        if let Some(place) =
            spares.iter().position(|it| it.contents.predicate.as_ptr() == Rc::as_ptr(predicate))
        {
            return Some(spares.remove(place));
        }
        let (place, erased) = (0..spares.len())
            .rev()
            .find_map(|place| Some((place, spares[place].way_to(&predicate.clauses)?)))?;
        let mut spare = spares.remove(place);
        spare.erase(&erased);
        Some(spare)
    }
}

impl Machine {
    /// Fills a relation that is empty with all the clauses of its predicate.
    pub fn take_spare(&mut self, relation: RelationId, predicate: &Rc<Predicate>) {
        let home = predicate.memo.of_lineage::<Spares>();
        let mut contents = Contents { predicate: Weak::new(), records: Vec::new(), rules: Vec::new() };
        if let Some(spare) = home.take(predicate) {
            self.database.install(&self.heap, relation, spare.relation);
            contents = spare.contents;
        }
        contents.predicate = Rc::downgrade(predicate);
        for rule in &contents.rules {
            rule.code.set(0);
        }
        // References are numbered by generation, and must not depend on how much was left to do here.
        let generation = self.database.generation;
        for clause in &predicate.clauses[contents.records.len()..] {
            let record = self.add_source_clause(relation, clause);
            contents.rules.extend(record.is_rule.then(|| record.clone()));
            contents.records.push(record);
        }
        self.database.generation = generation;
        self.database.relations[relation.0 as usize].changed_at = 0;
        // A record that did not fit in memory is not whole.
        if self.heap.check_room().is_ok() {
            self.database.loans.push(Loan { relation, contents, home });
        }
    }
}

impl Database {
    fn install(&mut self, heap: &Heap, relation: RelationId, earlier: Relation) {
        self.bytes += earlier.alive_bytes;
        self.generation = self.generation.max(earlier.changed_at);
        self.relations[relation.0 as usize].take_over(heap, earlier);
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        for Loan { relation, contents, home } in self.loans.drain(..) {
            let relation = std::mem::take(&mut self.relations[relation.0 as usize]);
            if relation.changed_at == 0 && !relation.abolished {
                let mut spares = home.0.borrow_mut();
                if spares.len() == MAX_SPARES {
                    spares.remove(0);
                }
                spares.push(Spare { relation, contents });
            }
        }
    }
}
