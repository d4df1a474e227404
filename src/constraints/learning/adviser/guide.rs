//! Following a labeling down its branch, to find the first decision that leads to no solution.
//!
//! The decisions that the witness agrees with become premises. The learner is asked about the first other one.

use rustc_hash::FxHashSet;

use super::{Advice, Adviser};
use crate::constraints::learning::Search;
use crate::constraints::learning::literal::{Literal, Operand};
use crate::constraints::{Decision, Relation};

/// An item whose values the labeling is trying one by one, and the next of those.
#[derive(Clone, Copy)]
pub struct Walk {
    pub place: usize,
    pub next: i64,
}

#[derive(Default)]
pub struct Guide {
    /// So many decisions are premises.
    agreed: usize,
    /// If a question is at hand: whether "no" rules out the decision.
    asked: Option<bool>,
    /// The places of the items that have had a value ruled out. Their next values are asked about together.
    doubted: FxHashSet<usize>,
    /// Whether the witness has been moved toward the decision at hand, without reaching it.
    is_closing_in: bool,
}

impl Adviser {
    /// The first `unchanged` decisions of the path are as they were at the last call.
    pub fn guide(&mut self, path: &[Decision], unchanged: usize, walk: Option<Walk>, work: u64) -> Advice {
        let until = self.work() + work;
        if unchanged <= self.guide.agreed && !self.witness.is_empty() {
            (self.guide.agreed, self.guide.asked, self.guide.is_closing_in) = (unchanged, None, false);
            self.model.learner.keep_premises(self.limits.len() + unchanged);
        }
        while self.guide.asked.is_none() {
            match self.prepare(until) {
                Search::Paused => return Advice::Paused,
                Search::Refuted => return Advice::Exhausted(self.guide.agreed),
                Search::Found if self.witness.is_empty() => self.guide.asked = Some(true),
                Search::Found if let Some(decision) = path.get(self.guide.agreed) => self.consider(decision),
                Search::Found => {
                    let Some(walk) = walk.filter(|it| it.next != self.witness[it.place]) else {
                        return Advice::Idle;
                    };
                    let (item, _, seen) = self.facing(walk.place, walk.next);
                    let least = self.model.learner.trail.min(item);
                    if least >= seen {
                        return Advice::Skip;
                    }
                    self.guide.asked = Some(false);
                    self.model.learner.assume(vec![item.at_most(self.reach(least, seen))]);
                }
            }
            if self.work() >= until {
                return Advice::Paused;
            }
        }
        let answer = self.model.learner.search(until);
        let is_decisive = self.guide.asked.take_if(|_| answer != Search::Paused) == Some(true);
        match answer {
            Search::Found => {
                self.guide.is_closing_in = !self.witness.is_empty();
                self.note_witness();
                Advice::Solution
            }
            Search::Refuted if self.witness.is_empty() => Advice::Exhausted(0),
            Search::Refuted if is_decisive => {
                self.guide.doubted.insert(path[self.guide.agreed].place);
                Advice::Exhausted(self.guide.agreed + 1)
            }
            Search::Refuted => {
                self.guide.is_closing_in = false;
                Advice::Paused
            }
            Search::Paused => Advice::Paused,
        }
    }

    /// Makes the decision a premise, or asks about it.
    fn consider(&mut self, decision: &Decision) {
        let (item, seen) = (self.model.items[decision.place], self.witness[decision.place]);
        let value = decision.value.machine().unwrap_or(seen);
        let (at_least, at_most) = (item.at_least(value), item.at_most(value));
        let learner = &mut self.model.learner;
        learner.trail.charge(16);
        if decision.relation.holds(seen - value) {
            match decision.relation {
                Relation::Equal => learner.add_premise(&[&[at_least], &[at_most]]),
                Relation::NotEqual => learner.add_premise(&[&[!at_least, !at_most]]),
                Relation::AtMost | Relation::Less => learner.add_premise(&[&[at_most]]),
                Relation::AtLeast | Relation::Greater => learner.add_premise(&[&[at_least]]),
            }
            (self.guide.agreed, self.guide.is_closing_in) = (self.guide.agreed + 1, false);
            return;
        }
        let (is_decisive, assumptions) = match decision.relation {
            Relation::Equal => (true, self.approach(decision.place, value)),
            Relation::NotEqual if learner.trail.is_true(at_least) => (true, vec![!at_most]),
            Relation::NotEqual => (false, vec![!at_least]),
            Relation::AtMost | Relation::Less => (true, vec![at_most]),
            Relation::AtLeast | Relation::Greater => (true, vec![at_least]),
        };
        self.guide.asked = Some(is_decisive);
        self.model.learner.assume(assumptions);
    }

    /// The item, the value and the witness's value, all negated if need be so that the last is the greater.
    fn facing(&self, place: usize, value: i64) -> (Operand, i64, i64) {
        let (item, seen) = (self.model.items[place], self.witness[place]);
        if seen > value { (item, value, seen) } else { (-item, -value, -seen) }
    }

    /// How far up to ask for values below the witness's: first for any, and while there are some, for the lower half.
    fn reach(&self, least: i64, seen: i64) -> i64 {
        if self.guide.is_closing_in { least + (seen - 1 - least) / 2 } else { seen - 1 }
    }

    /// Asks for the value, and perhaps for some more on the way to the witness's.
    fn approach(&self, place: usize, value: i64) -> Vec<Literal> {
        let (item, value, seen) = self.facing(place, value);
        let is_open = self.model.learner.trail.min(item) <= value;
        let furthest =
            if is_open && self.guide.doubted.contains(&place) { self.reach(value, seen) } else { value };
        vec![item.at_least(value), item.at_most(furthest)]
    }
}
