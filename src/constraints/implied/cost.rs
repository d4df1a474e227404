//! An objective as a sum to be made small.

use crate::constraints::propagators::Watch;
use crate::constraints::solver::Event;
use crate::constraints::{Narrowed, Solver, Variable, require};

/// A constant, and multiples of variables in increasing order.
#[derive(Clone, Default)]
pub(super) struct Form {
    pub terms: Vec<(i64, Variable)>,
    pub constant: i64,
}

impl Form {
    /// No partial sum is larger than this in size.
    pub fn magnitude(&self, solver: &Solver) -> f64 {
        let size = |&(coefficient, variable): &(i64, Variable)| {
            (coefficient as f64).abs() * solver.max(variable).max(-solver.min(variable)).max(1) as f64
        };
        (self.constant as f64).abs() + self.terms.iter().map(size).sum::<f64>()
    }

    pub fn coefficient(&self, variable: Variable) -> i64 {
        self.terms.binary_search_by_key(&variable, |term| term.1).map_or(0, |place| self.terms[place].0)
    }

    pub fn negated(&self) -> Form {
        let terms = self.terms.iter().map(|&(coefficient, variable)| (-coefficient, variable)).collect();
        Form { terms, constant: -self.constant }
    }
}

/// `sign * objective` equals the form, plus whatever part a relaxation has taken out of it.
#[derive(Clone)]
pub(super) struct Cost {
    pub objective: Variable,
    pub sign: i64,
    pub form: Form,
}

impl Cost {
    /// Leaves room for the relaxations to scale costs and add up prices in machine integers.
    pub const MAX_MAGNITUDE: f64 = (1u64 << 40) as f64;

    pub fn without(&self, is_taken: &dyn Fn(Variable) -> bool) -> Cost {
        let mut rest = self.clone();
        rest.form.terms.retain(|term| !is_taken(term.1));
        rest
    }

    pub fn watch(&self, watch: Watch) {
        watch(self.objective, Event::Bounds);
        self.form.terms.iter().for_each(|term| watch(term.1, Event::Bounds));
    }

    /// The most that the part taken out may cost.
    pub fn room(&self, solver: &Solver) -> i64 {
        let least = |&(coefficient, variable): &(i64, Variable)| {
            coefficient * if coefficient > 0 { solver.min(variable) } else { solver.max(variable) }
        };
        -least(&(-self.sign, self.objective))
            - self.form.constant
            - self.form.terms.iter().map(least).sum::<i64>()
    }

    /// Bounds the objective, given that the part taken out leaves at most this much of its room.
    pub fn leave(&self, solver: &mut Solver, slack: i64) -> Narrowed {
        require(slack >= 0)?;
        let (min, max) = (solver.min(self.objective), solver.max(self.objective));
        if self.sign > 0 {
            solver.set_min(self.objective, max - slack)
        } else {
            solver.set_max(self.objective, min + slack)
        }
    }
}
