//! Linear relations, each as the cheapest of a clause, an edge or a sum.

use kernel::proof::Comparison;

use super::form::Form;
use super::gather::Relation;
use super::{Builder, Restated};
use crate::constraints::learning::edges::Edge;
use crate::constraints::learning::literal::{Literal, Operand, View};
use crate::constraints::learning::sum::Sum;
use crate::constraints::propagators::Kind;

/// Two variables are kept apart value by value if one has at most so many, and otherwise by their order.
const MOST_COMPARED_VALUES: i64 = 64;

/// The literal says whether the form compares so with zero.
pub struct Tie {
    pub form: Form,
    pub kind: Kind,
    pub truth: Literal,
}

impl Builder<'_> {
    pub(super) fn add_relations(&mut self, relations: &[Relation]) -> Restated {
        let mut ties = Vec::with_capacity(relations.len());
        for Relation { terms, constant, kind, truth } in relations {
            self.afford(2 * terms.len())?;
            let parts: Vec<_> =
                terms.iter().map(|&(factor, variable)| (factor, self.operand(variable))).collect();
            let tie = Tie { form: Form::of(&parts, *constant), kind: *kind, truth: self.truth(*truth) };
            if tie.kind == Kind::Zero && tie.truth == Literal::TRUE {
                self.name_gap(&tie.form);
            }
            ties.push(tie);
        }
        for Tie { form, kind, truth } in self.take_disjunctions(ties)? {
            match kind {
                Kind::AtMostZero => self.either(truth, &form, &form.contrary()),
                Kind::Zero => self.tie_zero(&form, truth)?,
                Kind::NonZero => self.tie_zero(&form, !truth)?,
            }
        }
        Ok(())
    }

    /// Names a variable that the equation makes the difference of two items.
    fn name_gap(&mut self, equation: &Form) {
        let [(1, _), (1, _), (1, _)] = equation.terms[..] else { return };
        for place in 0..3 {
            let mut rest = equation.clone();
            let (_, view) = rest.terms.remove(place);
            if let Some(name) = rest.name(&self.names) {
                self.names.give(view.into(), name.negated());
            }
        }
    }

    /// Whether the literal is open, and all that its variable can say.
    fn is_truth(&self, literal: Literal) -> bool {
        self.learner.trail.is_open(literal) && self.span(literal.view) == 2
    }

    /// The first form is at most zero if the literal is true, and otherwise the second is. Both cannot be.
    pub(super) fn either(&mut self, literal: Literal, one: &Form, other: &Form) {
        if let (true, Some(one), Some(other)) =
            (self.is_truth(literal), one.name(&self.names), other.name(&self.names))
        {
            self.names.define(literal, [one, other].map(|name| name.is(Comparison::AtMost)));
        }
        self.at_most_zero(one, literal);
        self.at_most_zero(other, !literal);
    }

    pub(super) fn define_zero(&mut self, literal: Literal, form: &Form) {
        if let Some(name) = form.name(&self.names).filter(|_| self.is_truth(literal)) {
            self.names.define(literal, [Comparison::Equal, Comparison::NotEqual].map(|it| name.is(it)));
        }
    }

    /// A new literal that says whether the form is at most zero.
    pub(super) fn whether(&mut self, form: &Form) -> Literal {
        let literal = self.new_truth();
        self.either(literal, form, &form.contrary());
        literal
    }

    fn tie_zero(&mut self, form: &Form, truth: Literal) -> Restated {
        self.define_zero(truth, form);
        self.zero(form, truth);
        self.non_zero(form, !truth)
    }

    pub(super) fn zero(&mut self, form: &Form, guard: Literal) {
        self.at_most_zero(form, guard);
        self.at_most_zero(&form.negated(), guard);
    }

    pub(super) fn non_zero(&mut self, form: &Form, guard: Literal) -> Restated {
        if self.learner.trail.is_false(guard) {
            return Ok(());
        }
        let narrow = form.pair().map(|[a, b]| if self.span(a) <= self.span(b) { [a, b] } else { [b, a] });
        match (&form.terms[..], narrow.filter(|pair| self.span(pair[0]) <= MOST_COMPARED_VALUES)) {
            ([], _) if form.constant == 0 => self.clause(&[!guard]),
            ([], _) => {}
            (&[(factor, view)], _) => {
                if form.constant % factor == 0 {
                    let is_root = self.equals(view.into(), -form.constant / factor);
                    self.clause(&[!guard, !is_root]);
                }
            }
            (_, Some([one, other])) => {
                self.afford(self.span(one) as usize)?;
                for value in self.learner.trail.min(one.into())..=self.learner.trail.max(one.into()) {
                    let clashes = self.equals(other.into(), -form.constant - value);
                    let is_taken = self.equals(one.into(), value);
                    self.clause(&[!guard, !is_taken, !clashes]);
                }
            }
            _ => {
                self.afford(4 * form.terms.len())?;
                let (below, above) = (form.plus(1), form.contrary());
                if self.learner.trail.is_true(guard) {
                    let is_below = self.new_truth();
                    self.either(is_below, &below, &above);
                } else {
                    let sides = [!guard, self.whether(&below), self.whether(&above)];
                    self.clause(&sides);
                }
            }
        }
        Ok(())
    }

    /// If the guard is true, `left <= right`.
    pub(super) fn precede(&mut self, left: Operand, right: Operand, guard: Literal) {
        self.at_most_zero(&Form::difference(left, right), guard);
    }

    /// The literals of which one must hold, if the form is above zero only with each term at its greatest.
    pub(super) fn as_clause(&self, form: &Form) -> Option<Vec<Literal>> {
        let trail = &self.learner.trail;
        let excess = self.greatest(form);
        let lowered =
            |&(factor, view): &(i64, View)| (factor >= excess).then(|| view.at_most(trail.upper(view) - 1));
        form.terms.iter().map(lowered).collect::<Option<_>>().filter(|_| excess > 0)
    }

    fn greatest(&self, form: &Form) -> i64 {
        let terms = form.terms.iter().map(|&(factor, view)| factor * self.learner.trail.max(view.into()));
        terms.sum::<i64>() + form.constant
    }

    /// If the guard is true, the form is at most zero.
    pub(super) fn at_most_zero(&mut self, form: &Form, guard: Literal) {
        if self.learner.trail.is_false(guard) || self.greatest(form) <= 0 {
            return;
        }
        let slack = self.greatest(&form.negated());
        let is_lone =
            |&(factor, view): &(i64, View)| self.span(view) == 2 && factor <= slack && slack < 2 * factor;
        if let Some(mut literals) = self.as_clause(form) {
            literals.push(!guard);
            self.clause(&literals);
        } else if let [(factor, view)] = form.terms[..] {
            self.clause(&[!guard, Operand::from(view).at_most((-form.constant).div_euclid(factor))]);
        } else if let Some([source, other]) = form.pair() {
            self.learner.add_edge(Edge { source, target: -other, offset: form.constant, guard });
        } else if self.learner.trail.is_true(guard) && form.terms.iter().all(is_lone) {
            let raised = form.terms.iter().map(|term| term.1.at_least(self.learner.trail.upper(term.1)));
            self.learner.add_at_most_one(raised.collect());
        } else {
            let mut spans: Vec<(i64, i64)> = (0..)
                .zip(&form.terms)
                .map(|(place, term)| (-term.0 * (self.span(term.1) - 1), place))
                .collect();
            spans.sort_unstable();
            let terms = spans.into_iter().map(|(_, place)| form.terms[place as usize]).collect();
            self.learner.add_sum(Sum { terms, limit: -form.constant, guard });
        }
    }
}
