//! The program's predicates while it loads, and the dynamic ones of the library.
//!
//! A clause is added in constant time, and a call sees the clauses as they were when it began (the logical
//! update view): rows are only appended, and an erased one keeps the generation at which it went.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::super::code::{Body, Origin, Procedure};
use super::super::heap::Value;
use super::super::hints::Lead;
use super::super::machine::Machine;
use super::super::rows::{Candidates, Rows};
use super::super::tasks::{Alternative, Place, Task};
use super::super::{Outcome, Unsettled};
use super::LoadingChoice;
use crate::atom;
use crate::library::MetaArgument;
use crate::program::{Clause, Predicate, PredicateKey, is_library_module};
use crate::term::{Atom, Term};

const NEVER: u64 = u64::MAX;

#[derive(Default)]
pub struct Database {
    relations: indexmap::IndexMap<PredicateKey, Relation, FxBuildHasher>,
    /// How many clauses have been erased.
    generation: u64,
    /// How often the machine's code has been thrown away.
    epoch: u64,
}

#[derive(Default)]
struct Relation {
    is_dynamic: bool,
    tabling: Option<Vec<Term>>,
    /// For a tabled one, its epoch and its place in the machine's code, until it changes.
    procedure: Option<(u64, usize)>,
    sides: Rc<RefCell<[Side; 2]>>,
    live: usize,
    is_used: Cell<bool>,
}

/// The clauses that were added in front, latest last, or those that were added behind.
#[derive(Default)]
struct Side {
    heads: Rows,
    clauses: Vec<Rc<Stored>>,
}

struct Stored {
    clause: Clause,
    module: Atom,
    /// With its epoch.
    body: RefCell<Option<(u64, Rc<Body>)>>,
    erased_at: Cell<u64>,
}

impl Side {
    fn push(&mut self, stored: Rc<Stored>) {
        self.heads.push(stored.clause.head.clone());
        self.clauses.push(stored);
    }
}

impl Relation {
    fn clauses(&self) -> Vec<Rc<Stored>> {
        let [front, back] = &*self.sides.borrow();
        let all = front.clauses.iter().rev().chain(&back.clauses);
        all.filter(|stored| stored.erased_at.get() == NEVER).cloned().collect()
    }

    /// Leaves out the erased clauses once they are the greater part. Open calls keep the old rows.
    fn compact(&mut self) {
        let rows: usize = self.sides.borrow().iter().map(|side| side.clauses.len()).sum();
        if rows > 2 * self.live + 8 {
            let mut back = Side::default();
            self.clauses().into_iter().for_each(|stored| back.push(stored));
            self.sides = Rc::new(RefCell::new([Side::default(), back]));
        }
    }
}

impl Database {
    pub fn declare(&mut self, predicate: &Predicate) {
        let relation = self.relations.entry(predicate.key).or_default();
        relation.is_dynamic |= predicate.dynamic;
        relation.tabling.clone_from(&predicate.tabling);
    }

    pub fn add(&mut self, key: PredicateKey, module: Atom, clause: Clause, is_last: bool) {
        let relation = self.relations.entry(key).or_default();
        let stored = Stored { clause, module, body: RefCell::default(), erased_at: Cell::new(NEVER) };
        relation.sides.borrow_mut()[usize::from(is_last)].push(Rc::new(stored));
        (relation.live, relation.procedure) = (relation.live + 1, None);
    }

    fn erase(&mut self, key: PredicateKey, stored: &Stored) {
        self.generation += 1;
        stored.erased_at.set(self.generation);
        let relation = &mut self.relations[&key];
        (relation.live, relation.procedure) = (relation.live - 1, None);
        relation.compact();
    }

    pub fn forget_code(&mut self) {
        self.epoch += 1;
    }

    /// How many clauses the predicate has, if it exists.
    pub fn count(&self, key: PredicateKey) -> Option<usize> {
        self.relations.get(&key).map(|relation| relation.live)
    }

    pub fn is_dynamic(&self, key: PredicateKey) -> bool {
        self.relations.get(&key).is_some_and(|relation| relation.is_dynamic)
    }

    pub fn is_used(&self, key: PredicateKey) -> bool {
        self.relations.get(&key).is_some_and(|relation| relation.is_used.get())
    }

    pub fn is_tabled(&self, key: PredicateKey) -> bool {
        self.relations.get(&key).is_some_and(|relation| relation.tabling.is_some())
    }

