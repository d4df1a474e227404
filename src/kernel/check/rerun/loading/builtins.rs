//! The builtins that the machine has only while loading.

use super::super::heap::Value;
use super::super::hints::Lead;
use super::super::machine::Machine;
use super::super::{Outcome, Unsettled};
use super::database::Use;
use crate::atom;
use crate::check::builtins;
use crate::library::{self, Entry};
use crate::program::evaluator::Obstacle;
use crate::program::{PredicateKey, Theory, asserted_clause, flags, indicators, is_library_module};
use crate::term::{Atom, Term};

type Native = fn(&mut Machine, &Value) -> Outcome;

#[derive(Clone, Copy)]
pub enum Step {
    /// The predicate is in the database, or is unknown.
    Stored,
    Native(Native),
    Builtin(&'static Entry),
}

/// How a predicate is called, if not as in a rerun.
pub fn step_for(theory: &Theory, key: PredicateKey) -> Option<Step> {
    if !is_library_module(key.module) {
        return Some(Step::Stored);
    }
    let native: Native = match (key.name.name(), key.arity) {
        ("catch", 3) => Machine::begin_catch,
        ("throw", 1) => Machine::throw,
        ("asserta", 1) => |machine, goal| machine.assert(goal, false),
        ("assertz" | "assert", 1) => |machine, goal| machine.assert(goal, true),
        ("retract", 1) => Machine::retract,
        ("retractall", 1) => Machine::retract_all,
        ("clause", 2) => Machine::read_clause,
        ("dynamic", 1) => Machine::declare_dynamic,
        ("nb_setval", 2) => Machine::set_global,
        ("b_setval", 2) => Machine::set_passing_global,
        ("$capture", 3) => Machine::begin_capture,
        ("$release", 3) => Machine::end_capture,
        ("nb_getval" | "b_getval", 2) => |machine, goal| machine.get_global(goal, true),
        ("nb_current", 2) => |machine, goal| machine.get_global(goal, false),
        ("compile_aux_clauses", 1) => Machine::hand_to_loader,
        ("op", 3) => Machine::declare_operator,
        ("set_prolog_flag", 2) | ("create_prolog_flag", 3) => Machine::set_flag,
        ("current_op", 3) => Machine::current_op,
        ("current_prolog_flag", 2) => Machine::current_flag,
        ("current_predicate", 1) => Machine::current_predicate,
        ("$predicate_property", 2) => Machine::predicate_property,
        ("$module_property", 2) => Machine::module_property,
        ("prolog_load_context", 2) => Machine::load_context,
        ("source_location", 2) => Machine::source_location,
        ("$has_library", 1) => Machine::has_library,
        // A constrained term stops the machine when it is stored.
        ("$constraints_of", 2) => {
            |machine, goal| machine.unify(&goal.argument(1), &Value::absolute(Term::NIL))
        }
        ("$constrain", 1) => |_, _| Ok(true),
        _ if theory.predicate(key).is_some_and(|predicate| predicate.dynamic) => return Some(Step::Stored),
        (name, _) => {
            let entry = library::entry(key.module, key.name, key.arity).filter(|it| builtins::solves(it))?;
            let orders = matches!(name, "compare" | "sort" | "msort" | "keysort") || name.starts_with('@');
            return (orders || name == "format" || builtins::only_writes(entry))
                .then_some(Step::Builtin(entry));
        }
    };
    Some(Step::Native(native))
}

impl Machine {
    pub fn call_while_loading(&mut self, step: Step, key: PredicateKey, goal: Value) -> Outcome {
        match step {
            Step::Stored => self.call_stored(key, goal),
            Step::Native(native) => native(self, &goal),
            Step::Builtin(entry) => match self.run_builtin(entry, &goal, &Lead::None) {
                Err(Unsettled::VariableOrder) => self.order_by_age(&goal),
                Ok(true) => {
                    let to_stream = key.name == atom!("format")
                        && self.heap.root(&goal.argument(0)).term.as_atom().is_some();
                    if to_stream || builtins::only_writes(entry) {
                        let goal = self.heap.resolve(&goal)?.term;
                        self.note_effect(qualified(key.module, goal));
                    }
                    Ok(true)
                }
                outcome => outcome,
            },
        }
    }

