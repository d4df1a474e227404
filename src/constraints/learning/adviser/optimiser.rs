//! Closing in on an optimum from both sides.

use super::{Advice, Adviser};
use crate::constraints::Int;
use crate::constraints::learning::Search;
use crate::constraints::learning::literal::Operand;

/// A question with assumptions is given up after so many conflicts.
const TRIAL: u64 = 100;

/// One conflict in so many goes to raising the bound.
const BOUND_SHARE: u64 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Question {
    /// The labeling's best solution, to learn the values that it gives the other variables.
    Follow,
    /// A solution that is better by a stride.
    Leap,
    /// Any better solution.
    Improve,
    /// A solution within a step of the bound, in the hope that there is none.
    Probe,
}

#[derive(Default)]
pub struct Optimiser {
    cost: Option<Operand>,
    /// The question at hand, and the count of conflicts when it was asked.
    asked: Option<(Question, u64)>,
    has_just_followed: bool,
    /// The least cost that the learner knows of, and the least that it has not ruled out.
    reached: Option<i64>,
    bound: Option<i64>,
    stride: i64,
    step: i64,
    /// The conflicts that probes have taken, and all those of this stage.
    probed: u64,
    spent: u64,
}

impl Optimiser {
    pub fn new(cost: Option<Operand>) -> Optimiser {
        Optimiser { cost, stride: 1, step: 1, ..Optimiser::default() }
    }

    /// Ends the question. Its answer is `Paused` if it was given up.
    fn conclude(&mut self, answer: Search, conflicts: u64) {
        let Some((question, began)) = self.asked.take() else { return };
        let taken = conflicts - began + 1;
        self.spent += taken;
        self.has_just_followed = question == Question::Follow;
        match (question, answer) {
            (Question::Improve | Question::Leap, Search::Found) if taken <= TRIAL => self.stride *= 2,
            (Question::Leap, _) => self.stride = (self.stride / 4).max(1),
            (Question::Probe, _) => {
                self.probed += taken;
                self.step = if answer == Search::Refuted { 2 * self.step } else { (self.step / 2).max(1) };
            }
            _ => {}
        }
    }
}

impl Adviser {
    /// The cost of the witness.
    pub fn reached(&self) -> Option<i64> {
        self.optimiser.reached
    }

    /// No solution costs less than both this and the best.
    pub fn bound(&self) -> Option<i64> {
        self.optimiser.bound
    }

    /// Looks for a solution that costs less than the best, which comes with its values.
    pub fn optimise(&mut self, best: Option<(i64, &[Int])>, work: u64) -> Advice {
        let until = self.work() + work;
        let Some(cost) = self.optimiser.cost else { return Advice::Idle };
        let news = best.filter(|best| self.optimiser.reached.is_none_or(|reached| best.0 < reached));
        if let Some((question, began)) = self.optimiser.asked {
            let is_brief = question != Question::Improve || news.is_some();
            if self.conflicts() - began >= if is_brief { TRIAL } else { BOUND_SHARE * TRIAL } {
                self.optimiser.conclude(Search::Paused, self.conflicts());
            }
        }
        if self.optimiser.asked.is_none() {
            if let Some((best, _)) = news.filter(|_| self.optimiser.has_just_followed) {
                self.demand_less(cost, best);
            }
            match self.prepare(until) {
                Search::Paused => return Advice::Paused,
                Search::Refuted => return Advice::Exhausted(0),
                Search::Found => self.ask(cost, news.filter(|_| !self.optimiser.has_just_followed)),
            }
        }
        let answer = self.model.learner.search(until);
        if answer == Search::Paused {
            return Advice::Paused;
        }
        self.optimiser.conclude(answer, self.conflicts());
        let found = self.model.learner.trail.min(cost);
        if answer == Search::Refuted || self.optimiser.reached.is_some_and(|reached| reached <= found) {
            return Advice::Paused;
        }
        self.note_witness();
        self.demand_less(cost, found);
        Advice::Solution
    }

    fn demand_less(&mut self, cost: Operand, reached: i64) {
        self.optimiser.reached = Some(reached);
        self.pending.push(cost.at_most(reached - 1));
    }

    fn ask(&mut self, cost: Operand, news: Option<(i64, &[Int])>) {
        let trail = &self.model.learner.trail;
        let (low, high) = (trail.min(cost), trail.max(cost));
        let (optimiser, half) = (&mut self.optimiser, (high - low + 1) / 2);
        optimiser.bound = Some(low);
        optimiser.stride = optimiser.stride.min(half.max(1));
        optimiser.step = optimiser.step.min(half.max(1));
        let (question, assumptions) = if let Some((best, values)) = news {
            let items = self.model.items.iter().zip(values.iter().filter_map(Int::machine));
            let sides = items.flat_map(|(item, value)| [item.at_least(value), item.at_most(value)]).collect();
            self.demand_less(cost, best);
            (Question::Follow, sides)
        } else if optimiser.stride > 1 {
            (Question::Leap, vec![cost.at_most(high + 1 - optimiser.stride)])
        } else if optimiser.reached.is_some() && half > 0 && BOUND_SHARE * optimiser.probed <= optimiser.spent
        {
            (Question::Probe, vec![cost.at_most(low + optimiser.step - 1)])
        } else {
            (Question::Improve, Vec::new())
        };
        self.optimiser.asked = Some((question, self.conflicts()));
        self.model.learner.assume(assumptions);
    }
}
