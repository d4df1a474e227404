//! What code may ask about the program so far, and about the place at which it is being loaded.

use super::super::heap::Value;
use super::super::machine::Machine;
use super::super::{Outcome, Unsettled};
use crate::atom;
use crate::library;
use crate::program::{Definition, PredicateKey, flags, has_library, is_library_module};
use crate::term::{Atom, Term};

impl Machine {
    /// Tries the goal against each list of arguments.
    fn try_rows<const N: usize>(
        &mut self,
        goal: &Value,
        rows: impl IntoIterator<Item = [Term; N]>,
    ) -> Outcome {
        let (name, _) = goal.term.callable().ok_or(Unsettled::Error)?;
        self.try_each(goal.clone(), rows.into_iter().map(|row| Term::compound(name, row)))
    }

    pub(super) fn current_op(&mut self, goal: &Value) -> Outcome {
        let operators = self.code.theory.operators.clone();
        let (_, name) = self.strip_module(Atom::USER, &goal.argument(2))?;
        let named = operators.iter().filter(|(it, _)| name.term.is_var() || name.term.as_atom() == Some(*it));
        let rows: Vec<_> = named
            .map(|(name, it)| [Term::Int(it.priority.into()), Term::atom(it.specifier.name()), name.into()])
            .collect();
        let asked = [goal.argument(0), goal.argument(1), name].map(|value| self.heap.refer(value));
        self.try_rows(&Value::absolute(Term::compound("op", asked)), rows)
    }

    pub(super) fn flag(&self, flag: Atom) -> Option<Term> {
        let declared = || self.code.theory.flags.iter().rfind(|(name, _)| *name == flag).map(|(_, it)| it);
        self.loading.flags.get(&flag).or_else(declared).cloned().or_else(|| flags::initial(flag.name()))
    }

    /// Fails for a flag that does not exist, since that is how conditions test for other systems.
    pub(super) fn current_flag(&mut self, goal: &Value) -> Outcome {
        let flag = self.heap.root(&goal.argument(0)).term.as_atom().ok_or(Unsettled::Unsupported)?;
        if flags::fixed(flag.name()).is_none() {
            self.want_state()?;
        }
        self.try_each(goal.argument(1), self.flag(flag))
    }

    fn exists(&mut self, key: PredicateKey) -> Outcome {
        if is_library_module(key.module) {
            return Ok(library::entry(key.module, key.name, key.arity).is_some());
        }
        if self.loading.database.count(key).is_none() {
            self.want_state()?;
        }
        Ok(self.loading.database.count(key).is_some())
    }

    /// A predicate of the library counts, if it is asked for by name and arity.
    pub(super) fn current_predicate(&mut self, goal: &Value) -> Outcome {
        let (module, indicator) = self.strip_module(Atom::USER, &goal.argument(0))?;
        let hidden = match indicator.term.parts() {
            Some(("/", [_, _])) => 0,
            Some(("//", [_, _])) => 2,
            _ => return Err(Unsettled::Unsupported),
        };
        let (module, name) = self.strip_module(module, &indicator.argument(0))?;
        let arity = self.heap.root(&indicator.argument(1));
        if let (Term::Atom(name), Term::Int(arity @ 0..=0xffff)) = (&name.term, &arity.term) {
            return self.exists(self.code.theory.resolve(module, *name, *arity as u32 + hidden));
        }
        self.want_state()?;
        let (theory, mut found) = (&self.code.theory, Vec::new());
        for key in self.loading.database.keys() {
            self.heap.work += 1;
            if name.term.as_atom().is_none_or(|name| name == key.name)
                && key.arity >= hidden
                && !is_library_module(key.module)
                && theory.is_named_in(module, key)
            {
                found.push(Term::cons(key.name.into(), Term::Int((key.arity - hidden).into())));
            }
        }
        let wanted = Term::cons(self.heap.refer(name), self.heap.refer(arity));
        self.try_each(Value::absolute(wanted), found)
    }

    pub(super) fn predicate_property(&mut self, goal: &Value) -> Outcome {
        let (module, head) = self.strip_module(Atom::USER, &goal.argument(0))?;
        let (key, _) = self.locate(module, &head)?;
        // Goal expansion asks this of every goal, and no directive that is left to a run declares it.
        let property = self.heap.root(&goal.argument(1));
        if property.term.callable().is_some_and(|(name, _)| name == atom!("meta_predicate")) {
            return self.try_each(property, self.code.theory.meta_property(key));
        }
        self.want_state()?;
        if !self.exists(key)? {
            return Ok(false);
        }
        let database = &self.loading.database;
        let bundled = || self.code.theory.predicate(key).map(|predicate| predicate.clauses.len());
        let definition = Definition {
            is_dynamic: database.is_dynamic(key),
            is_tabled: database.is_tabled(key),
            clauses: database.count(key).or_else(bundled),
        };
        self.try_each(property, self.code.theory.predicate_properties(module, key, definition))
    }

    pub(super) fn module_property(&mut self, goal: &Value) -> Outcome {
        let wanted = self.heap.root(&goal.argument(0)).term.as_atom();
        let made = self.loading.database.keys().map(|key| key.module);
        self.try_rows(goal, self.code.theory.module_properties(wanted, made))
    }

    pub(super) fn has_library(&mut self, goal: &Value) -> Outcome {
        Ok(has_library(&self.heap.resolve_plain(&goal.argument(0))?))
    }

    /// The values share their variables with the term that is being expanded.
    pub(super) fn load_context(&mut self, goal: &Value) -> Outcome {
        let pairs = self.loading.context.as_ref().map(|context| context.pairs()).unwrap_or_default();
        self.heap.work += 16 + self.loading.context.as_ref().map_or(0, |it| it.variables.len() as u64);
        let wanted = Term::compound("-", [0, 1].map(|place| self.heap.refer(goal.argument(place))));
        let key = self.heap.root(&goal.argument(0)).term;
        match pairs.iter().find(|pair| pair.args()[0] == key) {
            Some(pair) => self.unify_terms(&wanted, 0, pair, 0),
            None if key.is_var() => self.try_each(Value::absolute(wanted), pairs),
            None if matches!(key.parts(), Some(("stream" | "term_position", []))) => {
                Err(Unsettled::Unsupported)
            }
            None => Ok(false),
        }
    }

    pub(super) fn source_location(&mut self, goal: &Value) -> Outcome {
        let place = self.loading.context.as_ref().map(|it| [it.file.into(), Term::Int(it.line.into())]);
        self.try_rows(goal, place)
    }
}
