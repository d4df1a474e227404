//! One branch of the search, and how the fixed strategies pick the next.

use super::options::{Branching, Selection};
use crate::constraints::{Int, Narrowed, Relation, Solver, Variable};

/// `variables[place] Relation value`, where the relation is not strict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub place: usize,
    pub relation: Relation,
    pub value: Int,
}

impl Decision {
    /// The first branch on a variable.
    pub(super) fn first(
        solver: &Solver,
        place: usize,
        variable: Variable,
        branching: Branching,
        descending: bool,
    ) -> Decision {
        if branching != Branching::Bisect {
            let value = if descending { solver.upper(variable) } else { solver.lower(variable) };
            return Decision { place, relation: Relation::Equal, value };
        }
        let (low, high) = solver.bounds(variable);
        let middle = (&low + &high).quotient(&2.into()).min(&high - 1);
        let lower_half = Decision { place, relation: Relation::AtMost, value: middle };
        if descending { lower_half.opposite() } else { lower_half }
    }

    pub(super) fn opposite(self) -> Decision {
        let (relation, value) = match self.relation {
            Relation::AtMost => (Relation::AtLeast, &self.value + 1),
            Relation::AtLeast => (Relation::AtMost, &self.value - 1),
            relation => (relation.negated(), self.value),
        };
        Decision { place: self.place, relation, value }
    }

    #[inline]
    pub(super) fn apply(&self, solver: &mut Solver, variable: Variable) -> Narrowed {
        match self.relation {
            Relation::Equal => solver.set_value(variable, &self.value),
            Relation::NotEqual => solver.exclude(variable, &self.value),
            Relation::AtMost | Relation::Less => solver.set_upper(variable, &self.value),
            Relation::AtLeast | Relation::Greater => solver.set_lower(variable, &self.value),
        }
    }
}

impl Selection {
    /// The place of the variable to branch on, the leftmost of equals. The first variable is not known.
    pub(super) fn select(self, solver: &Solver, variables: &[Variable]) -> usize {
        let open =
            || variables.iter().copied().enumerate().filter(|&(_, variable)| !solver.is_known(variable));
        let best = match self {
            Selection::Leftmost | Selection::Auto => None,
            Selection::FirstFail => {
                let (mut best, mut least) = (0, u64::MAX);
                for (place, variable) in open() {
                    let size = solver.size(variable);
                    if size < least {
                        (best, least) = (place, size);
                        if size == 2 {
                            break;
                        }
                    }
                }
                return best;
            }
            Selection::MostConstrained => open()
                .min_by_key(|&(_, variable)| (solver.size(variable), usize::MAX - solver.degree(variable))),
            Selection::LeastMinimum => open().min_by_key(|&(_, variable)| solver.lower(variable)),
            Selection::GreatestMaximum => open().min_by_key(|&(_, variable)| -&solver.upper(variable)),
        };
        best.map_or(0, |(place, _)| place)
    }
}
