//! Deciding constraints that nobody will label, by looking for one solution of them.

use super::{Int, Labeling, Solver, Step, Variable};
use crate::term::Term;

/// A variable with no bound is tried only this far from its other bound, or from zero.
const REACH: i64 = 1 << 20;

impl Solver {
    /// Whether some values were found, within the fuel, that meet all the constraints linked to the
    /// variable. The solver is left as it was.
    pub fn can_be_met(&mut self, root: Variable, fuel: &mut u64) -> bool {
        let variables = Term::list(self.residue([root])).variables().into_iter().map(Variable).collect();
        let (mark, counts) = (self.checkpoint(), (self.choices, self.failures));
        let found = self.find_values(variables, fuel);
        self.undo_to(mark);
        (self.choices, self.failures) = counts;
        found
    }

    fn find_values(&mut self, variables: Vec<Variable>, fuel: &mut u64) -> bool {
        let reach = Int::Small(REACH);
        for &variable in &variables {
            let (low, high) = match self.bounds(variable) {
                (Int::Inf, Int::Sup) => (-&reach, reach.clone()),
                (Int::Inf, high) => (&high - &reach, high),
                (low, Int::Sup) => (low.clone(), &low + &reach),
                _ => continue,
            };
            if self.set_bounds(variable, &low, &high).is_err() {
                return false;
            }
        }
        let Ok(mut labeling) = Labeling::new(self, &Term::list([Term::atom("ff")]), variables) else {
            return false;
        };
        matches!(labeling.advance(self, fuel), Ok(Step::Solution))
    }
}
