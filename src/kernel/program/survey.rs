//! A program without its rows. Most of a large program is ground facts, and an analysis that is made for each
//! call needs only the names in those.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Clause, ClauseKind, Predicate, Theory};
use crate::term::{Atom, Term};

#[derive(Clone, Default)]
pub struct Survey {
    /// All but the rows, in order.
    pub clauses: Vec<Rc<Clause>>,
    /// The names of the atoms and compounds in the rows, and perhaps in rows that have been removed.
    pub row_names: FxHashSet<Atom>,
}

impl Clause {
    /// Whether it is a fact without variables.
    pub fn is_row(&self) -> bool {
        self.kind == ClauseKind::Fact && self.body == Term::TRUE && self.head.is_ground()
    }
}

impl Survey {
    pub(super) fn with<'a>(mut self, clauses: impl IntoIterator<Item = &'a Rc<Clause>>) -> Survey {
        for clause in clauses {
            if clause.is_row() {
                clause.head.walk(|part| {
                    self.row_names.extend(part.callable().map(|(name, _)| name));
                    true
                });
            } else {
                self.clauses.push(clause.clone());
            }
        }
        self
    }

    /// Whether a row holds one of these names.
    pub fn rows_hold(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.row_names.contains(&Atom::new(name)))
    }
}

impl Theory {
    /// Only for a program that has been loaded to its end.
    pub fn survey(&self) -> Rc<Survey> {
        self.memo.get(|| Survey::default().with(&self.clauses))
    }
}

impl Predicate {
    pub fn survey(&self) -> Rc<Survey> {
        self.memo.get(|| Survey::default().with(&self.clauses))
    }
}
