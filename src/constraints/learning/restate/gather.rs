//! The constraints that can be reached from some variables, with the linear ones in a single form.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Restated, Unfit, fits};
use crate::constraints::propagators::{Kind, Literal, Shape};
use crate::constraints::{LinearForm, Solver, Variable};

/// The truth value says whether the terms and the constant compare so with zero. If there is none, they do.
pub struct Relation {
    /// Their variables are open, and their sizes add up to a machine value.
    pub terms: Vec<(i64, Variable)>,
    pub constant: i64,
    pub kind: Kind,
    pub truth: Option<Literal>,
}

#[derive(Default)]
pub struct Gathered<'a> {
    /// Those that are not fixed.
    pub variables: IndexSet<Variable, FxBuildHasher>,
    pub relations: Vec<Relation>,
    pub groups: Vec<&'a [Variable]>,
    pub shapes: Vec<Shape<'a>>,
    has_wide: bool,
}

impl<'a> Gathered<'a> {
    pub fn around(solver: &'a Solver, roots: impl Iterator<Item = Variable>) -> Restated<Gathered<'a>> {
        let mut gathered = Gathered::default();
        roots.for_each(|root| gathered.reach(solver, root));
        let [mut groups, mut sums, mut propagators] = [(); 3].map(|()| FxHashSet::default());
        let mut next = 0;
        while let Some(&variable) = gathered.variables.get_index(next).filter(|_| !gathered.has_wide) {
            next += 1;
            let links = &solver.links[variable.index()];
            for &(other, offset) in links.differences.iter().filter(|it| !solver.is_fixed(it.0)) {
                gathered.reach(solver, other);
                if variable < other {
                    gathered.relate(
                        solver,
                        LinearForm::of([(1, variable), (-1, other)], offset),
                        Kind::NonZero,
                        None,
                    );
                }
            }
            for &id in links.groups.iter().filter(|&&id| groups.insert(id)) {
                let members = &*solver.groups[id as usize];
                members.iter().for_each(|&member| gathered.reach(solver, member));
                gathered.groups.push(members);
            }
            for &(id, _) in links.sums.iter().filter(|it| sums.insert(it.0)) {
                let sum = &solver.sums[id as usize];
                let form = LinearForm::of(
                    sum.terms.iter().map(|term| (term.coefficient, term.variable)),
                    -sum.limit,
                );
                gathered.relate(
                    solver,
                    form,
                    if sum.is_equation { Kind::Zero } else { Kind::AtMostZero },
                    None,
                );
            }
            let ids = links.watchers.iter().map(|watcher| watcher.0).filter(|&id| propagators.insert(id));
            for propagator in ids.filter_map(|id| solver.live_propagator(id)) {
                if !matches!(propagator.shape(), Shape::Implied) {
                    propagator.watch(&mut |other, _| gathered.reach(solver, other));
                    gathered.add(solver, propagator.shape());
                }
            }
        }
        if gathered.has_wide { Err(Unfit::Wide) } else { Ok(gathered) }
    }

    fn reach(&mut self, solver: &Solver, variable: Variable) {
        self.has_wide |= !fits(solver, variable);
        if !solver.is_fixed(variable) {
            self.variables.insert(variable);
        }
    }

    fn add(&mut self, solver: &Solver, shape: Shape<'a>) {
        let (form, kind, truth) = match shape {
            Shape::Linear(linear) => (linear.form.clone(), linear.kind, linear.truth),
            Shape::Equality(pair) => (LinearForm::of([(1, pair.0), (-1, pair.1)], 0), Kind::Zero, None),
            Shape::Offset(it) => {
                (LinearForm::of([(-1, it.left), (it.sign, it.right)], it.offset), Kind::Zero, None)
            }
            Shape::Triple(it) => {
                (LinearForm::of([(1, it.left), (1, it.right), (-1, it.total)], 0), Kind::Zero, None)
            }
            Shape::Comparison(it) => {
                let kind = if it.is_equation { Kind::Zero } else { Kind::AtMostZero };
                (LinearForm::of([(1, it.left), (-1, it.right)], -it.offset), kind, Some(it.truth))
            }
            other => return self.shapes.push(other),
        };
        self.relate(solver, form, kind, truth);
    }

    fn relate(&mut self, solver: &Solver, form: LinearForm, kind: Kind, truth: Option<Literal>) {
        self.has_wide |= !solver.fits_machine(&form);
        let Some(mut constant) = form.constant.machine().filter(|_| !self.has_wide) else { return };
        let mut terms = Vec::with_capacity(form.terms.len());
        for (factor, variable) in form.terms.iter().filter_map(|term| Some((term.0.machine()?, term.1))) {
            self.reach(solver, variable);
            match solver.machine_value(variable) {
                Some(value) => constant += factor * value,
                None => terms.push((factor, variable)),
            }
        }
        let truth = truth.filter(|truth| truth.truth(solver) != Some(true));
        self.relations.push(Relation { terms, constant, kind, truth });
    }

    pub fn offsets(&self) -> Offsets {
        let mut offsets = Offsets::default();
        for relation in self.relations.iter().filter(|it| it.kind == Kind::Zero && it.truth.is_none()) {
            if let [(a @ (1 | -1), left), (b @ (1 | -1), right)] = relation.terms[..] {
                offsets.join(left, right, -a * b, -a * relation.constant);
            }
        }
        offsets
    }
}

/// Union-find over variables that are each other's values, or negatives, plus a constant.
#[derive(Default)]
pub struct Offsets {
    parents: FxHashMap<Variable, (Variable, i64, i64)>,
    followers: FxHashMap<Variable, usize>,
}

impl Offsets {
    /// The variable is `sign * leader + offset`.
    pub fn leader(&self, variable: Variable) -> (Variable, i64, i64) {
        let (mut leader, mut sign, mut offset) = (variable, 1, 0);
        while let Some(&(parent, step_sign, step)) = self.parents.get(&leader) {
            (leader, sign, offset) = (parent, sign * step_sign, offset + sign * step);
        }
        (leader, sign, offset)
    }

    /// `left = sign * right + offset`.
    fn join(&mut self, left: Variable, right: Variable, sign: i64, offset: i64) {
        let ((one, one_sign, one_offset), (other, other_sign, other_offset)) =
            (self.leader(left), self.leader(right));
        if one == other {
            return;
        }
        let (sign, offset) =
            (one_sign * sign * other_sign, one_sign * (sign * other_offset + offset - one_offset));
        let [ones, others] = [one, other].map(|leader| self.followers.get(&leader).copied().unwrap_or(0));
        let (follower, link) =
            if ones <= others { (one, (other, sign, offset)) } else { (other, (one, sign, -sign * offset)) };
        self.parents.insert(follower, link);
        self.followers.insert(link.0, ones + others + 1);
    }
}
