//! Equality and the standard order of terms.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Term;

/// Identity: the same variables, and `1` differs from `1.0`.
impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        match (self, other) {
            (Term::Compound(left), Term::Compound(right)) => {
                left.address() == right.address()
                    || (left.fingerprint() == right.fingerprint() && self.cmp(other).is_eq())
            }
            (Term::Var(left), Term::Var(right)) => left == right,
            (Term::Atom(left), Term::Atom(right)) => left == right,
            (Term::Int(left), Term::Int(right)) => left == right,
            (Term::Big(left), Term::Big(right)) => left == right,
            (Term::Ratio(left), Term::Ratio(right)) => left == right,
            (Term::Float(left), Term::Float(right)) => left.to_bits() == right.to_bits(),
            (Term::Str(left), Term::Str(right)) => left == right,
            _ => false,
        }
    }
}

impl Eq for Term {}

/// Variables, numbers (by value, a float before an equal integer, NaN first), atoms, strings, then compounds
/// by arity, name and arguments.
impl Ord for Term {
    fn cmp(&self, other: &Term) -> Ordering {
        let mut pending: SmallVec<[(&Term, &Term); 16]> = SmallVec::new();
        let mut visited = FxHashSet::default();
        pending.push((self, other));
        while let Some((left, right)) = pending.pop() {
            let order = compare_roots(left, right);
            if order.is_ne() {
                return order;
            }
            if let (Term::Compound(left), Term::Compound(right)) = (left, right) {
                let pair = (left.address(), right.address());
                let repeated = (left.may_repeat() || right.may_repeat()) && !visited.insert(pair);
                if pair.0 != pair.1 && !repeated {
                    pending.extend(left.args().iter().zip(right.args()).rev());
                }
            }
        }
        Ordering::Equal
    }
}

impl PartialOrd for Term {
    fn partial_cmp(&self, other: &Term) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn compare_roots(left: &Term, right: &Term) -> Ordering {
    match (left, right) {
        (Term::Var(left), Term::Var(right)) => left.cmp(right),
        (Term::Int(left), Term::Int(right)) => left.cmp(right),
        (Term::Atom(left), Term::Atom(right)) => left.cmp(right),
        (Term::Str(left), Term::Str(right)) => left.cmp(right),
        (Term::Compound(left), Term::Compound(right)) => {
            left.args().len().cmp(&right.args().len()).then_with(|| left.name().cmp(&right.name()))
        }
        _ => match (left.as_number(), right.as_number()) {
            (Some(first), Some(second)) => first.standard_order(&second),
            _ => rank(left).cmp(&rank(right)),
        },
    }
}

fn rank(term: &Term) -> u8 {
    match term {
        Term::Var(_) => 0,
        Term::Float(_) | Term::Int(_) | Term::Big(_) | Term::Ratio(_) => 1,
        Term::Atom(_) => 2,
        Term::Str(_) => 3,
        Term::Compound(_) => 4,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::{IBig, Number, RBig};

    #[test]
    fn numbers_of_every_kind_are_in_one_order() {
        let (float, big) = (Term::Float, IBig::ONE << 70);
        let ratio = |top: i32, bottom: u32| Number::from(RBig::from_parts(top.into(), bottom.into())).into();
        let ascending = [
            float(-f64::NAN),
            float(f64::NAN),
            float(f64::NEG_INFINITY),
            (-big.clone()).into(),
            float(-0.0),
            float(0.0),
            Term::Int(0),
            float(1.0 / 3.0),
            ratio(1, 3),
            float(0.5),
            ratio(1, 2),
            Term::Int(2),
            float(9.0),
            big.into(),
            float(f64::INFINITY),
            Term::NIL,
        ];
        for (first, left) in ascending.iter().enumerate() {
            for (second, right) in ascending.iter().enumerate() {
                assert_eq!(left.cmp(right), first.cmp(&second), "{left:?} and {right:?}");
            }
        }
    }
}
