//! Clauses kept as data: dynamic predicates, and large tables of static ones.
//!
//! A search sees the relation as it was when the search began (the logical update view).

mod chain;
mod clash;
mod cursor;
mod index;
mod planning;
mod relation;
mod shape;
mod spares;

use std::cell::Cell as Shared;
use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use kernel::atom;
use kernel::program::{Clause, PredicateKey, Theory};
use kernel::term::Atom;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

pub use cursor::Cursor;
pub use spares::is_worth_keeping;

use super::memory::cell::tag;
use super::memory::heap::{Heap, Stored, argument_range};
use super::{Cell, Machine};
use relation::Relation;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RelationId(pub(super) u32);

/// What a proof says when a record is used.
#[derive(Clone)]
pub enum Origin {
    Asserted,
    Source(Rc<Clause>),
}

pub struct Record {
    /// The head of a fact, otherwise `Head :- Body`.
    term: Stored,
    /// Where the arguments of the head are in that.
    arguments: Range<u32>,
    /// Below the roots of those there are only variables.
    is_shallow: bool,
    pub is_rule: bool,
    /// Its body is known to have no variable that stands for a goal.
    pub has_plain_body: Shared<bool>,
    pub origin: Origin,
    relation: Rc<Shared<RelationId>>,
    /// The generation that added it. For a clause of the program it is its number, which is the same in every run.
    pub born: u64,
    died: Shared<u64>,
    /// The clauses of a relation are in the order of their ranks.
    rank: i64,
    /// For a rule: how often it has run, and its code once that is worth having.
    pub(super) runs: Shared<u32>,
    pub(super) code: Shared<u32>,
}

/// With the allocator's share, and its entry in the chain of all.
const RECORD_OVERHEAD: usize = size_of::<Record>() + 64;
const RELATION_OVERHEAD: usize = 512;
const REFERENCE_OVERHEAD: usize = 32;

impl Record {
    pub fn relation(&self) -> RelationId {
        self.relation.get()
    }

    pub fn is_alive(&self) -> bool {
        self.died.get() == u64::MAX
    }

    fn bytes(&self) -> usize {
        self.term.bytes() + RECORD_OVERHEAD
    }

    /// A new instance: the head and the body.
    #[inline]
    pub fn load(&self, heap: &mut Heap) -> (Cell, Cell) {
        let term = heap.load(&self.term);
        match heap.arguments(term) {
            [head, body] if self.is_rule => (*head, *body),
            _ => (term, Cell::TRUE),
        }
    }

    #[inline(always)]
    fn arguments(&self) -> &[Cell] {
        &self.term.cells[self.arguments.start as usize..self.arguments.end as usize]
    }

    pub fn has_open_argument(&self) -> bool {
        self.arguments().iter().any(|argument| argument.is_var())
    }

    /// Unifies a new instance of a fact with the arguments of a goal. One of atoms and small integers is not copied.
    #[inline(always)]
    pub fn unify_fact(&self, heap: &mut Heap, arguments: &[Cell]) -> bool {
        let mut instance = None;
        for (place, (pattern, argument)) in self.arguments().iter().zip(arguments).enumerate() {
            let unifies = if pattern.tag() >= tag::NAME {
                heap.get_constant(*argument, *pattern)
            } else {
                let head = *instance.get_or_insert_with(|| heap.load(&self.term));
                heap.unify(heap.arguments(head)[place], *argument)
            };
            if !unifies {
                return false;
            }
        }
        true
    }
}

pub struct Database {
    relations: IndexMap<PredicateKey, Relation, FxBuildHasher>,
    generation: u64,
    bytes: usize,
    incremental_reads: Vec<RelationId>,
    /// The live records that the program has had a reference to, by the generation that added them.
    referred_to: FxHashMap<u64, Rc<Record>>,
    loans: Vec<spares::Loan>,
    /// The relations of clauses, by the names of their predicates.
    named: FxHashMap<Atom, SmallVec<[RelationId; 2]>>,
    /// Dynamic relations by the module and the functor that a head was written with, to spare resolving it again.
    written_as: FxHashMap<(Atom, Cell), RelationId>,
}

