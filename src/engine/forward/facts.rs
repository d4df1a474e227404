//! The ground facts of each predicate, stated and derived.

use std::ops::Range;
use std::rc::Rc;

use kernel::program::rules::{PatternIndex, signature};
use kernel::program::{Clause, ClauseKind, PredicateKey};
use kernel::term::{Atom, Term};
use rustc_hash::FxHashMap;

use super::derivation::Derivation;
use super::rows::{Access, Candidates, FEW_ROWS, Rows};
use super::solution::Solution;
use super::values::{Shared, Value, Values, hash_of_values};
use crate::engine::Machine;

pub(super) struct Relation {
    pub name: Atom,
    /// Some forward rule concludes it.
    pub derived: bool,
    /// Stated facts, then derived ones.
    pub rows: Rows,
    /// The clause of each stated row.
    pub stated: Vec<Rc<Clause>>,
    /// In a proving run, the place of each derived row among all the derived facts.
    pub numbers: Vec<u32>,
    /// For each row of a table, what the steps that it stands for have left besides values.
    pub solved: Vec<Solution>,
    /// Its backward rules, and its facts that have variables.
    pub general: Option<Box<PatternIndex<Rc<Clause>>>>,
}

/// Derived facts that follow one another in one relation.
struct Stretch {
    first_number: u32,
    relation: u32,
    first_row: u32,
}

#[derive(Default)]
pub struct Facts {
    pub(super) values: Values,
    pub(super) relations: Vec<Relation>,
    ids: FxHashMap<(Atom, usize), usize>,
    /// The order in which the facts were derived.
    stretches: Vec<Stretch>,
    derived_count: u32,
    /// In that order, in a proving run.
    pub(super) derivations: Vec<Derivation>,
    bytes: usize,
}

impl Machine {
    /// The relation of a goal or head, if the program has clauses or rules for its predicate.
    pub(super) fn facts_for(&mut self, term: &Term) -> Option<usize> {
        let (name, arity) = signature(term)?;
        self.facts_of(PredicateKey { module: Atom::USER, name, arity: arity as u32 })
    }

    pub fn facts_of(&mut self, key: PredicateKey) -> Option<usize> {
        let (facts, arity) = (&mut self.facts, key.arity as usize);
        if let Some(id) = facts.ids.get(&(key.name, arity)) {
            return Some(*id);
        }
        let predicate = self.theory.predicate(key).filter(|predicate| !predicate.is_function)?;
        let mut relation = Relation::new(key.name, arity, predicate.derived);
        let (mut row, mut shared) = (Vec::new(), Shared::default());
        for clause in &predicate.clauses {
            if clause.kind != ClauseKind::Fact || !clause.head.is_ground() {
                relation.general.get_or_insert_default().insert(clause.head.clone(), clause.clone());
                continue;
            }
            row.clear();
            row.extend(clause.head.args().iter().map(|part| facts.values.intern_sharing(part, &mut shared)));
            if relation.rows.position(hash_of_values(&row), &row).is_none() {
                relation.rows.push(&row);
                relation.stated.push(clause.clone());
            }
        }
        facts.values.keep();
        let id = facts.add_relation(relation);
        facts.ids.insert((key.name, arity), id);
        Some(id)
    }

    /// The relation of a goal that only its rows answer.
    pub(super) fn matched_relation(&mut self, goal: &Term) -> Option<usize> {
        self.facts_for(goal).filter(|id| self.facts.relations[*id].general_clauses(goal).next().is_none())
    }
}

impl Facts {
    pub fn bytes(&self) -> usize {
        self.bytes + self.values.bytes() + size_of_val(&*self.stretches)
    }

    pub fn derived_count(&self) -> usize {
        self.derived_count as usize
    }

    /// By its place in the order derived.
    pub fn derived(&self, number: usize) -> Option<Term> {
        let number = u32::try_from(number).ok().filter(|number| *number < self.derived_count)?;
        let stretch = &self.stretches[self.stretches.partition_point(|it| it.first_number <= number) - 1];
        let relation = &self.relations[stretch.relation as usize];
        Some(self.fact(relation.name, relation.rows.row(stretch.first_row + number - stretch.first_number)))
    }

    pub(super) fn fact(&self, name: Atom, row: &[Value]) -> Term {
        Term::compound(name, row.iter().map(|value| self.values.term(*value)))
    }

    pub(super) fn add_relation(&mut self, relation: Relation) -> usize {
        self.bytes += relation.bytes();
        self.relations.push(relation);
        self.relations.len() - 1
    }

    pub(super) fn clear_table(&mut self, id: usize) {
        let table = std::mem::replace(&mut self.relations[id], Relation::new(Atom::NIL, 0, false));
        self.bytes -= table.bytes();
    }

    /// Adds a fact that is new.
    #[inline]
    pub(super) fn add(&mut self, id: usize, row: &[Value], derivation: Option<Derivation>) {
        let relation = &mut self.relations[id];
        if self.stretches.last().is_none_or(|last| last.relation != id as u32) {
            let (first_number, first_row) = (self.derived_count, relation.rows.count());
            self.stretches.push(Stretch { first_number, relation: id as u32, first_row });
        }
        relation.rows.push(row);
        self.bytes += relation.rows.bytes_per_row();
        if let Some(derivation) = derivation {
            relation.numbers.push(self.derived_count);
            self.bytes += derivation.bytes();
            self.derivations.push(derivation);
        }
        self.derived_count += 1;
    }

    /// The rows of the window that may have these keys.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        id: usize,
        access: Access,
        keys: &[Value],
        window: Range<u32>,
    ) -> Candidates {
        let access = if window.len() <= FEW_ROWS { Access::Scan } else { access };
        let rows = &mut self.relations[id].rows;
        self.bytes += rows.prepare(access, &self.values);
        rows.find(access, keys, window, &self.values)
    }
}

impl Relation {
    pub fn new(name: Atom, arity: usize, derived: bool) -> Relation {
        let (stated, numbers, solved) = Default::default();
        Relation { name, derived, rows: Rows::new(arity, derived), stated, numbers, solved, general: None }
    }

    fn bytes(&self) -> usize {
        self.rows.bytes() + self.solved.iter().map(Solution::bytes).sum::<usize>()
    }

    /// The order in which a goal tries a row: derived facts before stated ones. Good until a row is added.
    #[inline(always)]
    pub fn rank(&self, row: u32) -> u32 {
        let stated = self.stated.len() as u32;
        if row < stated { row + self.rows.count() - stated } else { row - stated }
    }

    pub fn row_of_rank(&self, rank: u32) -> u32 {
        (rank + self.stated.len() as u32) % self.rows.count()
    }

    /// The backward rules and general facts that a goal could use.
    pub fn general_clauses<'a>(&'a self, goal: &'a Term) -> impl Iterator<Item = &'a Rc<Clause>> {
        self.general.iter().flat_map(move |clauses| clauses.unifying(goal))
    }
}