    pub fn keys(&self) -> impl Iterator<Item = PredicateKey> {
        self.relations.keys().copied()
    }
}

/// What is done with a clause whose head fits.
#[derive(Clone)]
pub enum Use {
    /// It is run. A cut goes back to this height.
    Call(usize),
    /// Its body is unified with this.
    Read(Value),
    Retract(Value),
}

/// The clauses that a call has still to try.
pub struct StoredSearch {
    key: PredicateKey,
    head: Value,
    purpose: Use,
    sides: Rc<RefCell<[Side; 2]>>,
    candidates: [Candidates; 2],
    generation: u64,
    ahead: Option<Rc<Stored>>,
}

impl Machine {
    pub(super) fn call_stored(&mut self, key: PredicateKey, goal: Value) -> Outcome {
        let Some(relation) = self.loading.database.relations.get(&key) else {
            return self.call_unknown(key, goal);
        };
        relation.is_used.set(true);
        let is_tabled = relation.tabling.is_some();
        let must_commit =
            relation.sides.borrow()[1].clauses.first().is_some_and(|it| it.clause.marks.single_sided);
        // Every term asks the hooks. The loader itself warns of a directive that may assert one and cannot be run.
        if relation.is_dynamic && matches!(key.name.name(), "term_expansion" | "goal_expansion") {
            self.want_state()?;
        } else if relation.is_dynamic {
            self.need_state()?;
        }
        let goal = self.with_all_modules(key, goal);
        if is_tabled {
            let place = self.tabled_procedure(key);
            return self.call(place, goal, Lead::None);
        }
        let purpose = Use::Call(self.choices.len());
        if must_commit {
            self.leave(Alternative::Unsettled(Unsettled::Error));
        }
        self.search_stored(key, goal, purpose)
    }

    /// Which meta arguments a program takes apart is known only once it is loaded, so here each gets its module.
    fn with_all_modules(&mut self, key: PredicateKey, goal: Value) -> Value {
        let Some(roles) = self.code.theory.meta_arguments(key) else { return goal };
        let arguments = roles.iter().enumerate().map(|(place, role)| {
            let argument = self.heap.root(&goal.argument(place));
            let is_bare =
                !argument.term.is_var() && !matches!(argument.term.callable(), Some((Atom::COLON, [_, _])));
            let argument = self.heap.refer(argument);
            if is_bare && *role != MetaArgument::Plain {
                Term::compound(Atom::COLON, [Atom::USER.into(), argument])
            } else {
                argument
            }
        });
        Value::absolute(Term::compound(key.name, arguments))
    }

    fn call_unknown(&mut self, key: PredicateKey, goal: Value) -> Outcome {
        // `user` may have come to define it since the call was first read.
        let meant = self.code.theory.resolve(key.module, key.name, key.arity);
        if meant != key {
            let place = self.code.procedure(meant);
            return self.call(place, goal, Lead::None);
        }
        self.need_state()?;
        if is_library_module(key.module) || self.flag(atom!("unknown")) != Some(Term::atom("error")) {
            return Ok(false);
        }
        let indicator = Term::compound("/", [key.name.into(), Term::Int(key.arity.into())]);
        self.throw_error(Term::compound("existence_error", [Term::atom("procedure"), indicator]))
    }

    /// The machine fills tables only from clauses that are in its code.
    fn tabled_procedure(&mut self, key: PredicateKey) -> usize {
        let Database { relations, epoch, .. } = &mut self.loading.database;
        let relation = &mut relations[&key];
        if let Some((_, place)) = relation.procedure.filter(|(made, _)| made == epoch) {
            return place;
        }
        let theory = &self.code.theory;
        let resolved = |stored: Rc<Stored>| {
            let body = theory.resolved_body(key, stored.module, &stored.clause);
            Rc::new(Clause { body, ..stored.clause.clone() })
        };
        let clauses: Vec<_> = relation.clauses().into_iter().map(resolved).collect();
        self.heap.work += 64 * clauses.len() as u64;
        let predicate = Predicate { clauses, tabling: relation.tabling.clone(), ..Predicate::new(key) };
        let way = self.code.by_clauses(Rc::new(predicate));
        relation.procedure = Some((*epoch, self.code.procedures.len()));
        self.code.procedures.push(Rc::new(Procedure { key, way }));
        self.code.procedures.len() - 1
    }

