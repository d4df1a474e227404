//! The library's private workings, which a proof needs and its reader does not.
//!
//! They have no rows. What the program's own clauses prove below them, what a closure of the program
//! calls, and every obligation are shown under the nearest step that has one.

use kernel::library;
use kernel::program::{Goal, Theory, is_library_module};
use kernel::proof::{Justification, Step};
use kernel::term::Term;

use super::ProofTree;
use crate::explain::goals::{called, goals_of};

impl ProofTree {
    /// For a step that the entry `parent` uses.
    pub(super) fn is_private_use(&self, step: &Step, parent: Option<u32>) -> bool {
        let Some(parent) = parent else { return false };
        let (theory, user) = (self.theory(), self.step(parent));
        let is_working = matches!(
            step.justification,
            Justification::Builtin | Justification::Control | Justification::Library { .. }
        );
        if !is_working || matches!(user.justification, Justification::Clause(_)) {
            return false;
        }
        let is_inside =
            self.entries[parent as usize].private && !matches!(theory.view(&user.goal), Goal::Call(..));
        is_inside || goals_of(theory, &step.goal).iter().any(|goal| names_private(theory, goal))
    }

    /// The entry itself, or for a private one the nearest above it that is not.
    pub fn public_entry(&self, entry: u32) -> u32 {
        self.lineage(entry).find(|entry| !self.entries[*entry as usize].private).unwrap_or(entry)
    }

    /// If a step uses private goals: the entries that are shown below it in their place.
    pub fn public_uses(&self, step: usize) -> Option<Vec<u32>> {
        let home = self.home(step)?;
        let (mut uses, mut has_private, mut next) = (Vec::new(), false, home + 1);
        while next < self.entries[home as usize].end {
            let entry = &self.entries[next as usize];
            has_private |= entry.private;
            if !entry.private {
                uses.push(next);
            }
            next = if entry.private { next + 1 } else { entry.end };
        }
        has_private.then_some(uses)
    }
}

/// Whether the goal, or a closure among its arguments, is of a library predicate that the manual does not have.
fn names_private(theory: &Theory, goal: &Term) -> bool {
    let is_library_closure = |argument: &Term| matches!(argument.callable(), Some((name, [Term::Atom(module), _])) if name == theory.qualifier() && is_library_module(*module));
    match called(theory, goal) {
        Some((key, _)) if !is_library_module(key.module) => false,
        Some((key, goal)) => {
            let is_public =
                library::entry(key.module, key.name, key.arity).is_some_and(|entry| entry.is_documented());
            !is_public || (theory.meta_arguments(key).is_some() && goal.args().iter().any(is_library_closure))
        }
        None => matches!(theory.view(goal), Goal::Call(closure, _) if is_library_closure(&closure)),
    }
}
