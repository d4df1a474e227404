//! Warnings about a program that loads, but may not say what its author meant. No verdict rests on them.

mod captures;
mod columns;
mod declared;
mod early_tests;
mod goals;
mod lambdas;
mod misspellings;
mod placement;
mod singletons;
mod spelling;
mod unknown;

use kernel::Notation;
use kernel::program::{PredicateKey, Reading, Theory};
use kernel::sorting::SharedSort;
use kernel::syntax::{Diagnostic, Parsed};
use rustc_hash::FxHashSet;

pub use declared::{misspelt_declaration, says_unknown};
pub use unknown::suggest;

use captures::Captures;
use placement::Placement;
use singletons::Singletons;

/// Of one kind. Each suggestion searches every name, and a generated program could earn very many.
const MAX_WARNINGS: usize = 20;

/// Watches a program being loaded.
#[derive(Default)]
pub struct Linter {
    warnings: Vec<Diagnostic>,
    captures: Captures,
    placement: Placement,
    singletons: Singletons,
    /// The predicates that a run may make.
    created: FxHashSet<PredicateKey>,
    allows_singletons: bool,
}

impl Linter {
    pub fn observe(&mut self, reading: Reading<'_>) {
        match reading {
            Reading::Statement { statement, first_clause } => self.captures.note(statement, first_clause),
            Reading::Clause { key, clause, span, loaded, is_dynamic } => {
                self.placement.note_clause(key, span, loaded, is_dynamic);
                self.warnings.extend(lambdas::lost_binding(clause));
            }
            Reading::Singletons(clause, singles) if !self.allows_singletons => {
                self.singletons.note(clause, singles)
            }
            Reading::Singletons(..) | Reading::Table { .. } => {}
            Reading::ChecksSingletons(checks) => self.allows_singletons = !checks,
            Reading::Discontiguous(key) => _ = self.placement.scattered.insert(key),
            Reading::Multifile(key) => _ = self.placement.multifile.insert(key),
            Reading::Creation(key, span) => {
                self.placement.note_creation(key, span);
                self.created.insert(key);
            }
        }
    }

    /// All the warnings of the program as loaded, with the loader's own, in the order of the text.
    pub fn finish(self, theory: &Theory) -> Vec<Diagnostic> {
        let mut warnings = [theory.warnings.clone(), self.placement.warnings(theory), self.warnings].concat();
        match theory.notation {
            Notation::Prolog => {
                warnings.extend(self.singletons.warnings(theory));
                warnings.extend(unknown::calls(theory, self.created));
            }
            Notation::Rules => {
                warnings.extend(self.captures.warnings(&theory.sources, &theory.clauses));
                warnings.extend(goals::of_program(theory));
                warnings.extend(misspellings::warnings(theory));
                warnings.extend(early_tests::of_program(theory));
            }
        }
        warnings.extend(columns::of_program(theory));
        warnings.shared_sort_by_key(|warning| warning.span.map(|span| (span.file, span.start)));
        warnings
    }
}

/// For a goal as typed.
pub fn goal_warnings(theory: &Theory, goal: &Parsed) -> Vec<Diagnostic> {
    let mut warnings = columns::of_goal(theory, &goal.term, goal.span);
    // In Prolog an unknown predicate raises an error, but in the rule language it just fails.
    if theory.notation == Notation::Rules {
        let placed = |warning| Diagnostic { span: Some(goal.span), ..warning };
        warnings.extend(goals::of_goal(theory, &goal.term).into_iter().map(placed));
    }
    warnings
}