impl Database {
    pub fn new(theory: &Theory) -> Database {
        let (relations, incremental_reads, referred_to, loans, named, written_as) = Default::default();
        Database {
            relations,
            generation: theory.clauses.len() as u64,
            bytes: 0,
            incremental_reads,
            referred_to,
            loans,
            named,
            written_as,
        }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.relations.len() * RELATION_OVERHEAD + self.referred_to.len() * REFERENCE_OVERHEAD
    }

    fn open(&mut self, key: PredicateKey) -> RelationId {
        let entry = self.relations.entry(key);
        let id = RelationId(entry.index() as u32);
        entry.or_default().id.set(id);
        id
    }

    pub fn key(&self, relation: RelationId) -> PredicateKey {
        *self.relations.as_slice().get_index(relation.0 as usize).expect("relations are never removed").0
    }

    /// How many clauses a relation has now.
    pub fn count(&self, relation: RelationId) -> usize {
        self.relations[relation.0 as usize].alive
    }

    /// The generation of a relation's last change.
    pub fn changed_at(&self, relation: RelationId) -> u64 {
        self.relations[relation.0 as usize].changed_at
    }

    /// Has incremental tables follow the changes of a relation.
    pub fn set_incremental(&mut self, relation: RelationId) {
        self.relations[relation.0 as usize].incremental = true;
    }

    /// The incremental relations that have been searched since this was last asked.
    pub fn take_incremental_reads(&mut self) -> Vec<RelationId> {
        for relation in &self.incremental_reads {
            self.relations[relation.0 as usize].was_read = false;
        }
        std::mem::take(&mut self.incremental_reads)
    }

    /// Adds a clause, last or first. `head` is callable and has no module.
    pub fn add(
        &mut self,
        heap: &mut Heap,
        relation: RelationId,
        clause: NewClause,
        last: bool,
    ) -> Rc<Record> {
        let is_rule = heap.deref(clause.body) != Cell::TRUE;
        let term =
            if is_rule { heap.compound(atom!(":-"), &[clause.head, clause.body]) } else { clause.head };
        self.generation += 1;
        let born = match &clause.origin {
            Origin::Source(source) if source.span.is_some() => source.number.into(),
            _ => self.generation,
        };
        let term = heap.store(term);
        let head = if is_rule { term.arguments(term.cells[0])[0] } else { term.cells[0] };
        let Range { start, end } = argument_range(&term.cells, head);
        let is_shallow = |argument: &Cell| term.arguments(*argument).iter().all(|part| part.is_var());
        let relation = &mut self.relations[relation.0 as usize];
        let record = Rc::new(Record {
            arguments: start as u32..end as u32,
            is_shallow: term.arguments(head).iter().all(is_shallow),
            term,
            is_rule,
            has_plain_body: Shared::new(!is_rule || matches!(clause.origin, Origin::Asserted)),
            origin: clause.origin,
            relation: relation.id.clone(),
            born,
            died: Shared::new(u64::MAX),
            rank: relation.next_rank(last),
            runs: Shared::new(0),
            code: Shared::new(0),
        });
        self.bytes += record.bytes();
        relation.add(&record, last);
        relation.changed_at = self.generation;
        record
    }

    /// Removes a clause, unless it is gone already.
    pub fn erase(&mut self, record: &Record) {
        if record.is_alive() {
            self.generation += 1;
            record.died.set(self.generation);
            self.bytes -= record.bytes();
            if !self.referred_to.is_empty() {
                self.referred_to.remove(&record.born);
            }
            self.relations[record.relation().0 as usize].note_erased(record);
            self.relations[record.relation().0 as usize].changed_at = self.generation;
        }
    }

    /// A number by which `referent` finds the record for as long as it is alive.
    pub fn refer_to(&mut self, record: &Rc<Record>) -> u64 {
        if record.is_alive() {
            self.referred_to.insert(record.born, record.clone());
        }
        record.born
    }

    pub fn referent(&self, number: u64) -> Option<Rc<Record>> {
        self.referred_to.get(&number).cloned()
    }

    /// The clause that so many come before.
    pub fn nth(&mut self, heap: &Heap, relation: RelationId, place: usize) -> Option<Rc<Record>> {
        self.relations[relation.0 as usize].nth(heap, place)
    }

