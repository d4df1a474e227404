//! Literals as conditions on the labeled items, which is all that the checker can know of them.

use kernel::proof::{Comparison, Condition, Subject};
use rustc_hash::FxHashMap;

use super::literal::{Literal, Operand, View};

/// A subject or its negative, plus a constant.
#[derive(Clone, Copy)]
pub struct Name {
    subject: Subject,
    is_negative: bool,
    offset: i64,
}

impl Name {
    pub fn item(place: u32) -> Name {
        Name { subject: Subject::Item(place), is_negative: false, offset: 0 }
    }

    pub fn negated(self) -> Name {
        Name { is_negative: !self.is_negative, offset: -self.offset, ..self }
    }

    pub fn plus(self, offset: i64) -> Name {
        Name { offset: self.offset + offset, ..self }
    }

    /// The sum has a name if it is the difference of two items.
    pub fn added(self, other: Name) -> Option<Name> {
        let (Subject::Item(one), Subject::Item(another)) = (self.subject, other.subject) else { return None };
        let gap = Name { subject: Subject::Gap(one, another), ..self.plus(other.offset) };
        (self.is_negative != other.is_negative).then_some(gap)
    }

    /// That the named value is so related to zero.
    pub fn is(self, comparison: Comparison) -> Condition {
        let (comparison, value) =
            if self.is_negative { (comparison.mirrored(), self.offset) } else { (comparison, -self.offset) };
        Condition { subject: self.subject, comparison, value }
    }
}

#[derive(Default)]
pub struct Names {
    numbers: FxHashMap<usize, Name>,
    /// For a 0/1 variable, what holds if it is 1, and if it is 0.
    truths: FxHashMap<usize, [Condition; 2]>,
}

impl Names {
    pub fn has(&self, view: View) -> bool {
        self.numbers.contains_key(&view.variable()) || self.truths.contains_key(&view.variable())
    }

    /// A variable keeps its first name.
    pub fn give(&mut self, operand: Operand, name: Name) {
        let name = name.plus(-operand.offset);
        if operand.view.variable() != View::ZERO.variable() {
            let name = if operand.view.is_negative() { name.negated() } else { name };
            self.numbers.entry(operand.view.variable()).or_insert(name);
        }
    }

    /// The literal is one of a 0/1 variable. In every solution just one of the conditions holds: the first if it is true.
    pub fn define(&mut self, literal: Literal, mut conditions: [Condition; 2]) {
        if literal.view.is_negative() {
            conditions.reverse();
        }
        self.truths.entry(literal.view.variable()).or_insert(conditions);
    }

    pub fn of(&self, view: View) -> Option<Name> {
        let name = self.numbers.get(&view.variable())?;
        Some(if view.is_negative() { name.negated() } else { *name })
    }

    pub fn condition(&self, literal: Literal) -> Option<Condition> {
        match self.of(literal.view) {
            Some(name) => Some(name.plus((-literal.least).into()).is(Comparison::AtLeast)),
            None => Some(self.truths.get(&literal.view.variable())?[usize::from(literal.view.is_negative())]),
        }
    }
}
