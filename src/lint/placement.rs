//! Warnings about where the clauses of a Prolog predicate stand.

use kernel::program::{PredicateKey, Theory};
use kernel::syntax::{Diagnostic, FileId, Span};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Placement {
    /// Predicates that may have clauses in several places of a file, or have been warned about.
    pub scattered: FxHashSet<PredicateKey>,
    pub multifile: FxHashSet<PredicateKey>,
    /// Where the latest run of each predicate's clauses began, and the loaded file that it is part of.
    latest: FxHashMap<PredicateKey, (Span, FileId)>,
    previous: Option<(PredicateKey, FileId)>,
    found: Vec<(PredicateKey, Span, Mistake)>,
}

enum Mistake {
    AlsoDefinedIn(FileId),
    NotTogether,
    UndeclaredHook,
}

impl Placement {
    pub(super) fn note_clause(&mut self, key: PredicateKey, span: Span, loaded: FileId, is_dynamic: bool) {
        // Hooks are written where they are needed, in any file.
        let is_dynamic = is_dynamic || matches!(key.name.name(), "term_expansion" | "goal_expansion");
        if self.previous.replace((key, loaded)) == Some((key, loaded)) {
            return;
        }
        let mistake = match self.latest.insert(key, (span, loaded)) {
            None => return,
            _ if is_dynamic => return,
            Some((earlier, file)) if file != loaded && self.multifile.insert(key) => {
                Mistake::AlsoDefinedIn(earlier.file)
            }
            Some((earlier, _)) if earlier.file == span.file && self.scattered.insert(key) => {
                Mistake::NotTogether
            }
            Some(_) => return,
        };
        self.found.push((key, span, mistake));
    }

    /// A goal may make this predicate, which the text neither defines nor declares.
    pub(super) fn note_creation(&mut self, key: PredicateKey, span: Span) {
        if matches!((key.name.name(), key.arity), ("portray", 1) | ("message_hook", 3)) {
            self.found.push((key, span, Mistake::UndeclaredHook));
        }
    }

    pub(super) fn warnings(self, theory: &Theory) -> Vec<Diagnostic> {
        self.found.into_iter().map(|(key, span, mistake)| warning(theory, key, span, mistake)).collect()
    }
}

fn warning(theory: &Theory, key: PredicateKey, span: Span, mistake: Mistake) -> Diagnostic {
    let name = format!("{}/{}", key.name, key.arity);
    match mistake {
        Mistake::AlsoDefinedIn(file) => {
            let other = file.among(&theory.sources).map_or("", |source| &source.name);
            Diagnostic::warning(
                format!("{name} is also defined in {other}, and the clauses of both files are used"),
                span,
            )
            .with_help(format!("rename one, or declare `:- multifile {name}.` if they belong together"))
        }
        Mistake::NotTogether => Diagnostic::warning(format!("the clauses of {name} are not together"), span)
            .with_help(format!("move them together, or declare `:- discontiguous {name}.`")),
        Mistake::UndeclaredHook => {
            Diagnostic::warning(format!("{name} is not applied, since it is not declared"), span)
                .with_help(format!("declare `:- dynamic {name}.`"))
        }
    }
}
