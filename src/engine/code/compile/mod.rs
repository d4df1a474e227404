//! Compiles predicates to bytecode, each when it is first called.
//!
//! `lower` turns a body into operations, `liveness` finds what each leaves alive, `emit` turns them
//! into instructions over the registers that `allocation` hands out, and `select` puts a decision
//! tree over the `places` of their heads in front of a predicate's clauses.

mod allocation;
mod branches;
mod calls;
mod comparisons;
mod emit;
mod expressions;
mod fuse;
mod hollowing;
mod inline;
mod liveness;
mod lower;
mod operation;
mod places;
mod select;
mod terms;
mod wrappers;

pub use inline::is_inline;
pub use select::MAX_SELECTED_CLAUSES;

use std::rc::Rc;

use indexmap::IndexMap;
use kernel::atom;
use kernel::library::{self, Evidence};
use kernel::program::{Clause, Predicate, PredicateKey, Theory};
use kernel::syntax::Variable;
use kernel::term::{Atom, Term};
use rustc_hash::FxBuildHasher;

use super::bytecode::{Address, Code, fixed};
use crate::engine::machine::native::{Function, find_native};
use crate::engine::proving::log::Log;
use crate::engine::{Heap, Raise};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Access {
    /// As programs call it.
    Public,
    /// Its clauses, without what wraps them.
    Clauses,
    /// As programs call it while they are traced.
    Traced,
}

/// The entry address of each predicate that has been mentioned, once it is compiled.
pub type Procedures = IndexMap<(PredicateKey, Access), Option<Address>, FxBuildHasher>;

/// A clause to compile: one of the program's, or one that the machine made.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub arguments: &'a [Term],
    pub body: &'a Term,
    pub variable_count: u32,
    /// Empty where the variables have no names.
    pub names: &'a [Variable],
    /// Where errors are reported.
    pub clause: Option<&'a Rc<Clause>>,
    pub in_program: bool,
    pub logging: Logging,
    /// It does more with a goal than call it, so the goal cannot wait for answers of a table.
    pub needs_all_answers: bool,
    /// It is a clause of the library that calls a lambda.
    pub applies_lambda: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Logging {
    Nothing,
    Branches,
    ClauseAndBranches,
}

impl<'a> Unit<'a> {
    pub fn of(clause: &'a Rc<Clause>, key: PredicateKey) -> Unit<'a> {
        let is_machinery = key.module == atom!("tabling")
            || key.module == atom!("trace")
            || (key.module == Atom::SYSTEM && key.name.name().starts_with("$call"))
            || evidence(key) != Evidence::Clauses;
        Unit {
            arguments: clause.head.args(),
            body: &clause.body,
            variable_count: clause.variables.len() as u32,
            names: &clause.variables,
            clause: Some(clause),
            in_program: clause.span.is_some(),
            logging: if is_machinery { Logging::Nothing } else { Logging::ClauseAndBranches },
            needs_all_answers: clause.span.is_none() && watches_its_goal(key),
            applies_lambda: key.module == atom!("yall"),
        }
    }

    pub fn unnamed(arguments: &'a [Term], body: &'a Term, variable_count: u32) -> Unit<'a> {
        Unit {
            arguments,
            body,
            variable_count,
            names: &[],
            clause: None,
            in_program: false,
            logging: Logging::Branches,
            needs_all_answers: false,
            applies_lambda: false,
        }
    }
}

pub fn system(name: Atom, arity: u32) -> PredicateKey {
    PredicateKey { module: Atom::SYSTEM, name, arity }
}

fn evidence(key: PredicateKey) -> Evidence {
    library::entry(key.module, key.name, key.arity).map_or(Evidence::Clauses, |entry| entry.evidence)
}

/// Whether a predicate of the library counts, bounds or collects the solutions of a goal that it calls.
fn watches_its_goal(key: PredicateKey) -> bool {
    match (key.module.name(), key.name.name()) {
        ("aggregate" | "solution_sequences" | "bounded", _) | (_, "$call_checked") => true,
        (_, "tnot" | "call_continuation") => false,
        _ => !matches!(evidence(key), Evidence::Clauses | Evidence::Control),
    }
}

