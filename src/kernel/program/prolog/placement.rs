//! Warnings about where the clauses of a predicate stand.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Loader;
use crate::program::PredicateKey;
use crate::syntax::{Diagnostic, Span};

#[derive(Default)]
pub(super) struct Placement {
    /// Predicates that may have clauses in several places of a file, or have been warned about.
    pub scattered: FxHashSet<PredicateKey>,
    pub multifile: FxHashSet<PredicateKey>,
    /// Where the latest run of each predicate's clauses began, and the loaded file that it is part of.
    latest: FxHashMap<PredicateKey, (Span, u32)>,
    previous: Option<(PredicateKey, u32)>,
}

impl Loader<'_> {
    pub(super) fn note_position(&mut self, key: PredicateKey, span: Span) {
        let loaded = self.modules.loading;
        if self.placement.previous.replace((key, loaded)) == Some((key, loaded)) {
            return;
        }
        let is_dynamic = self.declare(key).dynamic;
        let (name, arity) = (key.name, key.arity);
        let warning = match self.placement.latest.insert(key, (span, loaded)) {
            None => return self.warn_of_hook(key, span),
            _ if is_dynamic => return,
            Some((earlier, file)) if file != loaded && self.placement.multifile.insert(key) => {
                let other = &self.theory.sources[earlier.file as usize].name;
                let message = format!(
                    "{name}/{arity} is also defined in {other}, and the clauses of both files are used"
                );
                Diagnostic::warning(message, span).with_help(format!(
                    "rename one, or declare `:- multifile {name}/{arity}.` if they belong together"
                ))
            }
            Some((earlier, _)) if earlier.file == span.file && self.placement.scattered.insert(key) => {
                Diagnostic::warning(format!("the clauses of {name}/{arity} are not together"), span)
                    .with_help(format!("move them together, or declare `:- discontiguous {name}/{arity}.`"))
            }
            Some(_) => return,
        };
        self.theory.warnings.push(warning);
    }

    /// Other systems call these by themselves.
    pub(super) fn warn_of_hook(&mut self, key: PredicateKey, span: Span) {
        let reason = match (key.name.name(), key.arity) {
            ("term_expansion" | "goal_expansion", 2 | 4) => "loading runs nothing",
            ("portray", 1) => "print/1 and ~p write as writeq/1 does",
            _ => return,
        };
        self.warn(format!("{}/{} is not applied, since {reason}", key.name, key.arity), span);
    }
}
