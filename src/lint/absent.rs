//! Warnings about calls of predicates that other systems have, and that do not do their work here.

use kernel::library;
use kernel::program::{Goal, Theory};
use kernel::syntax::{Diagnostic, Span};
use kernel::term::Term;
use rustc_hash::FxHashSet;

/// One for each such predicate, at its first call.
pub(super) fn warnings<'a>(
    theory: &Theory,
    goals: impl IntoIterator<Item = &'a (Term, Span)>,
) -> Vec<Diagnostic> {
    let absent = library::entries().iter().filter(|entry| entry.is_absent);
    let mut unwarned: FxHashSet<_> = absent.map(|entry| (entry.name, entry.arguments.len())).collect();
    let mut warnings = Vec::new();
    for (goal, span) in goals {
        if let Some((name, arguments)) = goal.callable()
            && unwarned.remove(&(name, arguments.len()))
            && let Goal::Predicate { key, .. } = theory.view(goal)
            && let Some(entry) = library::entry(key.module, key.name, key.arity)
        {
            let message = format!("{name}/{} is not available here", key.arity);
            warnings.push(Diagnostic::warning(message, *span).with_help(&entry.summary));
        }
    }
    warnings
}
