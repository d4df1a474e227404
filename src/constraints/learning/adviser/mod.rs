//! The learner in the service of a labeling, stage by stage: first each objective's optimum, then the answers.

mod guide;
mod optimiser;

use super::Search;
use super::literal::Literal;
use super::restate::{Model, Problem, Purpose, Unfit};
use guide::Guide;
pub use guide::Walk;
use optimiser::Optimiser;

/// So many conflicts tell how well learning goes.
const FAIR_SAMPLE: u64 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The work ran out.
    Paused,
    /// There is nothing to find out until the labeling has moved on.
    Idle,
    /// `Adviser::witness` is a new solution.
    Solution,
    /// No solution agrees with so many of the labeling's first decisions. For an objective: none is better than the best.
    Exhausted(usize),
    /// No solution on this branch has an earlier value of the walking item than the witness has.
    Skip,
}

pub struct Adviser {
    model: Model,
    /// The bounds on objectives that are the learner's first premises, and those that are still to be added.
    limits: Vec<Literal>,
    pending: Vec<Literal>,
    /// The values of the items in a solution at this stage, if one is known.
    witness: Vec<i64>,
    optimiser: Optimiser,
    guide: Guide,
}

impl Adviser {
    /// The model alone may take `most_bytes`. What is learned is forgotten so that the whole stays within `room`.
    pub fn new(problem: &Problem, most_bytes: usize, room: usize) -> Result<Adviser, Unfit> {
        Ok(Adviser {
            model: Model::new(problem, Purpose::Search, most_bytes, room)?,
            limits: Vec::new(),
            pending: Vec::new(),
            witness: Vec::new(),
            optimiser: Optimiser::default(),
            guide: Guide::default(),
        })
    }

    /// Begins a stage: the first objectives are held at these costs, and the next, if any, costs at least so much.
    /// A cost is a value that is to be least, or the negative of one that is to be greatest.
    pub fn enter(&mut self, held: &[i64], least_cost: Option<i64>, witness: Vec<i64>) {
        self.pending = self.model.holding(held);
        let Model { learner, costs, .. } = &mut self.model;
        let cost = costs.get(held.len()).copied();
        self.pending.extend(cost.zip(least_cost).map(|(cost, least)| cost.at_least(least)));
        let is_implied = |old: &&Literal| self.pending.iter().any(|new| new.implies(**old));
        self.limits.truncate(self.limits.iter().take_while(is_implied).count());
        learner.keep_premises(self.limits.len());
        learner.assume(Vec::new());
        learner.branching.objective = cost.map(|cost| cost.view);
        learner.branching.reopen(0, 0);
        (self.optimiser, self.guide, self.witness) = (Optimiser::new(cost), Guide::default(), witness);
    }

    pub fn witness(&self) -> &[i64] {
        &self.witness
    }

    /// The work so far, in visits.
    pub fn work(&self) -> u64 {
        self.model.learner.trail.ticks
    }

    pub fn conflicts(&self) -> u64 {
        self.model.learner.conflicts
    }

    /// The part of its decisions that a nogood depends on. Near 1, learning does no more than backtracking.
    pub fn dependence(&self) -> Option<f64> {
        let learner = &self.model.learner;
        (learner.conflicts >= FAIR_SAMPLE)
            .then(|| learner.learned_levels as f64 / learner.decided_levels as f64)
    }

    pub fn bytes(&self) -> usize {
        self.model.learner.bytes()
    }

    /// Whether it has outgrown its room, although it has forgotten what it could.
    pub fn is_too_large(&self) -> bool {
        self.model.learner.is_too_large()
    }

    /// Makes the pending limits premises. Gives `Found` when the learner is ready for a question.
    fn prepare(&mut self, until: u64) -> Search {
        let learner = &mut self.model.learner;
        loop {
            let settled = learner.settle(until);
            let Some(limit) = self.pending.pop_if(|_| settled == Search::Found) else { return settled };
            if !learner.trail.is_true(limit) {
                self.limits.push(limit);
                learner.add_premise(&[&[limit]]);
            }
        }
    }

    fn note_witness(&mut self) {
        let Model { learner, items, .. } = &self.model;
        self.witness = items.iter().map(|&item| learner.trail.min(item)).collect();
    }
}
