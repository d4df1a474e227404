//! Terms as lists.

use super::{Atom, Term};

/// The items of a list, up to whatever ends it.
#[derive(Clone)]
pub struct ListItems<'a> {
    /// What has not been walked yet: after the last item, `[]` or another tail.
    pub rest: &'a Term,
}

impl<'a> Iterator for ListItems<'a> {
    type Item = &'a Term;

    fn next(&mut self) -> Option<&'a Term> {
        let (head, tail) = self.rest.as_cons()?;
        self.rest = tail;
        Some(head)
    }
}

impl Term {
    pub fn cons(head: Term, tail: Term) -> Term {
        Term::compound(Atom::DOT, [head, tail])
    }

    /// The goals with commas between them, or `true` for none.
    pub fn conjunction(goals: Vec<Term>) -> Term {
        goals
            .into_iter()
            .rev()
            .reduce(|rest, goal| Term::compound(Atom::COMMA, [goal, rest]))
            .unwrap_or(Term::TRUE)
    }

    pub fn list(items: impl IntoIterator<Item = Term, IntoIter: DoubleEndedIterator>) -> Term {
        Term::list_with_tail(items, Term::NIL)
    }

    pub fn list_with_tail(
        items: impl IntoIterator<Item = Term, IntoIter: DoubleEndedIterator>,
        tail: Term,
    ) -> Term {
        items.into_iter().rfold(tail, |rest, item| Term::cons(item, rest))
    }

    pub fn is_nil(&self) -> bool {
        matches!(self, Term::Atom(Atom::NIL))
    }

    pub fn as_cons(&self) -> Option<(&Term, &Term)> {
        match self.callable() {
            Some((Atom::DOT, [head, tail])) => Some((head, tail)),
            _ => None,
        }
    }

    pub fn items(&self) -> ListItems<'_> {
        ListItems { rest: self }
    }

    /// The items of a list that ends in `[]`.
    pub fn as_list(&self) -> Option<Vec<&Term>> {
        let mut items = self.items();
        let collected = items.by_ref().collect();
        items.rest.is_nil().then_some(collected)
    }
}
