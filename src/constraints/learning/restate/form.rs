//! A linear expression over the learner's variables.

use crate::constraints::learning::literal::{Operand, View};
use crate::constraints::learning::names::{Name, Names};

#[derive(Clone, Default)]
pub struct Form {
    /// Each factor is positive, and each variable occurs once.
    pub terms: Vec<(i64, View)>,
    pub constant: i64,
}

impl Form {
    pub fn of(parts: &[(i64, Operand)], constant: i64) -> Form {
        let constant = constant + parts.iter().map(|(factor, operand)| factor * operand.offset).sum::<i64>();
        let signed = |&(factor, Operand { view, .. }): &(i64, Operand)| {
            (view.variable() as i64, if view.is_negative() { -factor } else { factor })
        };
        let mut sums: Vec<(i64, i64)> = parts.iter().map(signed).collect();
        sums.sort_unstable();
        sums.dedup_by(|later, first| (later.0 == first.0).then(|| first.1 += later.1).is_some());
        let terms = sums.into_iter().map(|(variable, factor)| (factor, View::of(variable as usize)));
        let terms = (terms.filter(|&(factor, view)| factor != 0 && view != View::ZERO))
            .map(|(factor, view)| if factor > 0 { (factor, view) } else { (-factor, -view) });
        Form { terms: terms.collect(), constant }
    }

    /// `left - right`.
    pub fn difference(left: Operand, right: Operand) -> Form {
        Form::of(&[(1, left), (-1, right)], 0)
    }

    pub fn plus(&self, offset: i64) -> Form {
        Form { terms: self.terms.clone(), constant: self.constant + offset }
    }

    pub fn negated(&self) -> Form {
        let terms = self.terms.iter().map(|&(factor, view)| (factor, -view));
        Form { terms: terms.collect(), constant: -self.constant }
    }

    /// At most zero just where this form is not.
    pub fn contrary(&self) -> Form {
        self.negated().plus(1)
    }

    /// The two views, if the form is their sum plus a constant.
    pub fn pair(&self) -> Option<[View; 2]> {
        if let [(1, one), (1, other)] = self.terms[..] { Some([one, other]) } else { None }
    }

    pub fn name(&self, names: &Names) -> Option<Name> {
        let name = match self.terms[..] {
            [(1, only)] => names.of(only)?,
            [(1, one), (1, other)] => names.of(one)?.added(names.of(other)?)?,
            _ => return None,
        };
        Some(name.plus(self.constant))
    }
}
