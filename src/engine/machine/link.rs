//! Finding the code of a predicate when it is first called: compiled clauses, a relation or a native.

use kernel::program::{Clause, Connective, Goal, Predicate, PredicateKey};
use kernel::term::{Atom, Term};

use super::effects::announcement;
use super::native::Function;
use crate::engine::builtins::shortcuts::find_shortcut;
use crate::engine::code::bytecode::{Address, CallKind, Instruction, MAX_GOAL_ARITY, fixed};
use crate::engine::code::compile::{
    Access, Compiler, MAX_SELECTED_CLAUSES, Unit, is_inline, is_leaf, system,
};
use crate::engine::{Machine, Raise};

/// A large predicate is searched through the database's indexes, unless most of its heads give them nothing to see.
fn is_better_as_data(predicate: &Predicate) -> bool {
    let clauses = &predicate.clauses;
    let is_open = |clause: &Clause| clause.body != Term::TRUE && clause.head.args().iter().all(Term::is_var);
    let sample = || clauses.iter().step_by(clauses.len() / MAX_SELECTED_CLAUSES);
    clauses.len() > MAX_SELECTED_CLAUSES
        && 2 * sample().filter(|clause| is_open(clause)).count() <= sample().count()
}

impl Machine {
    pub fn compiler(&mut self) -> Compiler<'_> {
        Compiler {
            theory: &self.theory,
            code: &mut self.code,
            procedures: &mut self.procedures,
            heap: &mut self.heap,
            log: self.proving.then_some(&mut self.log),
            wakes: self.wakes,
            counts_depth: self.limits.depth.is_some(),
            traces: self.trace.tracer.is_on(),
        }
    }

    /// Between goals: has every predicate compiled again, as code that looks for woken goals.
    pub fn begin_waking(&mut self) {
        self.wakes = true;
        self.compile_afresh();
    }

    /// Between goals, after a change to what code is compiled for.
    pub fn compile_afresh(&mut self) {
        self.procedures.values_mut().for_each(|entry| *entry = None);
        self.trace.tracer.other_entries.clear();
        self.goal_entries.clear();
        self.oldest_current_code = self.code.next_address();
    }

    /// Where a predicate begins. `None` if it does not exist, for now.
    pub fn entry(&mut self, key: PredicateKey, access: Access) -> Result<Option<Address>, Raise> {
        let index = self.compiler().procedure(key, access) as usize;
        if self.procedures[index].is_none() {
            if key.arity as usize > MAX_GOAL_ARITY {
                return Err(self.heap.representation_error("max_procedure_arity"));
            }
            let mut entry = match access {
                Access::Traced => Some(self.code.add(Instruction::Port { procedure: index as u32 })),
                _ => self.compile_procedure(key, access)?,
            };
            if self.proving
                && access == Access::Public
                && is_leaf(&self.theory, key)
                && self.compiler().native(key).is_none()
            {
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
        let (key, mut access) =
            *self.procedures.get_index(procedure as usize).expect("procedures are never removed").0;
        if self.trace.tracer.is_on() && self.code.place(address).is_some_and(|place| place.in_program) {
            access = self.access_from_program(key);
        }
        let Some(target) = self.entry(key, access)? else { return Ok(Some(key)) };
        self.trace.tracer.links.push((address, procedure, kind));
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
        if key.module == Atom::SYSTEM || key.module == Atom::RULES {
            let goal = self.theory.qualify(key.module, &Term::compound(key.name, variables.iter().cloned()));
            let body = match (key.name.name(), key.arity, self.theory.view(&goal)) {
                (.., Goal::Call(..)) => {
                    return Ok(Some(self.code.add(Instruction::CallGoal { extra: arity - 1 })));
                }
                ("reset", 3, _) => return Ok(Some(fixed::RESET)),
                ("shift", 1, _) => return Ok(Some(fixed::SHIFT)),
                ("$call_clauses", 1, _) => return Ok(Some(fixed::CALL_CLAUSES)),
                ("$resume_frame", 1, _) => return Ok(Some(fixed::RESUME_FRAME)),
                (name, 2, _) if Connective::named(name).is_some() => {
                    Some(self.compiler().bundled_goal(Atom::SYSTEM, "$call_control", [goal]))
                }
                (.., Goal::Catch { .. }) => None,
                (.., Goal::Predicate { .. }) => is_inline(key).then_some(goal),
                _ => Some(goal),
            };
            if let Some(body) = body {
                return self
                    .compiler()
                    .compile_clause(Unit::unnamed(&variables, &body, key.arity), false)
                    .map(Some);
            }
        }
        let predicate = self.theory.predicate(key);
        if access == Access::Public
            && let Some((body, count)) =
                predicate.as_ref().and_then(|predicate| self.compiler().wrapper(predicate))
        {
            return self.compiler().compile_clause(Unit::unnamed(&variables, &body, count), false).map(Some);
        }
        if self.is_dynamic(key) || predicate.as_ref().is_some_and(|predicate| predicate.dynamic) {
            let relation = self.relation(key);
            let clauses = self.code.add(Instruction::Clauses { relation, arity });
            return match predicate.and_then(|predicate| predicate.lender) {
                Some(lender) => self.compile_loan(key, lender, clauses).map(Some),
                None => Ok(Some(clauses)),
            };
        }
        match (predicate, self.compiler().native(key)) {
            (Some(predicate), _) => self.compile_predicate(&predicate).map(Some),
            (None, Some(Function::Search(function))) => {
                Ok(Some(self.add_native(key, Instruction::Search { function, arity })))
            }
            (None, Some(Function::Outer(function))) => {
                Ok(Some(self.add_native(key, Instruction::Outer { function })))
            }
            (None, Some(Function::Test(_))) => {
                let goal = Term::compound(key.name, variables.iter().cloned());
                let body = self.theory.qualify(key.module, &goal);
                self.compiler().compile_clause(Unit::unnamed(&variables, &body, key.arity), false).map(Some)
            }
            (None, None) if key.module == Atom::USER => Ok(None),
            (None, None) => match (PredicateKey { module: Atom::USER, ..key }) {
                inherited if self.is_dynamic(inherited) => self.entry(inherited, Access::Clauses),
                _ => Ok(None),
            },
        }
    }

    fn add_native(&mut self, key: PredicateKey, native: Instruction) -> Address {
        let entry = self.code.next_address();
        if let Some(function) = announcement(key) {
            self.code.add(Instruction::Native { function, operands: 0, arity: 0 });
        }
        self.code.add(native);
        entry
    }

    /// Calls the library's predicate instead of the program's `clauses`, until the run has changed those.
    fn compile_loan(
        &mut self,
        key: PredicateKey,
        lender: PredicateKey,
        clauses: Address,
    ) -> Result<Address, Raise> {
        let variables: Vec<Term> = (0..key.arity).map(Term::Var).collect();
        let theory = self.theory.clone();
        let goal = |module| theory.qualify(module, &Term::compound(key.name, variables.iter().cloned()));
        let is_lent = self.compiler().bundled_goal(Atom::SYSTEM, "$is_lent", [goal(key.module)]);
        let rest = Term::compound(Atom::COMMA, [Term::atom("!"), goal(lender.module)]);
        let body = Term::compound(Atom::COMMA, [is_lent, rest]);
        let target = self.compiler().compile_clause(Unit::unnamed(&variables, &body, key.arity), true)?;
        Ok(self.code.add(Instruction::Try { target, alternative: clauses }))
    }

    fn compile_predicate(&mut self, predicate: &Predicate) -> Result<Address, Raise> {
        let (key, arity) = (predicate.key, predicate.key.arity as u16);
        let clauses = if let Some(error) = self.compiler().no_matching_rule(predicate) {
            self.compiler().compile_single_sided(predicate, &error)?
        } else if is_better_as_data(predicate) {
            let relation = self.relation(key);
            self.code.add(Instruction::Clauses { relation, arity })
        } else {
            self.compiler().compile_clauses(predicate)?
        };
        if let Some(function) = find_shortcut(key).filter(|_| predicate.bundled) {
            return Ok(self.code.add(Instruction::Shortcut { function, arity: arity as u8, clauses }));
        }
        let Some(relation) = predicate.derived.then(|| self.facts_of(key)).flatten() else {
            return Ok(clauses);
        };
        let derived = Instruction::Derived { relation: relation as u32, arity };
        if predicate.clauses.is_empty() {
            return Ok(self.code.add(derived));
        }
        let target = self.code.add(Instruction::Neck { arity });
        self.code.add(derived);
        Ok(self.code.add(Instruction::Try { target, alternative: clauses }))
    }
}
