//! Which literal to decide next: the one most active in recent conflicts (VSIDS), on the side where the last
//! solution lay. When none of those is open, tasks start as early as they can, and the rest keep their values.

use super::literal::{Literal, View};
use super::ranking::Ranking;
use super::trail::Trail;

/// A conflict counts for so much of the next one.
const DECAY: f64 = 0.93;
const RESCALE_ABOVE: f64 = 1e100;

#[derive(Default)]
pub struct Branching {
    /// These two are by threshold. The literal is the last that a conflict had there.
    ranking: Ranking,
    literals: Vec<Literal>,
    increment: f64,
    /// The thresholds that have left the ranking, since their literals were not open.
    parked: Vec<usize>,
    /// The starts of tasks.
    pub starts: Vec<View>,
    /// For each variable, whether conflicts on it should not make it a choice.
    pub is_passive: Vec<bool>,
    /// Decided last, and made as small as it can be.
    pub objective: Option<View>,
    /// The variables before this one are fixed, or are the objective's.
    cursor: usize,
    /// How many were parked, and the cursor, before each decision.
    levels: Vec<(usize, usize)>,
    /// The values of the variables in the last solution.
    pub solution: Vec<i32>,
}

impl Branching {
    pub fn add_variable(&mut self, thresholds: usize) {
        self.ranking.make_room(thresholds);
        self.literals.resize(thresholds, Literal::TRUE);
        self.is_passive.push(false);
        self.increment = 1.0;
    }

    #[inline]
    pub fn bump(&mut self, threshold: usize, literal: Literal) {
        if !self.is_passive[literal.view.variable()] {
            self.literals[threshold] = literal.upward();
            self.ranking.raise(threshold, self.increment);
        }
    }

    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_ABOVE {
            self.ranking.scale(1.0 / RESCALE_ABOVE);
            self.increment /= RESCALE_ABOVE;
        }
    }

    pub fn open_level(&mut self) {
        self.levels.push((self.parked.len(), self.cursor));
    }

    pub fn backjump(&mut self, level: usize) {
        if let Some(&(parked, cursor)) = self.levels.get(level) {
            self.levels.truncate(level);
            self.reopen(parked, cursor);
        }
    }

    pub fn reopen(&mut self, parked: usize, cursor: usize) {
        self.parked.drain(parked..).for_each(|threshold| self.ranking.raise(threshold, 0.0));
        self.cursor = cursor;
    }

    /// An open literal, unless all the variables that it `may_choose` are fixed.
    pub fn decide(&mut self, trail: &mut Trail, may_choose: &dyn Fn(View) -> bool) -> Option<Literal> {
        while let Some(threshold) = self.ranking.first() {
            let literal = self.literals[threshold];
            if trail.is_open(literal) {
                let is_wanted = self.wanted(trail, literal.view) >= literal.least;
                return Some(if is_wanted { literal } else { !literal });
            }
            trail.charge(12);
            self.ranking.remove_first();
            self.parked.push(threshold);
        }
        if self.cursor == 0 {
            trail.charge(self.starts.len());
            let open = self.starts.iter().filter(|&&start| !trail.is_fixed(start) && may_choose(start));
            if let Some(&start) = open.min_by_key(|&&start| self.wanted(trail, start)) {
                return Some(start.at_most(trail.lower(start)));
            }
        }
        while self.cursor < trail.variable_count() {
            let view = View::of(self.cursor);
            let is_objective = self.objective.is_some_and(|objective| objective.variable() == self.cursor);
            trail.charge(1);
            if !trail.is_fixed(view) && !is_objective && may_choose(view) {
                let value = self.wanted(trail, view);
                return Some(if value > trail.lower(view) {
                    view.at_least(value)
                } else {
                    view.at_most(value)
                });
            }
            self.cursor += 1;
        }
        self.objective.filter(|&view| !trail.is_fixed(view)).map(|view| view.at_most(trail.lower(view)))
    }

    /// The value within its bounds that the view should have.
    fn wanted(&self, trail: &Trail, view: View) -> i32 {
        let value = *self.solution.get(view.variable()).unwrap_or(&trail.phases[view.variable()]);
        (if view.is_negative() { -value } else { value }).clamp(trail.lower(view), trail.upper(view))
    }
}
