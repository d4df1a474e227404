//! Domains and pending constraints as terms. `Term::Var(i)` stands for `Variable(i)`.

use indexmap::IndexSet;
use kernel::term::Term;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::int::{INFINITY, LIMIT};
use super::propagators::{Kind, Shape};
use super::ranges::Ranges;
use super::solver::{Culprit, Sum};
use super::{Int, LinearForm, Relation, Solver, Variable};

/// `1..3 \/ 5`. The exact bounds, if given, stand in for ends that are not machine values.
pub(super) fn describe_ranges(ranges: &Ranges, bounds: Option<(Int, Int)>) -> Term {
    let (lower, upper) = bounds.unwrap_or((Int::Inf, Int::Sup));
    let alone = ranges.parts().len() == 1;
    let part = |&(low, high): &(i64, i64)| {
        let low = if low == -INFINITY || low == LIMIT && alone { lower.clone() } else { low.into() };
        let high = if high == INFINITY || high == -LIMIT && alone { upper.clone() } else { high.into() };
        if low == high && !alone {
            low.to_term()
        } else {
            Term::compound("..", [low.to_term(), high.to_term()])
        }
    };
    let union = ranges.parts().iter().map(part).reduce(|left, right| Term::compound("\\/", [left, right]));
    union.unwrap_or_else(|| Term::compound("..", [Term::Int(1), Term::Int(0)]))
}

/// The constraints that can be reached from some variables, gathered once each.
#[derive(Default)]
struct Gathered {
    variables: IndexSet<Variable, FxBuildHasher>,
    goals: IndexSet<Term, FxBuildHasher>,
    groups: FxHashSet<u32>,
    sums: FxHashSet<u32>,
    propagators: FxHashSet<u32>,
}

impl Solver {
    pub fn domain_term(&self, variable: Variable) -> Term {
        describe_ranges(&self.ranges(variable), Some(self.bounds(variable)))
    }

    /// Goals that together say all that is still asked of these variables: domains, then constraints.
    pub fn residue(&self, roots: impl IntoIterator<Item = Variable>) -> Vec<Term> {
        let mut gathered = Gathered { variables: roots.into_iter().collect(), ..Gathered::default() };
        let mut next = 0;
        while let Some(&variable) = gathered.variables.get_index(next) {
            next += 1;
            if !self.is_fixed(variable) {
                self.gather(variable, &mut gathered);
            }
        }
        let Gathered { variables, goals, .. } = gathered;
        let mentioned: FxHashSet<u32> = goals.iter().flat_map(Term::variables).collect();
        let has_news = |variable: &Variable| {
            let is_free = || {
                self.ranges(*variable).parts().len() == 1 && self.bounds(*variable) == (Int::Inf, Int::Sup)
            };
            self.term_of(*variable) == Term::Var(variable.0)
                && !(mentioned.contains(&variable.0) && is_free())
        };
        let domain =
            |variable: Variable| Term::compound("in", [Term::Var(variable.0), self.domain_term(variable)]);
        let is_implied = |goal: &Term| match goal.parts() {
            Some(("all_different", [list])) => {
                goals.contains(&Term::compound("all_distinct", [list.clone()]))
            }
            _ => goal.is_ground(),
        };
        let constraints = goals.iter().filter(|goal| !is_implied(goal)).cloned();
        variables.into_iter().filter(has_news).map(domain).chain(constraints).collect()
    }

    /// The variables linked to `root`, unless one is older than `first` or was `seen` before. All that it
    /// comes to are added to `seen`.
    pub fn apart_from(
        &self,
        root: Variable,
        first: usize,
        seen: &mut FxHashSet<Variable>,
    ) -> Option<Vec<Variable>> {
        let mut gathered = Gathered { variables: IndexSet::from_iter([root]), ..Gathered::default() };
        let mut next = 0;
        while let Some(&variable) = gathered.variables.get_index(next) {
            next += 1;
            if self.is_fixed(variable) {
                continue;
            }
            if variable.index() < first || !seen.insert(variable) {
                return None;
            }
            self.gather(variable, &mut gathered);
        }
        Some(gathered.variables.into_iter().collect())
    }

