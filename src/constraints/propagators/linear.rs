//! Linear constraints in general: reified, over unbounded variables, or with large coefficients.

use kernel::term::Term;
use smallvec::SmallVec;

use super::{Literal, Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::solver::{Event, Priority};
use crate::constraints::{Int, LinearForm, Narrowed, Solver, Variable, require};

/// How a linear form compares with zero.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::constraints) enum Kind {
    Zero,
    NonZero,
    AtMostZero,
}

pub(in crate::constraints) struct Linear {
    pub form: LinearForm,
    pub kind: Kind,
    pub truth: Option<Literal>,
}

/// A bound of a sum: its finite part, and how many terms have no bound.
struct Total {
    finite: Int,
    open: usize,
}

/// The least value of a term.
fn least(solver: &Solver, coefficient: &Int, variable: Variable) -> Int {
    coefficient * &if coefficient.sign() > 0 { solver.lower(variable) } else { solver.upper(variable) }
}

/// The least value of `sign * form + slack`.
fn least_total(solver: &Solver, form: &LinearForm, sign: &Int, slack: i64) -> Total {
    let mut total = Total { finite: &(sign * &form.constant) + slack, open: 0 };
    for (coefficient, variable) in &form.terms {
        match least(solver, &(sign * coefficient), *variable) {
            Int::Inf => total.open += 1,
            value => total.finite = &total.finite + &value,
        }
    }
    total
}

/// Whether `sign * form + slack` is above zero for all values.
fn always_positive(solver: &Solver, form: &LinearForm, sign: i64, slack: i64) -> bool {
    let total = least_total(solver, form, &sign.into(), slack);
    total.open == 0 && total.finite.sign() > 0
}

/// Narrows bounds so that `sign * form + slack` can be at most zero.
fn keep_at_most_zero(solver: &mut Solver, form: &LinearForm, sign: i64, slack: i64) -> Narrowed {
    let sign = Int::from(sign);
    let total = least_total(solver, form, &sign, slack);
    require(total.open > 0 || total.finite.sign() <= 0)?;
    for (coefficient, variable) in &form.terms {
        let coefficient = &sign * coefficient;
        let room = match (least(solver, &coefficient, *variable), total.open) {
            (Int::Inf, 1) => -&total.finite,
            (own, 0) => &own - &total.finite,
            _ => continue,
        };
        if coefficient.sign() > 0 {
            solver.set_upper(*variable, &room.floor_div(&coefficient))?;
        } else {
            solver.set_lower(*variable, &room.ceil_div(&coefficient))?;
        }
    }
    Ok(())
}

/// A form with at most two unknown variables left.
struct Remainder<'a> {
    terms: SmallVec<[&'a (Int, Variable); 2]>,
    constant: Int,
}

