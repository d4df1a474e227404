//! `:- if`, `elif`, `else` and `endif`, on the conditions that can be decided without running anything.

use super::Loader;
use super::modules::is_covered;
use super::specifications::{indicator, strip_module};
use crate::library;
use crate::program::{ClauseKind, PredicateKey};
use crate::syntax::{Parsed, Span};
use crate::term::{Atom, Term};

const MAX_CONDITION_SIZE: u32 = 200;

pub(super) struct Branch {
    active: bool,
    /// Whether no later branch may be taken.
    settled: bool,
    span: Span,
}

impl Loader<'_> {
    pub(super) fn is_active(&self) -> bool {
        self.branches.last().is_none_or(|branch| branch.active)
    }

    /// Follows `parsed` if it is one of these directives.
    pub(super) fn conditional(&mut self, parsed: &Parsed) -> bool {
        let Some((":-", [directive])) = parsed.term.parts() else { return false };
        let span = parsed.span;
        let (settled, condition) = match directive.parts() {
            Some(("if", [condition])) => (!self.is_active(), condition),
            Some((word @ "elif", [_]) | (word @ ("else" | "endif"), [])) => {
                let Some(branch) = self.branches.pop() else {
                    self.warn(format!("this `{word}` has no `if`"), span);
                    return true;
                };
                if word == "endif" {
                    return true;
                }
                (branch.settled, directive.args().first().unwrap_or(&Term::TRUE))
            }
            _ => return false,
        };
        let active = !settled
            && self.decide(condition).unwrap_or_else(|| {
                self.warn("this condition is taken as false, since loading runs nothing", span);
                false
            });
        self.branches.push(Branch { active, settled: settled || active, span });
        true
    }

    pub(super) fn close_branches(&mut self) {
        while let Some(branch) = self.branches.pop() {
            self.warn("this branch has no `endif`", branch.span);
        }
    }

    fn decide(&self, condition: &Term) -> Option<bool> {
        match condition.parts().filter(|_| condition.size() <= MAX_CONDITION_SIZE)? {
            ("true", []) => Some(true),
            ("fail" | "false", []) => Some(false),
            ("\\+", [inner]) => Some(!self.decide(inner)?),
            (",", [left, right]) => Some(self.decide(left)? && self.decide(right)?),
            (";", [left, right]) => Some(self.decide(left)? || self.decide(right)?),
            ("current_prolog_flag", [Term::Atom(flag), Term::Atom(value)]) => self.has_flag(*flag, *value),
            ("current_prolog_flag", [Term::Atom(flag), version]) if flag.name() == "version_data" => {
                let (system, numbers) = version.parts()?;
                numbers.iter().all(Term::is_var).then_some(system == "swi")
            }
            ("exists_source", [source]) => match source.parts()? {
                ("library", [name]) => Some(is_covered(name)),
                _ => None,
            },
            ("current_predicate", [named]) => {
                let (module, named) = strip_module(self.module, named);
                let key = indicator(module, named)?;
                let is_known =
                    |key| self.predicates.contains_key(&key) || self.theory.names.imports.contains_key(&key);
                let in_user = PredicateKey { module: Atom::USER, ..key };
                Some(is_known(key) || is_known(in_user) || library::public(key.name, key.arity).is_some())
            }
            _ => self.is_fact(condition),
        }
    }

    fn has_flag(&self, flag: Atom, value: Atom) -> Option<bool> {
        let sets_it = |(goal, _): &(Term, Span)| matches!(goal.parts(), Some(("set_prolog_flag" | "create_prolog_flag", [set, ..])) if set.as_atom() == Some(flag));
        if self.directives.iter().any(|item| item.clause.goal_spans.iter().any(sets_it)) {
            return None;
        }
        if let Some((_, set)) = self.theory.flags.iter().rfind(|(set, _)| *set == flag) {
            return Some(set.as_atom() == Some(value));
        }
        let default = match flag.name() {
            "dialect" => "swi",
            "bounded" | "occurs_check" | "iso" => "false",
            "unknown" => "error",
            "double_quotes" => "string",
            "integer_rounding_function" => "toward_zero",
            "debug" | "char_conversion" => "off",
            // A run has no such flag either.
            _ => return Some(false),
        };
        Some(value.name() == default)
    }

    /// Whether a ground goal holds, if its predicate is static and so far has only ground facts.
    fn is_fact(&self, goal: &Term) -> Option<bool> {
        let key = PredicateKey::of(self.module, goal).filter(|_| goal.is_ground())?;
        self.predicates.get(&key).filter(|predicate| !predicate.dynamic)?;
        for item in self.items.iter().filter(|item| item.predicate == Some(key)) {
            if item.clause.kind != ClauseKind::Fact || !item.clause.head.is_ground() {
                return None;
            }
            if item.clause.head == *goal {
                return Some(true);
            }
        }
        Some(false)
    }
}