    fn throw(&mut self, goal: &Value) -> Outcome {
        match self.heap.resolve_plain(&goal.argument(0))? {
            Term::Var(_) => Err(Unsettled::Error),
            ball => self.stop(Obstacle::Thrown(ball)),
        }
    }

    /// The innermost module of `Module:Term`, and the term.
    pub(super) fn strip_module(&mut self, mut module: Atom, term: &Value) -> Outcome<(Atom, Value)> {
        let mut term = self.heap.root(term);
        for _ in 0..1 << 10 {
            if !matches!(term.term.callable(), Some((Atom::COLON, [_, _]))) {
                return Ok((module, term));
            }
            module = self.heap.root(&term.argument(0)).term.as_atom().ok_or(Unsettled::Unsupported)?;
            term = self.heap.root(&term.argument(1));
        }
        Err(Unsettled::CyclicTerm)
    }

    /// The predicate that a head means, and the head without its module.
    pub(super) fn locate(&mut self, module: Atom, head: &Value) -> Outcome<(PredicateKey, Value)> {
        let (module, head) = self.strip_module(module, head)?;
        let (name, arguments) = head.term.callable().ok_or(Unsettled::Error)?;
        Ok((self.code.theory.resolve(module, name, arguments.len() as u32), head))
    }

    /// The predicate, the head, the body and the module of the body.
    fn split(&mut self, clause: &Value) -> Outcome<(PredicateKey, Value, Value, Atom)> {
        let (module, clause) = self.strip_module(Atom::USER, clause)?;
        let (head, body) = match clause.term.parts() {
            Some((":-", [_, _])) => (clause.argument(0), clause.argument(1)),
            _ => (clause, Value::absolute(Term::TRUE)),
        };
        let (key, head) = self.locate(module, &head)?;
        Ok((key, head, body, module))
    }

    fn assert(&mut self, goal: &Value, is_last: bool) -> Outcome {
        let (key, head, body, module) = self.split(&goal.argument(0))?;
        let rule = Term::compound(":-", [self.heap.refer(head), self.heap.refer(body)]);
        let (rule, variables) = self.heap.export(&Value::absolute(rule))?;
        let clause = asserted_clause(rule, variables).ok_or(Unsettled::Error)?;
        self.open_relation(key)?;
        self.loading.database.add(key, module, clause, is_last);
        self.hand_to_loader(goal)
    }

    fn hand_to_loader(&mut self, goal: &Value) -> Outcome {
        let goal = self.heap.resolve_plain(goal)?;
        self.note_effect(qualified(Atom::SYSTEM, goal));
        Ok(true)
    }

    fn retract(&mut self, goal: &Value) -> Outcome {
        let (key, head, body, _) = self.split(&goal.argument(0))?;
        self.need_state()?;
        if self.loading.database.count(key).is_some() || is_library_module(key.module) {
            self.open_relation(key)?;
        }
        self.search_stored(key, head, Use::Retract(body))
    }

    fn retract_all(&mut self, goal: &Value) -> Outcome {
        let (key, head) = self.locate(Atom::USER, &goal.argument(0))?;
        let is_new = self.loading.database.count(key).is_none();
        self.open_relation(key)?;
        if is_new {
            return self.hand_to_loader(goal);
        }
        let rule = Term::compound(":-", [self.heap.refer(head), Term::Var(self.heap.allocate(1))]);
        let retract = qualified(Atom::SYSTEM, Term::compound("retract", [qualified(key.module, rule)]));
        let each = Term::compound("\\+", [Term::compound(Atom::COMMA, [retract, Term::atom("fail")])]);
        self.call_goal(&Value::absolute(each), &[], Lead::None)
    }

