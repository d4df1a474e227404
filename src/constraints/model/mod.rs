//! From constraints written as terms to propagators. `Term::Var(i)` stands for `Variable(i)`.
//!
//! Posting only queues work: call `Solver::propagate` next, or undo if it gave an error.

mod expression;
mod form;
mod formula;
mod global;
mod operation;
mod serialized;
mod set;

use kernel::term::Term;

pub use form::{LinearForm, Relation};
pub use operation::Operation;
pub(super) use operation::Undefined;

use super::{Conflict, Int, Solver, Variable};

#[derive(Clone, Debug, PartialEq)]
pub enum ModelError {
    /// The constraint cannot hold.
    Conflict,
    /// Something must be known, or have a finite domain, and does not.
    Unbound,
    Type(&'static str, Term),
    Domain(&'static str, Term),
    /// A value is beyond the limit on the size of integers.
    TooLarge,
}

impl From<Conflict> for ModelError {
    fn from(_: Conflict) -> ModelError {
        ModelError::Conflict
    }
}

pub type Posted<T = ()> = Result<T, ModelError>;

fn wrong_type(expected: &'static str, culprit: &Term) -> ModelError {
    if culprit.is_var() { ModelError::Unbound } else { ModelError::Type(expected, culprit.clone()) }
}

pub(super) fn wrong_value(domain: &'static str, culprit: &Term) -> ModelError {
    if culprit.is_var() { ModelError::Unbound } else { ModelError::Domain(domain, culprit.clone()) }
}

pub(super) fn items(list: &Term) -> Posted<Vec<&Term>> {
    let (mut items, mut rest) = (Vec::new(), list);
    while let Some((item, tail)) = rest.as_cons() {
        items.push(item);
        rest = tail;
    }
    match rest {
        _ if rest.is_nil() => Ok(items),
        Term::Var(_) => Err(ModelError::Unbound),
        _ => Err(wrong_type("list", list)),
    }
}

fn integer(term: &Term) -> Posted<Int> {
    Int::from_term(term).ok_or_else(|| wrong_type("integer", term))
}

/// `X` for `?(X)` and `#(X)`, which mark an integer or a variable that stands for one.
fn unmarked(term: &Term) -> &Term {
    match term.parts() {
        Some(("?" | "#", [inner])) if inner.callable().is_none() => inner,
        _ => term,
    }
}

impl Solver {
    /// Posts a relation, a formula over relations, or a global constraint.
    pub fn post(&mut self, goal: &Term) -> Posted {
        let posted = match self.post_global(goal) {
            Some(posted) => posted,
            None => formula::post(self, goal),
        };
        if std::mem::take(&mut self.overflowed) { Err(ModelError::TooLarge) } else { posted }
    }

    /// The value of an expression that has no variables.
    pub fn compute(expression: &Term) -> Posted<Int> {
        let mut solver = Solver::default();
        let form = expression::Compiler::new(&mut solver, false).compile(expression)?;
        Ok(form.constant)
    }

    /// The variable for a term that must be a variable or an integer.
    fn operand(&mut self, term: &Term) -> Posted<Variable> {
        match unmarked(term) {
            Term::Var(id) => Ok(self.representative(Variable(*id))),
            other => Ok(self.constant(&integer(other)?)),
        }
    }

    fn operands(&mut self, list: &Term) -> Posted<Vec<Variable>> {
        items(list)?.into_iter().map(|item| self.operand(item)).collect()
    }
}
