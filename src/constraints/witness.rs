//! Deciding constraints that nobody will label, by looking for one solution of them.

use kernel::term::Term;

use super::{Int, Labeling, ModelError, Solver, Step, Variable};

/// A variable with no bound is tried only this far from its other bound, or from zero.
const REACH: i64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Satisfiability {
    Met,
    Refuted,
    Unknown,
}

impl Solver {
    /// Looks, within the fuel, for values that meet all the constraints linked to the roots, and the
    /// `extra` ones. The solver is left as it was.
    pub fn satisfiability(
        &mut self,
        roots: impl IntoIterator<Item = Variable>,
        extra: &[Term],
        fuel: &mut u64,
    ) -> Satisfiability {
        let roots: Vec<Variable> = roots.into_iter().collect();
        roots.iter().for_each(|&root| self.catch_up(root));
        let goals = Term::list(self.residue(roots).into_iter().chain(extra.iter().cloned()));
        let (mark, counts) = (self.checkpoint(), (self.choices, self.failures));
        let found = match extra.iter().try_for_each(|goal| self.post(goal)) {
            Ok(()) => self.find_values(goals.variables().into_iter().map(Variable).collect(), fuel),
            Err(ModelError::Conflict) => Satisfiability::Refuted,
            Err(_) => Satisfiability::Unknown,
        };
        self.undo_to(mark);
        (self.choices, self.failures) = counts;
        found
    }

    fn find_values(&mut self, variables: Vec<Variable>, fuel: &mut u64) -> Satisfiability {
        let (reach, mut is_exhaustive) = (Int::Small(REACH), true);
        for &variable in &variables {
            let (low, high) = match self.bounds(variable) {
                (Int::Inf, Int::Sup) => (-&reach, reach.clone()),
                (Int::Inf, high) => (&high - &reach, high),
                (low, Int::Sup) => (low.clone(), &low + &reach),
                _ => continue,
            };
            is_exhaustive = false;
            if self.set_bounds(variable, &low, &high).is_err() {
                return Satisfiability::Unknown;
            }
        }
        let Ok(mut labeling) = Labeling::new(self, &Term::list([Term::atom("ff")]), variables) else {
            return Satisfiability::Unknown;
        };
        match labeling.advance(self, fuel) {
            Ok(Step::Solution) => Satisfiability::Met,
            Ok(Step::Exhausted) if is_exhaustive => Satisfiability::Refuted,
            _ => Satisfiability::Unknown,
        }
    }
}
