//! The log that a proving run keeps: which clause or branch each goal took.
//!
//! It is a linked list on the heap, newest first, so backtracking truncates it and the collector
//! sees it with no special case. A clause logs only the variables that its head lacks: the rest
//! follow from the goal.

use std::rc::Rc;

use indexmap::IndexMap;
use kernel::budget;
use kernel::program::{Clause, Theory};
use kernel::term::{Atom, Term};
use rustc_hash::FxBuildHasher;

use super::lemma::{Entry, Lemma, LemmaId};
use crate::engine::code::bytecode::{Address, Operand, Registers, fixed};
use crate::engine::database::Origin;
use crate::engine::memory::cell::tag;
use crate::engine::{Cell, Exporter, Heap, Machine, Outcome};

const EMPTY: Cell = Cell::NIL;
/// Within a goal that is a single step, and in runs that prove nothing.
pub const OFF: Cell = Cell::TRUE;
pub const ENTRY_NAME: Atom = Atom::COMMA;

/// The low bits of an entry's tag.
const PROGRAM_CLAUSE: i64 = 0;
const BUNDLED_CLAUSE: i64 = 1;
const BRANCH: i64 = 2;
const LEMMA: i64 = 3;

pub struct Log {
    /// `entry(Previous, Tag, Values...)`.
    pub newest: Cell,
    /// By address.
    bundled: IndexMap<usize, Rc<Clause>, FxBuildHasher>,
}

impl Default for Log {
    fn default() -> Log {
        Log { newest: OFF, bundled: IndexMap::default() }
    }
}

pub fn branch_tag(second: bool) -> i64 {
    i64::from(second) << 2 | BRANCH
}

/// The variables of a clause that its head lacks, by increasing number.
pub fn body_variables(clause: &Clause) -> Vec<u32> {
    let mut in_head = vec![false; clause.variables.len()];
    clause.head.variables().into_iter().for_each(|variable| in_head[variable as usize] = true);
    (0..in_head.len() as u32).filter(|variable| !in_head[*variable as usize]).collect()
}

impl Log {
    #[inline(always)]
    pub fn is_on(&self) -> bool {
        self.newest != OFF
    }

    pub fn clause_tag(&mut self, clause: &Rc<Clause>) -> i64 {
        if clause.span.is_some() {
            return i64::from(clause.number) << 2 | PROGRAM_CLAUSE;
        }
        (self.bundled.insert_full(Rc::as_ptr(clause).addr(), clause.clone()).0 as i64) << 2 | BUNDLED_CLAUSE
    }

    /// The operands may make variables, so an entry is built even when the log is off.
    #[inline(always)]
    pub fn add(&mut self, heap: &mut Heap, registers: &mut Registers, operands: &[Operand]) {
        let entry = Cell::pointer(tag::STRUCTURE, heap.top());
        heap.push_all(&[Cell::functor(ENTRY_NAME, operands.len() + 1), self.newest]);
        heap.put_operands(registers, operands);
        if self.is_on() {
            self.newest = entry;
        }
    }

    /// `add` for a tag and any values that exist already.
    #[inline(always)]
    pub fn add_short<const N: usize>(&mut self, heap: &mut Heap, cells: [Cell; N]) {
        if self.is_on() {
            let entry = Cell::pointer(tag::STRUCTURE, heap.top());
            heap.push_all(&[Cell::functor(ENTRY_NAME, N + 1), self.newest]);
            heap.push_all(&cells);
            self.newest = entry;
        }
    }

    fn add_tag(&mut self, heap: &mut Heap, tag: i64) {
        self.add_short(heap, [Cell::small(tag)]);
    }

    /// The tag and values of each entry, newest first.
    pub(super) fn records<'a>(&self, heap: &'a Heap) -> impl Iterator<Item = (i64, &'a [Cell])> + use<'a> {
        let mut record = heap.deref(self.newest);
        std::iter::from_fn(move || {
            let [previous, tag, values @ ..] = heap.arguments(record) else { return None };
            record = *previous;
            Some((tag.value(), values))
        })
    }

    pub(super) fn entry(&self, theory: &Theory, tag: i64, values: Vec<Term>) -> Entry {
        let number = (tag >> 2) as usize;
        match tag & 3 {
            PROGRAM_CLAUSE => Entry::Clause(theory.clauses[number - 1].clone(), values),
            BUNDLED_CLAUSE => Entry::Clause(self.bundled[number].clone(), values),
            BRANCH => Entry::Branch { second: number == 1 },
            _ => Entry::Lemma(LemmaId(number as u32)),
        }
    }
}

impl Machine {
    /// Begins an empty log, until backtracking.
    pub fn restart_log(&mut self) {
        self.log.newest = if self.proving { EMPTY } else { OFF };
    }

    /// What has been logged since the goal or `restart_log` began.
    pub fn export_log(&self, exporter: &mut Exporter) -> Vec<Entry> {
        let records: Vec<_> = self.log.records(&self.heap).collect();
        let entry = |(tag, values): (i64, &[Cell])| {
            let values = values.iter().map(|value| exporter.export(&self.heap, *value));
            self.log.entry(&self.theory, tag, values.collect())
        };
        records.into_iter().rev().take_while(|_| !budget::is_spent()).map(entry).collect()
    }

    /// Keeps the log as the derivation of `goal`.
    pub fn save_lemma(&mut self, goal: Cell) -> LemmaId {
        let mut exporter = Exporter::default();
        let goal = exporter.export(&self.heap, goal);
        let entries = self.export_log(&mut exporter);
        self.lemmas.add(Lemma { goal, entries, variable_count: exporter.variables.len() as u32 })
    }

    /// Logs that the current goal holds by a lemma.
    pub fn log_lemma(&mut self, lemma: LemmaId) {
        self.log.add_tag(&mut self.heap, i64::from(lemma.0) << 2 | LEMMA);
    }

    /// Logs the use of a fact from the database.
    #[inline(always)]
    pub fn log_origin(&mut self, origin: &Origin) {
        match origin {
            _ if !self.log.is_on() => {}
            Origin::Source(clause) => {
                let tag = self.log.clause_tag(clause);
                self.log.add_tag(&mut self.heap, tag);
            }
            Origin::Asserted => {}
        }
    }

    /// Turns the log off until the predicate being entered returns.
    #[inline(always)]
    pub fn suspend_log(&mut self) {
        if self.log.is_on() {
            self.stacks.allocate(1);
            *self.stacks.slot(0) = std::mem::replace(&mut self.log.newest, OFF);
            self.stacks.continuation = fixed::RESTORE_LOG;
        }
    }

    #[inline(always)]
    pub fn restore_log(&mut self) -> Address {
        self.log.newest = *self.stacks.slot(0);
        self.stacks.deallocate();
        self.stacks.continuation
    }
}

/// `'$branch'(first)` or `'$branch'(second)`, for controls that are interpreted.
pub fn branch(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    machine.log.add_tag(&mut machine.heap, branch_tag(arguments[0] == kernel::atom!("second").into()));
    Ok(true)
}

pub fn turn_off(machine: &mut Machine, _: &[Cell]) -> Outcome {
    machine.log.newest = OFF;
    Ok(true)
}
