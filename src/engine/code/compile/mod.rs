//! Compiles predicates to bytecode, each when it is first called.
//!
//! `lower` turns a body into operations, `liveness` finds what each leaves alive, `emit` turns them
//! into instructions over the registers that `allocation` hands out, and `select` puts a decision
//! tree in front of a predicate's clauses.

mod allocation;
mod branches;
mod calls;
mod emit;
mod expressions;
mod fuse;
mod inline;
mod liveness;
mod lower;
mod operation;
mod select;
mod terms;
mod wrappers;

use std::rc::Rc;

use indexmap::IndexMap;
use kernel::atom;
use kernel::library::{self, Evidence};
use kernel::program::{Clause, Goal, Predicate, PredicateKey};
use kernel::syntax::Variable;
use kernel::term::{Atom, Term};
use rustc_hash::FxBuildHasher;

use super::bytecode::{Address, CallKind, Instruction, MAX_GOAL_ARITY, fixed};
use crate::engine::machine::native::{Function, find_native};
use crate::engine::{Machine, Raise};

/// A predicate with more clauses than this is searched through the database's hash indexes.
const MAX_COMPILED_CLAUSES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Access {
    /// As programs call it.
    Public,
    /// Its clauses, without what wraps them.
    Clauses,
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
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Logging {
    Nothing,
    Branches,
    ClauseAndBranches,
}

impl<'a> Unit<'a> {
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

impl Machine {
    /// Whether a call is a single step of a proof, whatever happens within it.
    pub fn is_leaf(&self, key: PredicateKey) -> bool {
        match self.theory.predicate(key) {
            Some(predicate) if !predicate.bundled => {
                predicate.dynamic || predicate.tabling.iter().flatten().any(|mode| !mode.is_var())
            }
            _ if inline::is_inline(key) => true,
            Some(_) => !matches!(evidence(key), Evidence::Clauses | Evidence::Control),
            None => evidence(key) != Evidence::Control && key.name != atom!("$call_clauses"),
        }
    }

    pub fn unit<'a>(&self, clause: &'a Rc<Clause>, key: PredicateKey) -> Unit<'a> {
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
        }
    }

    fn procedure(&mut self, key: PredicateKey, access: Access) -> u32 {
        let entry = self.procedures.entry((key, access));
        let index = entry.index() as u32;
        entry.or_default();
        index
    }

    /// Where a predicate begins. `None` if it does not exist, for now.
    pub fn entry(&mut self, key: PredicateKey, access: Access) -> Result<Option<Address>, Raise> {
        let index = self.procedure(key, access) as usize;
        if self.procedures[index].is_none() {
            if key.arity as usize > MAX_GOAL_ARITY {
                return Err(self.heap.representation_error("max_procedure_arity"));
            }
            let mut entry = self.compile_procedure(key, access)?;
            if self.proving && access == Access::Public && self.is_leaf(key) && self.native(key).is_none() {
                entry = entry.map(|target| self.code.add(Instruction::Opaque { target }));
            }
            self.procedures[index] = entry;
        }
        Ok(self.procedures[index])
    }

    /// The entry of a predicate that the machine itself depends on.
    pub fn system_entry(&mut self, name: Atom, arity: u32) -> Result<Address, Raise> {
        Ok(self.entry(system(name, arity), Access::Public)?.unwrap_or(fixed::FAIL))
    }

    /// Turns the `Unlinked` at `address` into a call. Returns the predicate if it does not exist.
    pub fn link(
        &mut self,
        address: Address,
        procedure: u32,
        kind: CallKind,
    ) -> Result<Option<PredicateKey>, Raise> {
        let (key, access) =
            *self.procedures.get_index(procedure as usize).expect("procedures are never removed").0;
        let Some(target) = self.entry(key, access)? else { return Ok(Some(key)) };
        let arity = key.arity as u16;
        self.code.instructions[address as usize] = match (kind, self.code.instructions[target as usize]) {
            (CallKind::Execute, Instruction::SwitchList { on, list, .. }) => {
                Instruction::ExecuteOnList { target, arity, on, list }
            }
            (CallKind::Execute, Instruction::Try { target: first, alternative }) => {
                Instruction::ExecuteTry { target, arity, first, alternative }
            }
            (CallKind::Call, Instruction::SwitchList { on, list, .. }) => {
                Instruction::CallOnList { target, arity, on, list }
            }
            (CallKind::Execute, _) => Instruction::Execute { target, arity },
            (CallKind::DeallocateExecute, _) => Instruction::DeallocateExecute { target, arity },
            (CallKind::Call, _) => Instruction::Call { target, arity },
        };
        Ok(None)
    }

    fn compile_procedure(&mut self, key: PredicateKey, access: Access) -> Result<Option<Address>, Raise> {
        let arity = key.arity as u16;
        let variables: Vec<Term> = (0..key.arity).map(Term::Var).collect();
        let goal = || self.theory.qualify(key.module, &Term::compound(key.name, variables.iter().cloned()));
        if key.module == Atom::SYSTEM || key.module == Atom::RULES {
            let goal = goal();
            let body = match (key.name.name(), key.arity, self.theory.view(&goal)) {
                (.., Goal::Call(..)) => {
                    return Ok(Some(self.code.add(Instruction::CallGoal { extra: arity - 1 })));
                }
                ("reset", 3, _) => return Ok(Some(fixed::RESET)),
                ("shift", 1, _) => return Ok(Some(fixed::SHIFT)),
                ("$call_clauses", 1, _) => return Ok(Some(fixed::CALL_CLAUSES)),
                ("$resume_frame", 1, _) => return Ok(Some(fixed::RESUME_FRAME)),
                ("," | ";" | "|" | "->" | "*->", 2, _) => {
                    Some(self.bundled_goal(Atom::SYSTEM, "$call_control", [goal]))
                }
                (.., Goal::Catch { .. }) => None,
                (.., Goal::Predicate { .. }) => inline::is_inline(key).then_some(goal),
                _ => Some(goal),
            };
            if let Some(body) = body {
                return self.compile_clause(Unit::unnamed(&variables, &body, key.arity), false).map(Some);
            }
        }
        let predicate = self.theory.predicate(key);
        if access == Access::Public
            && let Some((body, count)) = predicate.as_ref().and_then(|predicate| self.wrapper(predicate))
        {
            return self.compile_clause(Unit::unnamed(&variables, &body, count), false).map(Some);
        }
        if self.is_dynamic(key) || predicate.as_ref().is_some_and(|predicate| predicate.dynamic) {
            let relation = self.relation(key);
            let clauses = self.code.add(Instruction::Clauses { relation, arity });
            return match predicate.and_then(|predicate| predicate.lender) {
                Some(lender) => self.compile_loan(key, lender, clauses).map(Some),
                None => Ok(Some(clauses)),
            };
        }
        match (predicate, self.native(key)) {
            (Some(predicate), _) => self.compile_predicate(&predicate).map(Some),
            (None, Some(Function::Search(function))) => {
                Ok(Some(self.code.add(Instruction::Search { function, arity })))
            }
            (None, Some(Function::Outer(function))) => {
                Ok(Some(self.code.add(Instruction::Outer { function })))
            }
            (None, Some(Function::Test(_))) => {
                let goal = Term::compound(key.name, variables.iter().cloned());
                let body = self.theory.qualify(key.module, &goal);
                self.compile_clause(Unit::unnamed(&variables, &body, key.arity), false).map(Some)
            }
            (None, None) if key.module == Atom::USER => Ok(None),
            (None, None) => match (PredicateKey { module: Atom::USER, ..key }) {
                inherited if self.is_dynamic(inherited) => self.entry(inherited, Access::Clauses),
                _ => Ok(None),
            },
        }
    }

    /// Calls the library's predicate instead of the program's `clauses`, until the run has changed those.
    fn compile_loan(
        &mut self,
        key: PredicateKey,
        lender: PredicateKey,
        clauses: Address,
    ) -> Result<Address, Raise> {
        let variables: Vec<Term> = (0..key.arity).map(Term::Var).collect();
        let goal = |module| self.theory.qualify(module, &Term::compound(key.name, variables.iter().cloned()));
        let is_lent = self.bundled_goal(Atom::SYSTEM, "$is_lent", [goal(key.module)]);
        let rest = Term::compound(Atom::COMMA, [Term::atom("!"), goal(lender.module)]);
        let body = Term::compound(Atom::COMMA, [is_lent, rest]);
        let target = self.compile_clause(Unit::unnamed(&variables, &body, key.arity), true)?;
        Ok(self.code.add(Instruction::Try { target, alternative: clauses }))
    }

    fn native(&self, key: PredicateKey) -> Option<Function> {
        let is_bundled =
            key.module == Atom::SYSTEM || library::entry(key.module, key.name, key.arity).is_some();
        let native = find_native(key.name, key.arity as usize).filter(|_| is_bundled)?;
        self.theory.predicate(key).is_none().then_some(native.function)
    }

    fn bundled_goal(&self, module: Atom, name: &str, arguments: impl IntoIterator<Item = Term>) -> Term {
        self.theory.qualify(module, &Term::compound(name, arguments))
    }

    fn compile_predicate(&mut self, predicate: &Predicate) -> Result<Address, Raise> {
        let (key, arity) = (predicate.key, predicate.key.arity as u16);
        let clauses = if let Some(error) = self.no_matching_rule(predicate) {
            self.compile_single_sided(predicate, &error)?
        } else if predicate.clauses.len() > MAX_COMPILED_CLAUSES {
            let relation = self.relation(key);
            self.code.add(Instruction::Clauses { relation, arity })
        } else {
            let units: Vec<Unit> = predicate.clauses.iter().map(|clause| self.unit(clause, key)).collect();
            let guard = self.theory.guard(predicate);
            let guard = guard.as_ref().map(|guard| Unit {
                logging: Logging::Nothing,
                ..Unit::unnamed(guard.head.args(), &guard.body, guard.variables.len() as u32)
            });
            select::compile(self, &units, guard)?
        };
        if !predicate.derived {
            return Ok(clauses);
        }
        let derived = Instruction::Clauses { relation: self.database.derived(key), arity };
        if predicate.clauses.is_empty() {
            return Ok(self.code.add(derived));
        }
        let target = self.code.add(Instruction::Neck { arity });
        self.code.add(derived);
        Ok(self.code.add(Instruction::Try { target, alternative: clauses }))
    }

    /// The heads of `=>` rules are all variables, so there is nothing to select by.
    fn compile_single_sided(&mut self, predicate: &Predicate, error: &Term) -> Result<Address, Raise> {
        let key = predicate.key;
        let variables: Vec<Term> = (0..key.arity).map(Term::Var).collect();
        let last = Unit::unnamed(&variables, error, key.arity + 1);
        let mut alternative =
            self.compile_clause(Unit { clause: predicate.clauses.first(), in_program: true, ..last }, false)?;
        for clause in predicate.clauses.iter().rev() {
            let target = self.compile_clause(self.unit(clause, key), true)?;
            alternative = self.code.add(Instruction::Try { target, alternative });
        }
        Ok(alternative)
    }

    /// With `has_alternative`, the code is for a `Try`: it keeps the arguments until its neck.
    pub fn compile_clause(&mut self, unit: Unit, has_alternative: bool) -> Result<Address, Raise> {
        let body = lower::lower(self, unit);
        emit::emit(self, unit, &body, has_alternative)
    }
}
