//! Reading sums back from the solver, however the model spread them over variables of its own.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::cost::{Cost, Form};
use super::prices;
use crate::constraints::propagators::Shape;
use crate::constraints::{Operation, Solver, Variable};

/// Only so many constraints of each kind are read for a variable, since each of them may lead back to it.
const MOST_LINKS: usize = 128;
const MOST_ALIASES: usize = 8;

fn first_few<T>(links: &[T]) -> &[T] {
    &links[..links.len().min(MOST_LINKS)]
}

/// The variables that were made one with this one, itself among them. Each keeps the constraints that it had.
fn aliases(solver: &Solver, variable: Variable) -> SmallVec<[Variable; 2]> {
    let (mut aliases, mut next): (SmallVec<[Variable; 2]>, _) = (smallvec![variable], 0);
    while let Some(&alias) = aliases.get(next) {
        next += 1;
        for &(id, _) in first_few(&solver.links[alias.index()].watchers) {
            if let Some(Shape::Equality(pair)) = solver.live_propagator(id).map(|each| each.shape()) {
                let other = if pair.0 == alias { pair.1 } else { pair.0 };
                if aliases.len() < MOST_ALIASES && !aliases.contains(&other) {
                    aliases.push(other);
                }
            }
        }
    }
    aliases
}

/// The live propagators on a variable or its aliases.
pub(super) fn shapes(solver: &Solver, variable: Variable) -> Vec<(u32, Shape<'_>)> {
    let watchers = aliases(solver, variable)
        .into_iter()
        .flat_map(|alias| first_few(&solver.links[alias.index()].watchers));
    let shapes: Vec<_> =
        watchers.filter_map(|&(id, _)| Some((id, solver.live_propagator(id)?.shape()))).collect();
    // This cannot stop here, but the solver stays exhausted.
    let _ = solver.visit(shapes.len());
    shapes
}

/// Whether some equation mentions the variable.
pub(super) fn is_defined(solver: &Solver, variable: Variable) -> bool {
    let equations = Equations::new(solver, &[]);
    equations.sources(variable).iter().any(|source| equations.is_equation(source.0))
}

/// The groups of different variables that it is in.
pub(super) fn groups(solver: &Solver, variable: Variable) -> SmallVec<[u32; 4]> {
    aliases(solver, variable)
        .iter()
        .flat_map(|alias| first_few(&solver.links[alias.index()].groups))
        .copied()
        .collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Sum(u32),
    Propagator(u32),
}

/// The form of an equation that is not a `Sum`.
fn short_equation(solver: &Solver, shape: Shape) -> Option<Form> {
    let (terms, constant) = match shape {
        Shape::Triple(triple) => (vec![(1, triple.left), (1, triple.right), (-1, triple.total)], 0),
        Shape::Offset(offset) => (vec![(-1, offset.left), (offset.sign, offset.right)], offset.offset),
        Shape::Function(product) if product.operation == Operation::Multiply => {
            let scaled = |factor, other| Some((solver.machine_value(factor)?, other));
            let term = scaled(product.right, product.left).or(scaled(product.left, product.right))?;
            (vec![term, (-1, product.result)], 0)
        }
        _ => return None,
    };
    Some(Form { terms, constant })
}

/// A sum of multiples of constraints' forms.
#[derive(Default)]
struct Combination {
    coefficients: FxHashMap<Variable, i64>,
    /// The variables, as they came.
    order: Vec<Variable>,
    constant: i64,
    /// 1 if it has taken in a form that is at most zero, and -1 if the negation of one.
    inequality: i64,
}

impl Combination {
    /// Gives nothing on overflow.
    fn add(&mut self, solver: &Solver, factor: i64, form: &Form) -> Option<()> {
        self.constant = self.constant.checked_add(factor.checked_mul(form.constant)?)?;
        for &(coefficient, variable) in &form.terms {
            let (coefficient, variable) = (factor.checked_mul(coefficient)?, solver.representative(variable));
            if let Some(value) = solver.machine_value(variable) {
                self.constant = self.constant.checked_add(coefficient.checked_mul(value)?)?;
                continue;
            }
            let total = self.coefficients.entry(variable).or_insert_with(|| {
                self.order.push(variable);
                0
            });
            *total = total.checked_add(coefficient)?;
        }
        Some(())
    }

    /// Gives nothing if it is too large.
    fn form(mut self, solver: &Solver) -> Option<Form> {
        self.order.sort_unstable();
        let terms = self.order.iter().map(|variable| (self.coefficients[variable], *variable));
        let form = Form { terms: terms.filter(|term| term.0 != 0).collect(), constant: self.constant };
        (form.magnitude(solver) < Cost::MAX_MAGNITUDE).then_some(form)
    }
}

/// Eliminates variables that are not labeled. Each constraint is used at most once.
pub(super) struct Equations<'a> {
    solver: &'a Solver,
    kept: FxHashSet<Variable>,
    used: FxHashSet<Source>,
}

