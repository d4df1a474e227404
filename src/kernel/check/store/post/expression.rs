//! Relations between expressions, as sums with an unknown for each part that is not linear.

use dashu_base::BitTest;
use smallvec::{SmallVec, smallvec};

use super::{Poster, existing, unmarked};
use crate::check::builtins::constraints::{function, relates, relation, value};
use crate::check::builtins::{Answer, Doubt};
use crate::check::store::Unknown;
use crate::check::store::domain::Domain;
use crate::check::store::rules::{Constraint, Linear, Operation, Relation, Rule};
use crate::term::{IBig, Term};

/// A larger factor is left to the rule for products. With `MAX_NODES`, this keeps sums within 128 bits.
const MAX_FACTOR: u64 = 1 << 40;

#[derive(Default)]
struct Sum {
    summands: Vec<(Unknown, i64)>,
    constant: IBig,
}

/// The factor times a known expression, if that is small.
fn scaled(factor: i64, expression: &Term) -> Option<i64> {
    let value = if expression.is_ground() { value(expression).ok()?? } else { return None };
    i64::try_from(value).ok()?.checked_mul(factor).filter(|product| product.unsigned_abs() <= MAX_FACTOR)
}

impl Poster<'_> {
    pub(super) fn relation(
        &mut self,
        name: &str,
        left: &Term,
        right: &Term,
        truth: Option<Unknown>,
    ) -> Answer<()> {
        let accepts = relation(name).ok_or(Doubt::Argument)?;
        let holds_for = [-1, 0, 1].map(|difference| accepts(difference.cmp(&0)));
        if truth.is_none() && left.is_ground() && right.is_ground() {
            self.fails |= !relates(accepts, value(left)?, value(right)?);
            return Ok(());
        }
        for (one, other) in [(left, right), (right, left)].into_iter().filter(|_| truth.is_none()) {
            if !other.is_ground() {
                continue;
            }
            if let ([false, true, false], Term::Var(unknown)) = (holds_for, one) {
                let (unknown, value) = (existing(self.network, *unknown)?, value(other)?);
                self.fails |= value.is_none_or(|value| self.network.domains.assign(unknown, value).is_err());
                return Ok(());
            }
            // The engine splits these into two differences too.
            if let ([true, false, true], Some(("abs", [inner]))) = (holds_for, one.parts())
                && (other.callable().is_none() || other == left)
                && let Some(distance @ 0..) = scaled(1, other)
            {
                let inner = self.sum(&[(inner, 1)])?;
                for offset in [distance, -distance] {
                    let sum = Sum { summands: inner.summands.clone(), constant: &inner.constant + offset };
                    self.compare(sum, Relation::Unequal, None)?;
                }
                return self.tie_functions();
            }
        }
        let (relation, sign, offset) = match holds_for {
            [false, true, false] => (Relation::Equal, 1, 0),
            [true, false, true] => (Relation::Unequal, 1, 0),
            [less, equal, _] => (Relation::AtMost, if less { 1 } else { -1 }, i64::from(!equal)),
        };
        self.conditions = truth.map(|_| Vec::new());
        let mut sum = self.sum(&[(left, sign), (right, -sign)])?;
        sum.constant += offset;
        self.tie_functions()?;
        match self.conditions.take().filter(|conditions| !conditions.is_empty()) {
            None => self.compare(sum, relation, truth),
            Some(mut conditions) => {
                let holds = self.new_truth();
                conditions.push(holds);
                self.all_of(&conditions, truth);
                self.compare(sum, relation, Some(holds))
            }
        }
    }

    /// An unknown that equals the expression, which must have a value.
    pub fn expression(&mut self, expression: &Term) -> Answer<Unknown> {
        let unknown = self.unknown_for(expression)?;
        self.tie_functions()?;
        Ok(unknown)
    }

    fn compare(&mut self, mut sum: Sum, relation: Relation, truth: Option<Unknown>) -> Answer<()> {
        let constant = i64::try_from(&sum.constant).ok();
        if constant.is_none() {
            sum.summands.push((self.constant(sum.constant)?, 1));
        }
        self.network.add(Linear::constraint(sum.summands, constant.unwrap_or(0).into(), relation, truth));
        self.afford()
    }

    /// The sum of the expressions, each times its factor. Its functions are left for `tie_functions`.
    fn sum(&mut self, parts: &[(&Term, i64)]) -> Answer<Sum> {
        let mut sum = Sum::default();
        let mut pending: SmallVec<[(&Term, i64); 8]> = parts.into();
        while let Some((term, factor)) = pending.pop() {
            let term = unmarked(term);
            if let Term::Var(unknown) = term {
                sum.summands.push((existing(self.network, *unknown)?, factor));
                continue;
            }
            if term.is_ground() {
                match (value(term)?, &mut self.conditions) {
                    (Some(value), _) => sum.constant += value * factor,
                    (None, Some(conditions)) => conditions.push(self.network.unknown(Domain::single(0))),
                    (None, None) => self.fails = true,
                }
                self.network.domains.charge(sum.constant.bit_len() / 64);
                self.afford()?;
                continue;
            }
            let parts: SmallVec<[_; 2]> = match term.parts() {
                Some(("+" | "add", [left, right])) => smallvec![(left, factor), (right, factor)],
                Some(("-" | "sub", [left, right])) => smallvec![(left, factor), (right, -factor)],
                Some(("+" | "pos", [inner])) => smallvec![(inner, factor)],
                Some(("-" | "neg", [inner])) => smallvec![(inner, -factor)],
                Some(("*" | "mul", [left, right])) if let Some(factor) = scaled(factor, left) => {
                    smallvec![(right, factor)]
                }
                Some(("*" | "mul", [left, right])) if let Some(factor) = scaled(factor, right) => {
                    smallvec![(left, factor)]
                }
                _ => {
                    let result = self.network.unknown(Domain::ALL);
                    self.functions.push((term.clone(), result));
                    sum.summands.push((result, factor));
                    continue;
                }
            };
            pending.extend(parts);
        }
        Ok(sum)
    }

    fn unknown_for(&mut self, expression: &Term) -> Answer<Unknown> {
        let mut sum = self.sum(&[(expression, 1)])?;
        match sum.summands[..] {
            [] => self.constant(sum.constant),
            [(unknown, 1)] if sum.constant.is_zero() => Ok(unknown),
            _ => {
                let total = self.network.unknown(Domain::ALL);
                sum.summands.push((total, -1));
                self.compare(sum, Relation::Equal, None)?;
                Ok(total)
            }
        }
    }

    fn tie_functions(&mut self) -> Answer<()> {
        while let Some((term, result)) = self.functions.pop() {
            let (mut name, arguments) = term.parts().ok_or(Doubt::Argument)?;
            function(name, arguments.len()).filter(|_| !matches!(name, "#" | "?")).ok_or(Doubt::Argument)?;
            let left = self.unknown_for(&arguments[0])?;
            let mut right = arguments.get(1).map_or(Ok(left), |right| self.unknown_for(right))?;
            if matches!(name, "*" | "mul") && left == right {
                (name, right) = ("^", self.constant(2.into())?);
            }
            let operation = Operation::new(name, arguments.len());
            let may_be_undefined =
                self.conditions.is_some() && !operation.is_total(&self.network.domains[right]);
            let defined = may_be_undefined.then(|| self.new_truth());
            if let Some(conditions) = &mut self.conditions {
                conditions.extend(defined);
            }
            self.network.add(Constraint::new(Rule::Function(operation), [left, right, result], defined));
            self.afford()?;
        }
        Ok(())
    }
}
