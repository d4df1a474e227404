//! Once every name is known: resolving the goals, and filling in the theory.

use std::rc::Rc;

use super::expansion::is_hook;
use super::specifications::{indicators, strip_module};
use super::{Item, Loader, qualified_arguments};
use crate::atom;
use crate::library::MetaArgument;
use crate::program::names::Names;
use crate::program::qualify::Caller;
use crate::program::{Clause, ClauseKind, Connective, OrderedMap, PredicateKey, Reading, Theory, bundled};
use crate::syntax::{Diagnostic, Parsed, Span};
use crate::term::{Atom, Rewrite, Term};

/// Nested goals are qualified one by one, so large ones keep no place.
const MAX_PLACED_GOAL_SIZE: u32 = 10_000;
const MAX_REEXPORTS: usize = 64;

impl Loader<'_> {
    pub(super) fn link(mut self) {
        self.theory.has_main = self.main.is_some();
        self.initializations.extend(self.main.take());
        self.settle_names();
        self.theory.forget_library();
        self.theory.names.used_in_loading =
            self.predicates.keys().copied().filter(|key| self.evaluator.has_used(*key)).collect();
        let theory = self.theory;
        let startup = self.directives.into_iter().chain(self.initializations);
        theory.startup = startup.map(|item| resolved(&theory.names, item)).collect();
        for item in self.items {
            let predicate = item.predicate.and_then(|key| self.predicates.get_mut(&key));
            let clause = resolved(&theory.names, item);
            predicate.into_iter().for_each(|predicate| predicate.clauses.push(clause.clone()));
            theory.clauses.push(clause);
        }
        theory.own = self.predicates.into_iter().map(|(key, predicate)| (key, Rc::new(predicate))).collect();
        theory.names.qualified_arguments = qualified_arguments::find(theory);
        let queries = self.queries.into_iter();
        theory.queries = queries
            .map(|(module, query)| Parsed {
                term: theory.names.qualify(&Caller { is_written: true, ..Caller::new(module) }, &query.term),
                ..query
            })
            .collect();
        if self.borrowed_operators {
            theory.operators = theory.operators.with_constraints();
        }
    }

    /// Fixes what each name means.
    fn settle_names(&mut self) {
        let names = &mut self.theory.names;
        names.defined = self.predicates.keys().copied().collect();
        for &(name, arity) in &self.theory.awaited {
            if !self.predicates.keys().any(|key| (key.name, key.arity) == (name, arity)) {
                names.defined.insert(PredicateKey { module: Atom::USER, name, arity });
            }
        }
        let direct = names.imports.clone();
        for origin in names.imports.values_mut() {
            let onward =
                |key: &PredicateKey| direct.get(key).filter(|_| !names.defined.contains(key)).copied();
            *origin =
                std::iter::successors(Some(*origin), onward).take(MAX_REEXPORTS).last().unwrap_or(*origin);
        }
        self.warn_of_hidden_imports();
        let mut created = OrderedMap::default();
        for item in self.items.iter().chain(&self.directives).chain(&self.initializations) {
            for (goal, span) in &item.clause.goal_spans {
                for key in created_by(item.module, goal) {
                    created.entry(key).or_insert(*span);
                }
            }
        }
        for (&key, &span) in &created {
            self.theory.names.has_hooks |= is_hook(key.name, key.arity);
            if !self.predicates.contains_key(&key) {
                (self.observe)(Reading::Creation(key, span));
            }
            let meant = self.theory.names.resolve(key);
            if bundled::is_module(meant.module) && self.check_definable(key).is_ok() {
                self.borrow(key, meant, span);
            }
        }
    }

    /// A program that asserts `last/2` means its own, but only a run that gets there can tell.
    fn borrow(&mut self, key: PredicateKey, lender: PredicateKey, span: Span) {
        let predicate = self.declare(key);
        (predicate.dynamic, predicate.lender) = (true, Some(lender));
        self.theory.names.defined.insert(key);
        let indicator = self.theory.indicator(key);
        let message = format!(
            "{indicator} is the library's, and a run that adds or clears clauses of it loses the library's"
        );
        let help =
            format!("choose another name, or declare `:- dynamic {indicator}.` to make it the program's own");
        self.theory.warnings.push(Diagnostic::warning(message, span).with_help(help));
    }

    fn warn_of_hidden_imports(&mut self) {
        for (local, named, span) in std::mem::take(&mut self.modules.imported) {
            let names = &self.theory.names;
            let (used, imported) = (names.resolve(local), names.resolve(named));
            if used != imported && names.defined.contains(&imported) {
                let (name, arity) = (local.name, local.arity);
                let message = format!(
                    "{name}/{arity} of {} is not imported, since {} defines it too",
                    imported.module, used.module
                );
                let help = format!("rename one, or leave it out with except([{}/{arity}])", named.name);
                self.theory.warnings.push(Diagnostic::warning(message, span).with_help(help));
            }
        }
    }
}

