//! `:- if`, `elif`, `else` and `endif`.

use super::Loader;
use crate::program::Connective;
use crate::syntax::{Diagnostic, Parsed, Severity, Span};
use crate::term::{Rewrite, Term};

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
        let active = !settled && self.decide(parsed, condition);
        self.branches.push(Branch { active, settled: settled || active, span });
        true
    }

    pub(super) fn close_branches(&mut self) {
        while let Some(branch) = self.branches.pop() {
            self.warn("this branch has no `endif`", branch.span);
        }
    }

    /// Only the loader can look for a file, so it answers `exists_source/1` for those that are written out.
    fn with_files_found(&self, condition: &Term, span: Span) -> Term {
        condition.rewrite(|goal| match goal.parts() {
            Some(("exists_source", [name])) if let Some(exists) = self.can_load(name, span) => {
                Rewrite::Replace(Term::atom(if exists { "true" } else { "fail" }))
            }
            Some(("\\+", [_])) => Rewrite::Descend,
            _ if Connective::of(goal).is_some() => Rewrite::Descend,
            _ => Rewrite::Keep,
        })
    }

    /// `None` if it is not the name of a file.
    fn can_load(&self, name: &Term, span: Span) -> Option<bool> {
        let name = if let Term::Str(text) = name { text.to_string() } else { name.as_atom()?.to_string() };
        let from = &span.file.among(&self.theory.sources)?.name;
        let is_there =
            |name: &String| self.files.forbids(name, from).is_none() && self.files.read(name, from).is_ok();
        Some([format!("{name}.pl"), name].iter().any(is_there))
    }

    /// A condition that raises an error is false, as in SWI-Prolog. One that does not end is an error.
    fn decide(&mut self, parsed: &Parsed, condition: &Term) -> bool {
        if *condition == Term::TRUE || self.expansion.is_exhausted {
            return *condition == Term::TRUE;
        }
        let written = Parsed {
            term: Term::compound(":-", [self.with_files_found(condition, parsed.span)]),
            ..parsed.clone()
        };
        let source = self.expanded_directive(&written).unwrap_or(written);
        self.tell_evaluator();
        let goal = self.theory.resolved_goal(self.module, &source.term.args()[0]);
        match self.evaluate((goal, Term::TRUE, source.variables.len() as u32), &source) {
            Ok(solution) => return solution.is_some(),
            Err(obstacle) if Loader::is_exhausted(&obstacle) => {
                self.expansion.is_exhausted = true;
                self.errors.push(self.obstacle_error(
                    "this condition is not decided:",
                    &obstacle,
                    Some(parsed.span),
                ));
            }
            Err(obstacle) => {
                let fault =
                    self.obstacle_error("this condition is taken as false:", &obstacle, Some(parsed.span));
                self.theory.warnings.push(Diagnostic { severity: Severity::Warning, ..fault });
            }
        }
        false
    }
}