impl Linear {
    fn remainder(&self, solver: &Solver) -> Option<Remainder<'_>> {
        let mut rest = Remainder { terms: SmallVec::new(), constant: self.form.constant.clone() };
        for term in &self.form.terms {
            match solver.value(term.1) {
                Some(value) => rest.constant = &rest.constant + &(&term.0 * &value),
                None if rest.terms.len() == 2 => return None,
                None => rest.terms.push(term),
            }
        }
        if let [left, right] = rest.terms[..]
            && left.0 == -&right.0
            && solver.are_aliases(left.1, right.1)
        {
            rest.terms.clear();
        }
        Some(rest)
    }

    /// Whether the form is zero, if that is settled.
    fn is_zero(&self, solver: &Solver, rest: Option<&Remainder>) -> Option<bool> {
        match rest.map(|rest| (&rest.terms[..], &rest.constant)) {
            Some(([], constant)) => Some(constant.sign() == 0),
            Some(([(coefficient, variable)], constant)) => {
                let root = (-constant).exact_div(coefficient);
                (!root.is_some_and(|root| solver.may_be(*variable, &root))).then_some(false)
            }
            _ => [1, -1].iter().any(|&sign| always_positive(solver, &self.form, sign, 0)).then_some(false),
        }
    }

    fn holds(&self, solver: &Solver, rest: Option<&Remainder>) -> Option<bool> {
        match (self.kind, rest) {
            (Kind::Zero, _) => self.is_zero(solver, rest),
            (Kind::NonZero, _) => self.is_zero(solver, rest).map(|zero| !zero),
            (_, Some(rest)) if rest.terms.is_empty() => Some(rest.constant.sign() <= 0),
            _ if always_positive(solver, &self.form, 1, 0) => Some(false),
            _ => always_positive(solver, &self.form, -1, 1).then_some(true),
        }
    }

    fn keep_zero(&self, solver: &mut Solver, rest: Option<Remainder>) -> Narrowed {
        keep_at_most_zero(solver, &self.form, 1, 0)?;
        keep_at_most_zero(solver, &self.form, -1, 0)?;
        let Some(Remainder { terms, constant }) = rest else { return Ok(()) };
        if let ([(Int::Small(a @ (1 | -1)), x), (Int::Small(b @ (1 | -1)), y)], Some(constant)) =
            (&terms[..], constant.machine())
            && self.form.terms.len() <= 3
            // The image of an open end would have to be widened by the offset.
            && (constant == 0 || solver.is_bounded(*x) && solver.is_bounded(*y))
        {
            solver.keep_image(*x, *y, -a * b, -a * constant)?;
            solver.keep_image(*y, *x, -a * b, -b * constant)?;
        }
        Ok(())
    }

    fn keep_non_zero(solver: &mut Solver, rest: Option<Remainder>) -> Outcome {
        if let Some(Remainder { terms, constant }) = rest
            && let [(coefficient, variable)] = terms[..]
            && let Some(root) = (-&constant).exact_div(coefficient)
        {
            solver.exclude(*variable, &root)?;
            return Status::entailed_if(!solver.may_be(*variable, &root));
        }
        Ok(Status::Active)
    }
}

impl Propagator for Linear {
    fn watch(&self, watch: Watch) {
        let event = match self.kind {
            Kind::NonZero if self.truth.is_none() => Event::Fixed,
            Kind::Zero | Kind::NonZero if self.form.terms.len() <= 3 => Event::Domain,
            _ => Event::Bounds,
        };
        self.form.terms.iter().for_each(|term| watch(term.1, event));
        self.truth.iter().for_each(|truth| watch(truth.variable, Event::Fixed));
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        let rest = self.remainder(solver);
        let holds = self.holds(solver, rest.as_ref());
        let wanted = match self.truth.map(|literal| (literal, literal.truth(solver))) {
            Some((literal, None)) => return literal.settle(solver, holds),
            Some((_, Some(truth))) => truth,
            None => true,
        };
        if let Some(holds) = holds {
            return require(holds == wanted).map(|()| Status::Entailed);
        }
        match (self.kind, wanted) {
            (Kind::Zero, false) | (Kind::NonZero, true) => return Linear::keep_non_zero(solver, rest),
            // Variables are often bounded only after the constraint is posted.
            _ if self.truth.is_none() && solver.fits_machine(&self.form) => {
                return solver.post_form(self.form.clone(), self.kind, None).map(|()| Status::Entailed);
            }
            (Kind::AtMostZero, true) => keep_at_most_zero(solver, &self.form, 1, 0)?,
            (Kind::AtMostZero, false) => keep_at_most_zero(solver, &self.form, -1, 1)?,
            _ => self.keep_zero(solver, rest)?,
        }
        Ok(Status::Active)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Linear(self)
    }

    fn describe(&self, solver: &Solver) -> Term {
        let condition = |holds| solver.describe_form(self.form.clone(), self.kind, holds);
        self.truth.map_or_else(|| condition(true), |truth| truth.describe(solver, condition))
    }

    fn priority(&self) -> Priority {
        if self.form.terms.len() <= 3 { Priority::Constant } else { Priority::Linear }
    }

    fn cost(&self) -> usize {
        4 * self.form.terms.len() + self.form.constant.bits() / 64
    }
}
