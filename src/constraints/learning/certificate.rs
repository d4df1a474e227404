//! The nogoods that a labeling's first answer rests on, for the checker.
//!
//! The search's own clauses mention variables that the checker does not have, and most were only of use on the way to
//! the optimum. So each stage is refuted once more, with its outcome known, by nogoods over the items alone.

use kernel::budget;
use kernel::proof::Lemmas;

use super::Search;
use super::literal::Literal;
use super::restate::{Model, Problem, Purpose};
use crate::constraints::{Solver, Variable};

/// The most bytes for a learner, and as many again for its record.
const MOST_BYTES: usize = 64 << 20;

/// The work between two looks at the limits.
const TURN: u64 = 1 << 18;

pub struct Certificate {
    /// As it was before the first decision.
    pub(in crate::constraints) solver: Solver,
    pub(in crate::constraints) items: Vec<Variable>,
    pub(in crate::constraints) objectives: Vec<(Variable, bool)>,
    /// The best costs of the objectives, and the items' values. Both are empty if there is no solution.
    pub(in crate::constraints) costs: Vec<i64>,
    pub(in crate::constraints) answer: Vec<i64>,
    /// If the answer must be the first from left to right: whether the greatest values come first.
    pub(in crate::constraints) descending: Option<bool>,
    /// The most work for one stage, in visits.
    pub(in crate::constraints) work: u64,
}

impl Certificate {
    pub fn answer(&self) -> &[i64] {
        &self.answer
    }

    pub fn bytes(&self) -> usize {
        self.solver.memory_bytes() + 16 * self.items.len()
    }

    /// Leaves out the stages that cannot be refuted within the limits.
    pub fn lemmas(&self) -> Vec<Lemmas> {
        let stages = self.costs.len() + usize::from(self.answer.is_empty() || self.descending.is_some());
        (0..stages).filter_map(|held| self.refute(held)).filter(|it| !it.nogoods.is_empty()).collect()
    }

    fn refute(&self, held: usize) -> Option<Lemmas> {
        let problem = Problem { solver: &self.solver, items: &self.items, objectives: &self.objectives };
        let room = MOST_BYTES.min(budget::room() / 4);
        let mut model = Model::new(&problem, Purpose::Proof, room / 2, room).ok()?;
        let better = self.costs.get(held).map(|best| model.costs[held].at_most(best - 1));
        for limit in model.holding(&self.costs[..held]).into_iter().chain(better) {
            model.learner.add_clause(&[limit]);
        }
        if better.is_some() || self.answer.is_empty() {
            self.rule_out(&mut model, Vec::new(), room)?;
        } else {
            let mut prefix = Vec::new();
            for (item, &value) in model.items.clone().into_iter().zip(&self.answer) {
                let sides = [item.at_least(value), item.at_most(value)];
                let earlier = !sides[usize::from(self.descending == Some(true))];
                self.rule_out(&mut model, [&prefix[..], &[earlier]].concat(), room)?;
                prefix.extend(sides);
            }
        }
        Some(Lemmas { items: self.items.len(), held, nogoods: model.learner.record?.into_nogoods() })
    }

    fn rule_out(&self, model: &mut Model, assumptions: Vec<Literal>, room: usize) -> Option<()> {
        let learner = &mut model.learner;
        learner.assume(assumptions);
        loop {
            let is_full = learner.is_too_large() || learner.record.as_ref()?.bytes > room;
            if is_full
                || learner.trail.ticks > self.work
                || budget::is_spent()
                || budget::deadline_has_passed()
            {
                return None;
            }
            match learner.search(learner.trail.ticks + TURN) {
                Search::Paused => {}
                Search::Found => return None,
                Search::Refuted => break,
            }
        }
        learner.note_reasons();
        Some(())
    }
}