/// Whether a call is a single step of a proof, whatever happens within it.
pub fn is_leaf(theory: &Theory, key: PredicateKey) -> bool {
    match theory.predicate(key) {
        Some(predicate) if !predicate.bundled => {
            predicate.dynamic
                || predicate.is_function
                || predicate.tabling.iter().flatten().any(|mode| !mode.is_var())
        }
        _ if inline::is_inline(key) => true,
        Some(_) => !matches!(evidence(key), Evidence::Clauses | Evidence::Control),
        None => evidence(key) != Evidence::Control && key.name != atom!("$call_clauses"),
    }
}

/// The parts of a machine that compiling reads or adds to.
pub struct Compiler<'a> {
    pub theory: &'a Theory,
    pub code: &'a mut Code,
    pub procedures: &'a mut Procedures,
    /// For errors, and for laying out large constant terms.
    pub heap: &'a mut Heap,
    /// `None` unless derivations are logged.
    pub log: Option<&'a mut Log>,
    /// Whether the code looks for woken goals before each test and cut, and not only at calls.
    pub wakes: bool,
    pub counts_depth: bool,
    /// Whether the builtins that go in line in the program's clauses pass the ports of a trace.
    pub traces: bool,
}

impl Compiler<'_> {
    pub fn procedure(&mut self, key: PredicateKey, access: Access) -> u32 {
        let entry = self.procedures.entry((key, access));
        let index = entry.index() as u32;
        entry.or_default();
        index
    }

    pub fn native(&self, key: PredicateKey) -> Option<Function> {
        let is_bundled =
            key.module == Atom::SYSTEM || library::entry(key.module, key.name, key.arity).is_some();
        let native = find_native(key.name, key.arity as usize).filter(|_| is_bundled)?;
        self.theory.predicate(key).is_none().then_some(native.function)
    }

    pub fn bundled_goal(&self, module: Atom, name: &str, arguments: impl IntoIterator<Item = Term>) -> Term {
        self.theory.qualify(module, &Term::compound(name, arguments))
    }

    /// The clauses of a predicate, behind a decision tree.
    pub fn compile_clauses(&mut self, predicate: &Predicate) -> Result<Address, Raise> {
        let hollowed = self.hollowed_body(predicate);
        let mut units: Vec<Unit> =
            predicate.clauses.iter().map(|clause| Unit::of(clause, predicate.key)).collect();
        if let Some(body) = &hollowed {
            units[0].body = body;
            units[0].variable_count += hollowing::ADDED_VARIABLES;
        }
        let guard = self.theory.guard(predicate);
        let guard = guard.as_ref().map(|guard| Unit {
            logging: Logging::Nothing,
            ..Unit::unnamed(guard.head.args(), &guard.body, guard.variables.len() as u32)
        });
        select::compile(self, &units, guard, fixed::FAIL)
    }

    /// The `=>` rules of a predicate, and then the error for a goal that none matches.
    pub fn compile_single_sided(&mut self, predicate: &Predicate, error: &Term) -> Result<Address, Raise> {
        let key = predicate.key;
        let variables: Vec<Term> = (0..key.arity).map(Term::Var).collect();
        let last = Unit::unnamed(&variables, error, key.arity + 1);
        let after =
            self.compile_clause(Unit { clause: predicate.clauses.first(), in_program: true, ..last }, false)?;
        let units: Vec<Unit> = predicate.clauses.iter().map(|clause| Unit::of(clause, key)).collect();
        select::compile(self, &units, None, after)
    }

    /// With `has_alternative`, the code is for a `Try`: it keeps the arguments until its neck.
    pub fn compile_clause(&mut self, unit: Unit, has_alternative: bool) -> Result<Address, Raise> {
        let body = lower::lower(self, unit);
        emit::emit(self, unit, &body, has_alternative)
    }
}