    /// How many clauses come before this one.
    pub fn place_of(&mut self, heap: &Heap, record: &Record) -> usize {
        self.relations[record.relation().0 as usize].place_of(heap, record)
    }

    /// The relation that was noted for heads with this functor in this module, if it is still dynamic.
    #[inline]
    pub fn recall_dynamic(&self, module: Atom, functor: Cell) -> Option<RelationId> {
        let relation = *self.written_as.get(&(module, functor))?;
        self.relations[relation.0 as usize].dynamic.then_some(relation)
    }

    pub fn note_dynamic(&mut self, module: Atom, functor: Cell, relation: RelationId) {
        self.written_as.insert((module, functor), relation);
    }

    /// The clauses whose heads may unify with a goal that has these arguments.
    #[inline(never)]
    pub fn search(&mut self, heap: &Heap, relation: RelationId, arguments: &[Cell]) -> Cursor {
        self.search_in_line(heap, relation, arguments)
    }

    /// `search`, for the machine's calls.
    #[inline(always)]
    pub fn search_in_line(&mut self, heap: &Heap, relation: RelationId, arguments: &[Cell]) -> Cursor {
        let searched = &mut self.relations[relation.0 as usize];
        if searched.incremental && !std::mem::replace(&mut searched.was_read, true) {
            self.incremental_reads.push(relation);
        }
        searched.search(heap, arguments, self.generation)
    }
}

pub struct NewClause {
    pub head: Cell,
    pub body: Cell,
    pub origin: Origin,
}

impl Machine {
    /// The clauses of a predicate as data, read from the program on first use if it is static.
    pub fn relation(&mut self, key: PredicateKey) -> RelationId {
        let known = self.database.relations.len();
        let relation = self.database.open(key);
        if relation.0 as usize != known {
            return relation;
        }
        self.database.named.entry(key.name).or_default().push(relation);
        if let Some(predicate) = self.theory.predicate(key) {
            self.database.relations[known].dynamic = predicate.dynamic;
            self.database.relations[known].incremental = predicate.promises.incremental;
            if predicate.dynamic {
                return relation;
            } else if is_worth_keeping(&predicate) {
                self.take_spare(relation, &predicate);
            } else {
                predicate.clauses.iter().for_each(|clause| _ = self.add_source_clause(relation, clause));
            }
        }
        relation
    }

    pub(super) fn add_source_clause(&mut self, relation: RelationId, clause: &Rc<Clause>) -> Rc<Record> {
        let (top, mut variables) = (self.heap.top(), Vec::new());
        let head = self.heap.import(&clause.head, &mut variables);
        let body = self.heap.import(&clause.body, &mut variables);
        let clause = NewClause { head, body, origin: Origin::Source(clause.clone()) };
        let record = self.database.add(&mut self.heap, relation, clause, true);
        self.heap.discard_from(top);
        record
    }

    pub fn is_dynamic(&self, key: PredicateKey) -> bool {
        match self.database.relations.get(&key) {
            Some(relation) => relation.dynamic,
            None => self.theory.predicate(key).is_some_and(|predicate| predicate.dynamic),
        }
    }

    /// Makes a predicate that is not static dynamic or, with `false`, unknown again.
    pub fn set_dynamic(&mut self, key: PredicateKey, dynamic: bool) -> RelationId {
        let relation = self.relation(key);
        self.database.relations[relation.0 as usize].dynamic = dynamic;
        self.database.relations[relation.0 as usize].abolished = !dynamic;
        relation
    }

    pub(super) fn is_abolished(&self, relation: RelationId) -> bool {
        self.database.relations[relation.0 as usize].abolished
    }

    /// Those of `dynamic_predicates` that have this name.
    pub fn dynamic_predicates_named(&self, name: Atom) -> Vec<PredicateKey> {
        let relations = self.database.named.get(&name).into_iter().flatten();
        let dynamic = relations.filter(|relation| self.database.relations[relation.0 as usize].dynamic);
        dynamic.map(|relation| self.database.key(*relation)).collect()
    }

    /// The dynamic predicates, declared or made by the run.
    pub fn dynamic_predicates(&self) -> Vec<PredicateKey> {
        let relations = self.database.relations.iter();
        relations.filter(|(_, relation)| relation.dynamic).map(|(key, _)| *key).collect()
    }
}