impl<'a> Equations<'a> {
    pub fn new(solver: &'a Solver, labeled: &[Variable]) -> Equations<'a> {
        let kept = labeled.iter().map(|&variable| solver.representative(variable)).collect();
        Equations { solver, kept, used: FxHashSet::default() }
    }

    /// The unused linear constraints on a variable, each with its length and the variable's coefficient.
    fn sources(&self, variable: Variable) -> Vec<(Source, usize, i64)> {
        let (solver, mut sources) = (self.solver, Vec::new());
        for alias in aliases(solver, variable) {
            for &(id, coefficient) in first_few(&solver.links[alias.index()].sums) {
                sources.push((Source::Sum(id), solver.sums[id as usize].terms.len(), coefficient));
            }
        }
        for (id, shape) in shapes(solver, variable) {
            if let Some(form) = short_equation(solver, shape)
                && let Some(own) = form.terms.iter().find(|term| solver.are_aliases(term.1, variable))
            {
                sources.push((Source::Propagator(id), form.terms.len(), own.0));
            }
        }
        sources.retain(|source| !self.used.contains(&source.0));
        sources
    }

    fn is_equation(&self, source: Source) -> bool {
        !matches!(source, Source::Sum(id) if !self.solver.sums[id as usize].is_equation)
    }

    fn add(&mut self, combination: &mut Combination, factor: i64, source: Source) -> Option<()> {
        self.used.insert(source);
        let form = match source {
            Source::Sum(id) => {
                let sum = &self.solver.sums[id as usize];
                let terms = sum.terms.iter().map(|term| (term.coefficient, term.variable)).collect();
                Form { terms, constant: -sum.limit }
            }
            Source::Propagator(id) => short_equation(self.solver, self.solver.live_propagator(id)?.shape())?,
        };
        if !self.is_equation(source) {
            combination.inequality = factor.signum();
        }
        self.solver.visit(8 * form.terms.len()).ok()?;
        combination.add(self.solver, factor, &form)
    }

    /// Replaces each variable that need not be kept by the rest of its longest constraint.
    fn eliminate(&mut self, combination: &mut Combination, is_cost: bool) -> Option<()> {
        let mut next = 0;
        while let Some(&variable) = combination.order.get(next) {
            next += 1;
            let coefficient = combination.coefficients[&variable];
            // The objective may itself be labeled, or be a multiple of what is.
            let is_all_of_the_cost = is_cost && combination.order.len() == next && next <= 2;
            let is_kept =
                || self.kept.contains(&variable) || is_cost && prices::has_key(self.solver, variable);
            if coefficient == 0 || !is_all_of_the_cost && is_kept() {
                continue;
            }
            let takes_inequality = !is_cost && combination.inequality == 0;
            let usable = self.sources(variable).into_iter().filter(|&(source, _, own)| {
                coefficient.checked_rem(own) == Some(0) && (takes_inequality || self.is_equation(source))
            });
            if let Some((source, _, own)) = usable.max_by_key(|source| source.1) {
                self.add(combination, (coefficient / own).checked_neg()?, source)?;
            }
        }
        Some(())
    }

    /// The objective as a sum, if it is one of several terms.
    pub fn cost(&mut self, objective: Variable, maximise: bool) -> Option<Cost> {
        let (sign, mut combination) = (if maximise { -1 } else { 1 }, Combination::default());
        let whole = Form { terms: vec![(sign, objective)], constant: 0 };
        combination.add(self.solver, 1, &whole)?;
        self.eliminate(&mut combination, true)?;
        let form = combination.form(self.solver)?;
        let fits = whole.magnitude(self.solver) < Cost::MAX_MAGNITUDE;
        (fits && form.terms.len() > 2).then_some(Cost { objective, sign, form })
    }

    /// Forms that are at most zero, each with several of the cost's variables.
    pub fn limits_on(&mut self, cost: &Cost) -> Vec<Form> {
        self.kept.extend(cost.form.terms.iter().map(|term| term.1));
        let mut limits = Vec::new();
        for &(_, variable) in &cost.form.terms {
            for (source, length, _) in self.sources(variable) {
                if length < 3 && !self.is_equation(source) {
                    continue;
                }
                let mut combination = Combination::default();
                if self.used.contains(&source)
                    || self.add(&mut combination, 1, source).is_none()
                    || self.eliminate(&mut combination, false).is_none()
                {
                    continue;
                }
                let inequality = combination.inequality;
                let Some(form) = combination.form(self.solver) else { continue };
                if form.terms.iter().filter(|term| cost.form.coefficient(term.1) != 0).count() < 2 {
                    continue;
                }
                if inequality <= 0 {
                    limits.push(form.negated());
                }
                if inequality >= 0 {
                    limits.push(form);
                }
            }
        }
        limits
    }
}