    fn read_clause(&mut self, goal: &Value) -> Outcome {
        let (key, head) = self.locate(Atom::USER, &goal.argument(0))?;
        let is_stored = matches!(step_for(&self.code.theory, key), Some(Step::Stored));
        if let Some(entry) = library::public(atom!("clause"), 2).filter(|_| !is_stored) {
            return self.run_builtin(entry, goal, &Lead::None);
        }
        if self.loading.database.count(key).is_none() || self.loading.database.is_dynamic(key) {
            self.need_state()?;
        }
        self.search_stored(key, head, Use::Read(goal.argument(1)))
    }

    fn declare_dynamic(&mut self, goal: &Value) -> Outcome {
        let list = self.heap.resolve_plain(&goal.argument(0))?;
        for found in indicators(Atom::USER, &list) {
            let key = found.map_err(|_| Unsettled::Error)?;
            self.open_relation(self.code.theory.resolve(key.module, key.name, key.arity))?;
        }
        self.hand_to_loader(goal)
    }

    fn set_global(&mut self, goal: &Value) -> Outcome {
        self.need_state()?;
        let name = self.heap.root(&goal.argument(0)).term.as_atom().ok_or(Unsettled::Error)?;
        let value = self.heap.export(&goal.argument(1))?;
        self.loading.globals.insert(name, value);
        self.loading.passing.remove(&name);
        self.hand_to_loader(goal)
    }

    fn set_passing_global(&mut self, goal: &Value) -> Outcome {
        let name = self.heap.root(&goal.argument(0)).term.as_atom().ok_or(Unsettled::Error)?;
        let (cell, serial) =
            (self.heap.allocate(1), Term::compound("$set_at", [Term::Int(self.heap.work as i64)]));
        self.loading.passing.entry(name).or_default().push((goal.argument(1), cell, serial.clone()));
        self.unify_terms(&Term::Var(cell), 0, &serial, 0)
    }

    fn get_global(&mut self, goal: &Value, must_exist: bool) -> Outcome {
        let name = self.heap.root(&goal.argument(0)).term.as_atom().ok_or(Unsettled::Unsupported)?;
        let passing = self.loading.passing.entry(name).or_default();
        while let Some((value, cell, serial)) = passing.last().cloned() {
            if cell < self.heap.top() && *self.heap.follow(&Term::Var(cell), 0).0 == serial {
                return self.unify(&goal.argument(1), &value);
            }
            passing.pop();
        }
        self.need_state()?;
        match self.loading.globals.get(&name) {
            Some(value) => {
                let value = self.heap.import(value);
                self.unify(&goal.argument(1), &value)
            }
            None if must_exist => {
                self.throw_error(Term::compound("existence_error", [Term::atom("variable"), name.into()]))
            }
            None => Ok(false),
        }
    }

    fn declare_operator(&mut self, goal: &Value) -> Outcome {
        let goal = self.heap.resolve_plain(goal)?;
        let [priority, specifier, names] = goal.args() else { return Err(Unsettled::Error) };
        // Each declaration copies the table.
        self.heap.work += self.code.theory.operators.iter().count() as u64;
        match self.theory_mut().operators.declare(priority, specifier, names) {
            Ok(()) => Ok(true),
            Err(formal) => self.throw_error(formal),
        }
    }

    fn set_flag(&mut self, goal: &Value) -> Outcome {
        self.want_state()?;
        let term = self.heap.resolve_plain(goal)?;
        let [Term::Atom(flag), value, options @ ..] = term.args() else { return Err(Unsettled::Error) };
        let keeps =
            options.iter().flat_map(Term::items).any(|it| *it == Term::compound("keep", [Term::TRUE]));
        if keeps && self.flag(*flag).is_some() {
            return Ok(true);
        }
        let is_standard =
            if options.is_empty() { flags::fixed(flag.name()) } else { flags::initial(flag.name()) }
                .is_some();
        if is_standard || !value.is_ground() {
            return Err(Unsettled::Error);
        }
        self.loading.flags.insert(*flag, value.clone());
        self.hand_to_loader(goal)
    }
}

fn qualified(module: Atom, term: Term) -> Term {
    Term::compound(Atom::COLON, [module.into(), term])
}