fn created_by(module: Atom, goal: &Term) -> Vec<PredicateKey> {
    match goal.parts() {
        Some(("assert" | "asserta" | "assertz" | "retract" | "retractall", [clause] | [clause, _])) => {
            let (module, clause) = strip_module(module, clause);
            let (module, head) = match clause.parts() {
                Some((":-", [head, _])) => strip_module(module, head),
                _ => (module, clause),
            };
            PredicateKey::of(module, head).into_iter().collect()
        }
        Some(("dynamic", [list])) => indicators(module, list).into_iter().flatten().collect(),
        _ => Vec::new(),
    }
}

impl Theory {
    /// The body of a clause that is not linked yet, by the names as they stand.
    pub(crate) fn resolved_body(&self, key: PredicateKey, module: Atom, clause: &Clause) -> Term {
        let caller = caller_of(&self.names, Some(key), module, &clause.head);
        with_called_alternatives(&self.names.qualify(&caller, &clause.body))
    }

    /// The same for a directive or a condition.
    pub(super) fn resolved_goal(&self, module: Atom, goal: &Term) -> Term {
        self.names.qualify(&caller_of(&self.names, None, module, &Term::TRUE), goal)
    }
}

fn caller_of(names: &Names, predicate: Option<PredicateKey>, module: Atom, head: &Term) -> Caller {
    let roles = predicate.and_then(|key| names.meta_arguments(key)).unwrap_or_default();
    let passed_in = roles.iter().zip(head.args()).filter_map(|argument| match argument {
        (MetaArgument::Plain, _) => None,
        (_, Term::Var(number)) => Some(*number),
        _ => None,
    });
    Caller { module, passed_in: passed_in.collect(), is_written: true }
}

fn resolved(names: &Names, item: Item) -> Rc<Clause> {
    let Item { mut clause, module, predicate } = item;
    // The places of a test include the goals of its options.
    let is_test = clause.kind == ClauseKind::Test;
    if clause.body == Term::TRUE && !is_test {
        return Rc::new(clause);
    }
    let caller = caller_of(names, predicate, module, &clause.head);
    let body = with_called_alternatives(&names.qualify(&caller, &clause.body));
    if body != clause.body || is_test {
        clause.body = body;
        clause.goal_spans.retain(|(goal, _)| goal.size() <= MAX_PLACED_GOAL_SIZE);
        clause.goal_spans.iter_mut().for_each(|(goal, _)| *goal = names.qualify(&caller, goal));
    }
    Rc::new(clause)
}

/// Writes `(Goal ; Else)` as `(call(Goal) ; Else)`, which is how it runs. Otherwise its instance in a
/// proof would read as an if-then-else whenever `Goal` is bound to `Condition -> Then`.
fn with_called_alternatives(body: &Term) -> Term {
    let mut follows_disjunction = false;
    body.rewrite(|goal| {
        let is_disjunction = Connective::of(goal) == Some(Connective::Or);
        if std::mem::replace(&mut follows_disjunction, is_disjunction) && goal.is_var() {
            Rewrite::Replace(Term::compound(atom!("call"), [goal.clone()]))
        } else if Connective::of(goal).is_some() {
            Rewrite::Descend
        } else {
            Rewrite::Keep
        }
    })
}