    pub(super) fn search_stored(&mut self, key: PredicateKey, head: Value, purpose: Use) -> Outcome {
        let database = &self.loading.database;
        let Some(relation) = database.relations.get(&key) else { return Ok(false) };
        relation.is_used.set(true);
        let ground = |place: usize| self.heap.small_ground(&head.term.args()[place], head.base);
        let [front, back] =
            relation.sides.borrow().each_ref().map(|it| it.heads.candidates(0..usize::MAX, ground));
        let (sides, generation) = (relation.sides.clone(), database.generation);
        let candidates = [front.backwards(), back];
        let mut search = StoredSearch { key, head, purpose, sides, candidates, generation, ahead: None };
        search.ahead = self.next_stored(&mut search);
        self.try_stored(search)
    }

    fn next_stored(&mut self, search: &mut StoredSearch) -> Option<Rc<Stored>> {
        for (side, candidates) in search.sides.borrow().iter().zip(&mut search.candidates) {
            let is_seen = |row: usize| side.clauses[row].erased_at.get() > search.generation;
            if let Some(row) = side.heads.next_match(candidates, &mut self.heap, &search.head, is_seen) {
                return Some(side.clauses[row].clone());
            }
        }
        None
    }

    pub(super) fn try_stored(&mut self, mut search: StoredSearch) -> Outcome {
        let Some(stored) = search.ahead.take() else { return Ok(false) };
        search.ahead = self.next_stored(&mut search);
        let (key, head, purpose) = (search.key, search.head.clone(), search.purpose.clone());
        if search.ahead.is_some() {
            self.leave(Alternative::Loading(Box::new(LoadingChoice::Clauses(search))));
        }
        let clause = &stored.clause;
        let base = self.heap.allocate(clause.variables.len() as u32);
        if !self.unify_terms(&clause.head, base, &head.term, head.base)? {
            return Ok(false);
        }
        let body = match &purpose {
            Use::Call(_) if clause.body == Term::TRUE => return Ok(true),
            Use::Call(cut) => {
                let body = self.body_of(key, &stored);
                self.push(Task::Run(Place::whole(body, base, *cut, Lead::None)));
                return Ok(true);
            }
            Use::Read(body) | Use::Retract(body) => body,
        };
        let found = self.code.theory.resolved_body(key, stored.module, clause);
        if !self.unify_terms(&found, base, &body.term, body.base)? {
            return Ok(false);
        }
        if matches!(purpose, Use::Retract(_)) && stored.erased_at.get() == NEVER {
            self.loading.database.erase(key, &stored);
            let rule = Term::compound(":-", [self.heap.refer(head), self.heap.refer(body.clone())]);
            let rule = self.heap.resolve_plain(&Value::absolute(rule))?;
            let rule = if key.module == Atom::USER {
                rule
            } else {
                Term::compound(Atom::COLON, [key.module.into(), rule])
            };
            let retract = Term::compound("retract", [rule]);
            self.note_effect(Term::compound("once", [retract]));
        }
        Ok(true)
    }

    fn body_of(&mut self, key: PredicateKey, stored: &Stored) -> Rc<Body> {
        let (epoch, mut known) = (self.loading.database.epoch, stored.body.borrow_mut());
        if let Some((_, body)) = known.as_ref().filter(|(made, _)| *made == epoch) {
            return body.clone();
        }
        let goal = self.code.theory.resolved_body(key, stored.module, &stored.clause);
        let is_wildcard = vec![false; stored.clause.variables.len()];
        let origin = Origin { is_wildcard, goes_either_way: false, is_loading: true };
        let body = self.code.body(&goal, Some(Rc::new(origin)));
        known.insert((epoch, body)).1.clone()
    }

    /// Makes sure that the predicate may be changed. An unknown one becomes dynamic.
    pub(super) fn open_relation(&mut self, key: PredicateKey) -> Outcome<()> {
        self.need_state()?;
        if is_library_module(key.module) && !self.code.theory.predicate(key).is_some_and(|it| it.dynamic) {
            return Err(Unsettled::Unsupported);
        }
        let relations = &mut self.loading.database.relations;
        if relations
            .entry(key)
            .or_insert_with(|| Relation { is_dynamic: true, ..Relation::default() })
            .is_dynamic
        {
            return Ok(());
        }
        let indicator = Term::compound("/", [key.name.into(), Term::Int(key.arity.into())]);
        let refusal = [Term::atom("modify"), Term::atom("static_procedure"), indicator];
        self.throw_error(Term::compound("permission_error", refusal))
    }
}
