//! Letting go of what is solved, so that a loop that never backtracks runs in constant space.
//!
//! The newest variables can be undone if all have values, and nothing since the first was made concerns an older one.

use super::{Change, Mark, Solver, Variable};

impl Solver {
    /// Removes what it can of the newest `known` variables, as far back as `floor`, and gives the work that took.
    /// Queued work is dropped. Marks above `floor` then mean nothing, but undoing may pass through them.
    pub fn forget_solved(&mut self, known: usize, floor: Mark) -> usize {
        let (mark, count, steps) = self.solved_since(self.domains.len() - known, floor);
        if count == self.domains.len() {
            return steps;
        }
        self.drop_queued_work();
        self.forget_culprit();
        while self.trail.len() > mark.0
            && let Some(change) = self.trail.pop()
        {
            self.undo(change);
        }
        self.fixed.retain(|variable| variable.index() < count);
        self.queues.announced = self.fixed.len();
        steps + count
    }

    /// The earliest point that can be returned to, the count of variables there, and the steps taken beyond it.
    fn solved_since(&self, first_known: usize, floor: Mark) -> (Mark, usize, usize) {
        let (mut variables, mut groups) = (self.domains.len(), self.groups.len());
        let (mut sums, mut propagators) = (self.sums.len(), self.propagators.len());
        let (mut mark, mut count, mut steps) = (Mark(self.trail.len()), variables, 0);
        let mut oldest = usize::MAX;
        for place in (floor.0..self.trail.len()).rev() {
            let mut concerns = |variable: Variable| {
                oldest = oldest.min(variable.index());
                steps += 1;
            };
            let before = |count: &mut usize| {
                *count -= 1;
                *count
            };
            let (mut sum, mut propagator) = (None, None);
            match self.trail[place] {
                Change::NewVariable => concerns(Variable(before(&mut variables) as u32)),
                Change::Domain(variable, _)
                | Change::Gap(variable, _)
                | Change::Wide(variable, _)
                | Change::Alias(variable) => concerns(variable),
                Change::NewDifference(left, right) => concerns(left.min(right)),
                Change::NewGroup => self.groups[before(&mut groups)].iter().copied().for_each(&mut concerns),
                Change::Sum(id, _) => sum = Some(id as usize),
                Change::NewSum => sum = Some(before(&mut sums)),
                Change::Retired(id) | Change::Resumed(id) => propagator = Some(id as usize),
                Change::NewPropagator => propagator = Some(before(&mut propagators)),
                Change::Counter(..) | Change::NewCounter => break,
            }
            if let Some(id) = sum {
                self.sums[id].terms.iter().for_each(|term| concerns(term.variable));
            }
            if let Some(id) = propagator {
                self.propagators[id].propagator.watch(&mut |variable, _| concerns(variable));
            }
            if oldest < first_known {
                break;
            }
            if oldest == variables && matches!(self.trail[place], Change::NewVariable) {
                (mark, count, steps) = (Mark(place), variables, 0);
            }
        }
        (mark, count, steps)
    }
}
