//! `:- if`, `elif`, `else` and `endif`, on the conditions that can be decided without running anything.

use super::Loader;
use super::modules::is_covered;
use super::specifications::indicator;
use crate::library;
use crate::syntax::{Parsed, Span};
use crate::term::Term;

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
            ("current_prolog_flag", [Term::Atom(flag), Term::Atom(value)]) => {
                Some(matches!((flag.name(), value.name()), ("dialect", "swi") | ("bounded", "false")))
            }
            ("current_prolog_flag", [Term::Atom(flag), version]) if flag.name() == "version_data" => {
                let (system, numbers) = version.parts()?;
                numbers.iter().all(Term::is_var).then_some(system == "swi")
            }
            ("exists_source", [source]) => match source.parts()? {
                ("library", [name]) => Some(is_covered(name)),
                _ => None,
            },
            ("current_predicate", [named]) => indicator(self.module, named).map(|key| {
                self.predicates.contains_key(&key) || library::public(key.name, key.arity).is_some()
            }),
            _ => None,
        }
    }
}
