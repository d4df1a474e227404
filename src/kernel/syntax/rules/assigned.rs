//! The names that assignments and loops have given values, and the places where that may surprise.

use rustc_hash::FxHashMap;

use super::names::is_variable;
use crate::budget;
use crate::syntax::Span;
use crate::term::{Atom, Compound, Term};

/// A name that was replaced by its value, though it looks like a variable or its loop has ended.
#[derive(Clone)]
pub struct Replacement {
    pub name: Atom,
    pub value: Term,
    pub span: Span,
    /// Where it got the value.
    pub origin: Span,
    pub left_by_loop: bool,
}

struct Assignment {
    value: Term,
    /// Items that follow those of the value. They are joined when it is read, since that copies the list.
    appended: Vec<Term>,
    span: Span,
    /// For a name in the header of a loop, or a capitalised one that begins in its body, the number of that loop.
    by_loop: Option<usize>,
}

impl Assignment {
    fn read(&mut self) -> Term {
        if !self.appended.is_empty() {
            let items: Vec<Term> = self.value.items().cloned().collect();
            budget::reserve((items.len() + self.appended.len()).saturating_mul(Compound::BYTES));
            if budget::is_spent() {
                return Term::NIL;
            }
            self.value = Term::list_with_tail(items, Term::list(self.appended.drain(..)));
        }
        self.value.clone()
    }
}

#[derive(Default)]
pub(super) struct Assigned {
    names: FxHashMap<Atom, Assignment>,
    /// The loops under way, numbered in the order in which they began.
    running: Vec<usize>,
    begun: usize,
    /// Those of the statement being built.
    pub replacements: Vec<Replacement>,
}

impl Assigned {
    pub(crate) fn begin_loop(&mut self) {
        self.running.push(self.begun);
        self.begun += 1;
    }

    /// Ends all but the outermost `depth` loops.
    pub(crate) fn end_loops(&mut self, depth: usize) {
        self.running.truncate(depth);
    }

    pub fn assign(&mut self, name: Atom, value: Term, span: Span, is_item: bool) {
        // A name that had a value before the loop, such as a total, is meant to outlast it.
        let is_local =
            is_variable(name.name()) && self.names.get(&name).is_none_or(|old| old.by_loop.is_some());
        let by_loop = if is_item || is_local { self.running.last().copied() } else { None };
        self.names.insert(name, Assignment { value, appended: Vec::new(), span, by_loop });
    }

    /// Whether its value is a list that ends in `[]`.
    pub fn is_list(&self, name: Atom) -> bool {
        self.names.get(&name).is_some_and(|it| !it.appended.is_empty() || it.value.as_list().is_some())
    }

    /// As `name = [*name, items...]`, for such a list. Returns how many old items this leaves to be copied.
    pub fn append(&mut self, name: Atom, items: impl Iterator<Item = Term>, span: Span) -> usize {
        let Some(old) = self.names.get_mut(&name) else { return 0 };
        let to_copy = if old.appended.is_empty() { old.value.items().count() } else { 0 };
        let (value, mut appended) = (old.value.clone(), std::mem::take(&mut old.appended));
        appended.extend(items);
        self.assign(name, value, span, false);
        self.names.entry(name).and_modify(|new| new.appended = appended);
        to_copy
    }

    pub fn value(&mut self, name: Atom) -> Option<Term> {
        self.names.get_mut(&name).map(Assignment::read)
    }

    /// The value of a name that would otherwise be a variable or an atom.
    pub fn replace(&mut self, name: Atom, span: Span) -> Option<Term> {
        let assignment = self.names.get_mut(&name)?;
        let (value, Assignment { span: origin, by_loop, .. }) = (assignment.read(), &*assignment);
        let may_surprise = match by_loop {
            Some(number) => self.running.binary_search(number).is_err(),
            None => is_variable(name.name()),
        };
        if may_surprise {
            let (value, origin, left_by_loop) = (value.clone(), *origin, by_loop.is_some());
            self.replacements.push(Replacement { name, value, span, origin, left_by_loop });
        }
        Some(value)
    }
}