    fn gather(&self, variable: Variable, gathered: &mut Gathered) {
        let links = &self.links[variable.index()];
        for &(other, offset) in &links.differences {
            if !self.is_bounded(variable) || !self.is_bounded(other) || self.overlap(other, variable, offset)
            {
                gathered.goals.insert(self.describe_difference(variable, other, offset));
                gathered.variables.insert(other);
            }
        }
        for &group in links.groups.iter().filter(|&&group| gathered.groups.insert(group)) {
            let members = &self.groups[group as usize];
            if members.iter().filter(|&&member| !self.is_fixed(member)).count() > 1 {
                gathered.goals.insert(self.describe_group(group));
                gathered.variables.extend(members.iter());
            }
        }
        for &(id, _) in links.sums.iter().filter(|(id, _)| gathered.sums.insert(*id)) {
            let sum = &self.sums[id as usize];
            if sum.excess() > 0 {
                gathered.goals.insert(self.describe_sum(sum));
                gathered.variables.extend(sum.terms.iter().map(|term| term.variable));
            }
        }
        for &(id, _) in links.watchers.iter().filter(|(id, _)| gathered.propagators.insert(*id)) {
            let Some(propagator) = self.live_propagator(id) else { continue };
            let goal = propagator.describe(self);
            // A labeling's bounds link nothing that the model does not.
            if goal != Term::TRUE || !matches!(propagator.shape(), Shape::Implied) {
                gathered.goals.insert(goal);
                propagator.watch(&mut |other, _| _ = gathered.variables.insert(other));
            }
        }
    }

    /// The constraint that failed last, as it stands now, unless undoing has removed it.
    pub fn describe_culprit(&self) -> Option<Term> {
        match self.culprit() {
            Culprit::Unknown | Culprit::Variable(_) => None,
            Culprit::Difference(variable, other, offset) => (self.links[variable.index()].differences)
                .contains(&(other, offset))
                .then(|| self.describe_difference(variable, other, offset)),
            Culprit::Group(group, _) => Some(self.describe_group(group)),
            Culprit::Sum(id) => Some(self.describe_sum(&self.sums[id as usize])),
            Culprit::Propagator(id) => self.live_propagator(id).map(|propagator| propagator.describe(self)),
        }
        .filter(|goal| *goal != Term::TRUE)
    }

    fn describe_difference(&self, variable: Variable, other: Variable, offset: i64) -> Term {
        self.describe_form(LinearForm::of([(1, variable), (-1, other)], offset), Kind::NonZero, true)
    }

    fn describe_group(&self, group: u32) -> Term {
        Term::compound("all_different", [self.list_of(&self.groups[group as usize])])
    }

    fn describe_sum(&self, sum: &Sum) -> Term {
        let form = LinearForm::of(sum.terms.iter().map(|term| (term.coefficient, term.variable)), -sum.limit);
        self.describe_form(form, if sum.is_equation { Kind::Zero } else { Kind::AtMostZero }, true)
    }

    pub(super) fn term_of(&self, variable: Variable) -> Term {
        self.value(variable)
            .map_or_else(|| Term::Var(self.representative(variable).0), |value| value.to_term())
    }

    pub(super) fn list_of(&self, variables: &[Variable]) -> Term {
        Term::list(variables.iter().map(|&variable| self.term_of(variable)))
    }

    /// A constraint on a form, or its negation, with positive coefficients on both sides.
    pub(super) fn describe_form(&self, mut form: LinearForm, kind: Kind, holds: bool) -> Term {
        form.simplify(self);
        let minus_one = Int::Small(-1);
        let mut relation = kind.relation();
        if kind == Kind::AtMostZero && form.constant == Int::ONE {
            (form, relation) = (form.offset(-1), Relation::Less);
        }
        if !holds {
            relation = relation.negated();
        }
        let turns = match kind {
            Kind::AtMostZero => form.terms.iter().all(|term| term.0.sign() < 0),
            _ => form.terms.first().is_some_and(|term| term.0.sign() < 0),
        };
        if turns {
            (form, relation) = (form.times(&minus_one), relation.mirrored());
        }
        let side = |sign: i64| {
            let terms = form.terms.iter().filter(|term| term.0.sign() == sign);
            let multiples = terms.map(|(coefficient, variable)| match coefficient.abs() {
                Int::Small(1) => Term::Var(variable.0),
                size => Term::compound("*", [size.to_term(), Term::Var(variable.0)]),
            });
            multiples.reduce(|left, right| Term::compound("+", [left, right]))
        };
        let right = match (side(-1), form.constant.sign()) {
            (None, _) => (-&form.constant).to_term(),
            (Some(terms), 0) => terms,
            (Some(terms), sign) => {
                Term::compound(if sign < 0 { "+" } else { "-" }, [terms, form.constant.abs().to_term()])
            }
        };
        Term::compound(relation.name(), [side(1).unwrap_or(Term::Int(0)), right])
    }
}
