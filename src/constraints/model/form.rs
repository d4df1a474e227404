//! Linear forms, and the choice of the cheapest propagator for a constraint on one.

use smallvec::SmallVec;

use crate::constraints::int::{INFINITY, LIMIT};
use crate::constraints::propagators::{
    Comparison, Equality, Function, Kind, Linear, Literal, Membership, Offset, Triple,
};
use crate::constraints::{Conflict, Int, Narrowed, Operation, Solver, Variable, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Relation {
    pub fn named(name: &str) -> Option<Relation> {
        Some(match name {
            "#=" | "fd_eq" => Relation::Equal,
            "#\\=" | "fd_ne" => Relation::NotEqual,
            "#<" | "fd_lt" => Relation::Less,
            "#=<" | "fd_le" => Relation::AtMost,
            "#>" | "fd_gt" => Relation::Greater,
            "#>=" | "fd_ge" => Relation::AtLeast,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        ["#=", "#\\=", "#<", "#=<", "#>", "#>="][self as usize]
    }

    pub fn negated(self) -> Relation {
        use Relation::*;
        [NotEqual, Equal, AtLeast, Greater, AtMost, Less][self as usize]
    }

    /// The relation with its sides swapped.
    pub fn mirrored(self) -> Relation {
        use Relation::*;
        [Equal, NotEqual, Greater, AtLeast, Less, AtMost][self as usize]
    }

    /// Whether a number of this sign is so related to zero.
    pub fn holds(self, sign: i64) -> bool {
        [sign == 0, sign != 0, sign < 0, sign <= 0, sign > 0, sign >= 0][self as usize]
    }
}

/// A sum of multiples of variables, and a constant.
#[derive(Clone, Debug)]
pub struct LinearForm {
    pub terms: SmallVec<[(Int, Variable); 3]>,
    pub constant: Int,
}

impl From<Int> for LinearForm {
    fn from(constant: Int) -> LinearForm {
        LinearForm { terms: SmallVec::new(), constant }
    }
}

impl From<Variable> for LinearForm {
    fn from(variable: Variable) -> LinearForm {
        LinearForm::of([(1, variable)], 0)
    }
}

/// 1 if the literal is true, otherwise 0.
impl From<Literal> for LinearForm {
    fn from(Literal { variable, positive }: Literal) -> LinearForm {
        if positive { variable.into() } else { LinearForm::of([(-1, variable)], 1) }
    }
}

impl LinearForm {
    pub fn of(terms: impl IntoIterator<Item = (i64, Variable)>, constant: i64) -> LinearForm {
        let terms = terms.into_iter().map(|(coefficient, variable)| (coefficient.into(), variable));
        LinearForm { terms: terms.collect(), constant: constant.into() }
    }

    pub(in crate::constraints) fn plus(mut self, mut other: LinearForm) -> LinearForm {
        if other.terms.len() > self.terms.len() {
            std::mem::swap(&mut self, &mut other);
        }
        self.terms.extend(other.terms);
        self.constant = &self.constant + &other.constant;
        self
    }

    pub(in crate::constraints) fn minus(self, other: LinearForm) -> LinearForm {
        self.plus(other.times(&Int::Small(-1)))
    }

    pub(in crate::constraints) fn offset(mut self, offset: i64) -> LinearForm {
        self.constant = &self.constant + offset;
        self
    }

    pub(in crate::constraints) fn times(mut self, factor: &Int) -> LinearForm {
        for (coefficient, _) in &mut self.terms {
            *coefficient = &*coefficient * factor;
        }
        self.constant = &self.constant * factor;
        self
    }

    /// Puts in the known values, and leaves each variable at most once.
    pub(in crate::constraints) fn simplify(&mut self, solver: &Solver) {
        let LinearForm { terms, constant } = self;
        terms.retain(|(coefficient, variable)| {
            *variable = solver.representative(*variable);
            solver.value(*variable).map(|value| *constant = &*constant + &(&*coefficient * &value)).is_none()
        });
        terms.sort_unstable_by_key(|term| term.1);
        terms.dedup_by(|later, first| (later.1 == first.1).then(|| first.0 = &first.0 + &later.0).is_some());
        terms.retain(|term| term.0.sign() != 0);
    }

    /// Divides by the coefficients' common factor. Gives false if the form can then never be zero.
    fn reduce(&mut self) -> bool {
        let mut factor = Int::ZERO;
        for (coefficient, _) in &self.terms {
            factor = factor.gcd(coefficient);
            if factor == Int::ONE {
                return true;
            }
        }
        for (coefficient, _) in &mut self.terms {
            *coefficient = coefficient.quotient(&factor);
        }
        let divides = self.constant.exact_div(&factor).is_some();
        self.constant = self.constant.ceil_div(&factor);
        divides
    }

    /// A form and kind that say `self Relation 0`.
    pub(in crate::constraints) fn compared(self, relation: Relation) -> (LinearForm, Kind) {
        match relation {
            Relation::Equal => (self, Kind::Zero),
            Relation::NotEqual => (self, Kind::NonZero),
            Relation::AtMost => (self, Kind::AtMostZero),
            Relation::Less => (self.offset(1), Kind::AtMostZero),
            Relation::AtLeast => (self.times(&Int::Small(-1)), Kind::AtMostZero),
            Relation::Greater => (self.times(&Int::Small(-1)).offset(1), Kind::AtMostZero),
        }
    }
}

impl Kind {
    pub fn relation(self) -> Relation {
        match self {
            Kind::Zero => Relation::Equal,
            Kind::NonZero => Relation::NotEqual,
            Kind::AtMostZero => Relation::AtMost,
        }
    }
}

impl Solver {
    /// Posts `form Relation 0`.
    pub fn post_linear(&mut self, form: LinearForm, relation: Relation) -> Narrowed {
        let (form, kind) = form.compared(relation);
        self.post_form(form, kind, None)
    }

    /// Posts `left #\= right + offset`.
    #[inline]
    pub fn post_difference(&mut self, left: Variable, right: Variable, offset: i64) -> Narrowed {
        let is_plain = |variable| !self.is_known(variable) && self.representative(variable) == variable;
        if left != right && offset.unsigned_abs() < LIMIT as u64 && is_plain(left) && is_plain(right) {
            self.add_difference(left, right, offset);
            return Ok(());
        }
        let right = LinearForm::of([(1, right)], offset);
        self.post_linear(LinearForm::from(left).minus(right), Relation::NotEqual)
    }

    /// Makes two variables one.
    pub fn equate(&mut self, left: Variable, right: Variable) -> Narrowed {
        let (left, right) = (self.representative(left), self.representative(right));
        if left == right {
            return Ok(());
        }
        // The one with less on it gives way, which keeps chains of aliases short.
        let (minor, major) =
            if self.degree(left) < self.degree(right) { (left, right) } else { (right, left) };
        let (own, other) = (&self.links[minor.index()], &self.links[major.index()]);
        require(!own.differences.iter().any(|&(each, offset)| offset == 0 && self.are_aliases(each, major)))?;
        require(!own.groups.iter().any(|group| other.groups.binary_search(group).is_ok()))?;
        self.add_propagator(Equality(minor, major));
        self.add_alias(minor, major);
        Ok(())
    }

    /// Whether the form can be summed in machine integers, whatever values are chosen.
    pub(in crate::constraints) fn fits_machine(&self, form: &LinearForm) -> bool {
        let mut size = form.constant.machine().map_or(f64::INFINITY, |constant| constant.abs() as f64);
        for (coefficient, variable) in &form.terms {
            let Some(coefficient) = coefficient.machine() else { return false };
            size += coefficient.abs() as f64 * self.max(*variable).max(-self.min(*variable)).max(1) as f64;
        }
        size < (LIMIT / 2) as f64
    }

    /// Posts a constraint on the form, or ties it to a truth value.
    pub(in crate::constraints) fn post_form(
        &mut self,
        mut form: LinearForm,
        kind: Kind,
        truth: Option<Literal>,
    ) -> Narrowed {
        match truth.and_then(|literal| literal.truth(self)) {
            Some(true) => return self.post_form(form, kind, None),
            Some(false) => return self.post_linear(form, kind.relation().negated()),
            None => form.simplify(self),
        }
        let decided = if form.terms.is_empty() {
            Some(kind.relation().holds(form.constant.sign()))
        } else {
            (!form.reduce() && kind != Kind::AtMostZero).then_some(kind == Kind::NonZero)
        };
        let is_posted = match (decided, truth) {
            (Some(holds), Some(literal)) => return literal.set(self, holds),
            (Some(holds), None) => return require(holds),
            (None, Some(literal)) => self.reify_simple(&form, kind, literal),
            (None, None) => self.post_simple(&form, kind)?,
        };
        if !is_posted {
            self.add_propagator(Linear { form, kind, truth });
        }
        Ok(())
    }

    /// Whether a specialised propagator, or none, was enough.
    fn post_simple(&mut self, form: &LinearForm, kind: Kind) -> Result<bool, Conflict> {
        if let [(sign, variable)] = &form.terms[..] {
            let value = -&(sign * &form.constant);
            match kind {
                Kind::Zero => self.set_value(*variable, &value)?,
                Kind::NonZero => self.exclude(*variable, &value)?,
                Kind::AtMostZero if sign.sign() > 0 => self.set_upper(*variable, &value)?,
                Kind::AtMostZero => self.set_lower(*variable, &value)?,
            }
            return Ok(kind != Kind::NonZero || !self.may_be(*variable, &value));
        }
        let Some(constant) = form.constant.machine() else { return Ok(false) };
        if kind == Kind::NonZero {
            return Ok(as_difference(form)
                .map(|(left, right)| self.add_difference(left, right, -constant))
                .is_some());
        }
        if !self.fits_machine(form) {
            return Ok(false);
        }
        let small = |(coefficient, variable): &(Int, Variable)| Some((coefficient.machine()?, *variable));
        let mut terms: SmallVec<[(i64, Variable); 16]> = form.terms.iter().filter_map(small).collect();
        if terms.len() == 3 {
            terms.sort_unstable_by_key(|term| term.0);
        }
        match (kind, &terms[..], constant) {
            (Kind::Zero, &[(a @ (1 | -1), left), (b @ (1 | -1), right)], _) => {
                self.add_propagator(Offset { left, right, sign: -a * b, offset: -a * constant });
            }
            (
                Kind::Zero,
                &[(-1, total), (1, left), (1, right)] | &[(-1, left), (-1, right), (1, total)],
                0,
            ) => {
                self.add_propagator(Triple { left, right, total });
            }
            (
                Kind::Zero,
                &[(scale, left), (unit @ (1 | -1), result)] | &[(unit @ (1 | -1), result), (scale, left)],
                0,
            ) if scale * unit < 0 && self.max(left) - self.min(left) > 1 => {
                let right = self.variable_between(scale.abs(), scale.abs());
                self.add_propagator(Function { operation: Operation::Multiply, left, right, result });
            }
            _ => self.add_sum(&terms, -constant, kind == Kind::Zero)?,
        }
        Ok(true)
    }

    fn reify_simple(&mut self, form: &LinearForm, kind: Kind, truth: Literal) -> bool {
        let Some(constant) = form.constant.machine() else { return false };
        let truth = if kind == Kind::NonZero { truth.negated() } else { truth };
        let is_equation = kind != Kind::AtMostZero;
        if let [(sign, variable)] = &form.terms[..] {
            let value = -sign.sign() * constant;
            let range = match sign.sign() {
                _ if is_equation => (value, value),
                1 => (-INFINITY, value),
                _ => (value, INFINITY),
            };
            self.add_propagator(Membership {
                variable: *variable,
                set: [range].into_iter().collect(),
                truth,
            });
            return true;
        }
        let pair = as_difference(form).filter(|_| self.fits_machine(form));
        pair.map(|(left, right)| {
            self.add_propagator(Comparison { left, right, offset: -constant, is_equation, truth })
        })
        .is_some()
    }

    /// A variable that equals the form.
    pub(in crate::constraints) fn variable_for(
        &mut self,
        mut form: LinearForm,
    ) -> Result<Variable, Conflict> {
        form.simplify(self);
        match &form.terms[..] {
            [] => return Ok(self.constant(&form.constant)),
            [(Int::Small(1), variable)] if form.constant.sign() == 0 => return Ok(*variable),
            _ => {}
        }
        let (mut low, mut high) = (form.constant.clone(), form.constant.clone());
        for (coefficient, variable) in &form.terms {
            let ends = [coefficient * &self.lower(*variable), coefficient * &self.upper(*variable)];
            let least = usize::from(coefficient.sign() < 0);
            (low, high) = (&low + &ends[least], &high + &ends[1 - least]);
        }
        let variable = self.new_variable();
        self.set_bounds(variable, &low, &high)?;
        self.post_form(form.minus(variable.into()), Kind::Zero, None)?;
        Ok(variable)
    }
}

/// The variables of `left - right + constant`.
fn as_difference(form: &LinearForm) -> Option<(Variable, Variable)> {
    match form.terms[..] {
        [(Int::Small(1), left), (Int::Small(-1), right)]
        | [(Int::Small(-1), right), (Int::Small(1), left)] => Some((left, right)),
        _ => None,
    }
}
