//! What a labeling asks the learner, and what it does with the answers.

use super::options::{Objective, Selection};
use super::race::{Outlook, TICKS_PER_FUEL};
use super::{Alternative, Decision, Labeling, State};
use crate::constraints::learning::{Advice, Certificate, Problem, Walk};
use crate::constraints::{Int, Relation, Solver};

/// Refuting a stage for the checker may take so many times the learner's work, and this many visits more.
const PROOF_WORK_FACTOR: u64 = 16;
const LEAST_PROOF_WORK: u64 = 1 << 24;

impl Objective {
    /// Between a value and its cost, which is the less the better.
    fn turned(self, value: i64) -> i64 {
        if self.maximise { -value } else { value }
    }

    fn cost(self, value: &Int) -> Option<i64> {
        value.machine().map(|value| self.turned(value))
    }
}

impl Labeling {
    pub fn has_answered(&self) -> bool {
        self.answers > 0
    }

    /// Call right after the first answer, or after finding that there is none. Nothing if the search was not hard.
    pub fn certificate(&self, solver: &Solver) -> Option<Certificate> {
        let root = self.root.filter(|_| self.answers <= 1 && self.race.learned > 0)?;
        let is_leftmost = self.options.selection.unwrap_or_default() == Selection::Leftmost;
        let answer = self.variables.iter().filter_map(|&variable| solver.machine_value(variable));
        let has_answer = self.answers == 1;
        Some(Certificate {
            solver: solver.as_at(root),
            items: self.variables.clone(),
            objectives: self.options.aims(),
            costs: if has_answer { self.held_costs() } else { Vec::new() },
            answer: if has_answer { answer.collect() } else { Vec::new() },
            descending: is_leftmost.then_some(self.options.descending == Some(true)),
            work: PROOF_WORK_FACTOR * self.race.learned + LEAST_PROOF_WORK,
        })
    }

    fn held_costs(&self) -> Vec<i64> {
        self.options
            .objectives
            .iter()
            .zip(&self.held)
            .filter_map(|(objective, value)| objective.cost(value))
            .collect()
    }

    /// Gives the learner some of the fuel, if it is its turn. Propagation has settled.
    #[inline(never)]
    pub(super) fn consult(&mut self, solver: &mut Solver, fuel: &mut u64) -> bool {
        let outlook = Outlook {
            restarts: self.restart.is_some(),
            is_optimising: self.probed().is_some(),
            has_answered: self.has_answered(),
        };
        let is_open = || self.variables[self.first..].iter().any(|&variable| !solver.is_known(variable));
        if !self.race.is_due(solver, &self.variables, outlook) || !is_open() {
            return false;
        }
        if let Some(root) = self.root.filter(|_| self.race.adviser.is_none()) {
            let problem = Problem { solver, items: &self.variables, objectives: &self.options.aims() };
            *fuel = fuel.saturating_sub(self.race.build(problem, root));
            self.is_stage_new = true;
            return true;
        }
        let (objective, held) = (self.probed(), self.is_stage_new.then(|| self.held_costs()));
        let walk = self.walk(solver);
        let Some(adviser) = &mut self.race.adviser else { return false };
        if let Some(held) = held {
            let worse = objective.zip(self.worse_than.as_ref()).and_then(|(it, value)| it.cost(value));
            let witness = self.incumbent.iter().filter_map(Int::machine).filter(|_| objective.is_none());
            adviser.enter(&held, worse.map(|cost| cost + 1), witness.collect());
            self.is_stage_new = false;
        }
        let (before, conflicts, work) = (adviser.work(), adviser.conflicts(), *fuel * TICKS_PER_FUEL);
        let advice = match objective {
            Some(objective) => {
                let best = self.best.as_ref().and_then(|best| objective.cost(best));
                adviser.optimise(best.map(|cost| (cost, &self.incumbent[..])), work)
            }
            None => adviser.guide(&self.path, std::mem::replace(&mut self.unchanged, usize::MAX), walk, work),
        };
        solver.failures += adviser.conflicts() - conflicts;
        let visits = adviser.work() - before;
        match (advice, objective) {
            (Advice::Exhausted(decisions), _) => self.abandon(decisions),
            (_, Some(objective)) => self.take_progress(objective, advice == Advice::Solution),
            (Advice::Solution, None) => self.head_for_witness(),
            (Advice::Skip, None) if let Some(Walk { place, next }) = walk => {
                let value = adviser.witness()[place];
                let relation = if value > next { Relation::AtLeast } else { Relation::AtMost };
                let mark = solver.checkpoint();
                self.take(solver, Decision { place, relation, value: value.into() }, mark);
            }
            (Advice::Paused | Advice::Idle | Advice::Skip, None) => {}
        }
        *fuel = fuel.saturating_sub(self.race.charge(visits, advice == Advice::Idle));
        advice != Advice::Idle
    }

    /// The variable that has just had a value ruled out, if skipping more of its values cannot change the order.
    fn walk(&self, solver: &Solver) -> Option<Walk> {
        let last = self.path.last().filter(|last| last.relation == Relation::NotEqual)?;
        let variable = self.variables[last.place];
        let next = if self.options.descending == Some(true) {
            solver.upper(variable)
        } else {
            solver.lower(variable)
        };
        self.options.ignores_domains().then_some(Walk { place: last.place, next: next.machine()? })
    }

    /// Drops what is left to try below so many decisions.
    fn abandon(&mut self, decisions: usize) {
        let is_below =
            |entry: &mut (_, _)| matches!(entry.1, Alternative::Opposite { depth, .. } if depth >= decisions);
        while self.stack.pop_if(is_below).is_some() {}
        self.state = State::Backtracking;
    }

    fn take_progress(&mut self, objective: Objective, has_solution: bool) {
        let Some(adviser) = &self.race.adviser else { return };
        let best = self.best.as_ref().and_then(|best| objective.cost(best));
        if let Some((standing, bound)) = self.standing.as_mut().zip(adviser.bound()) {
            standing.bound = objective.turned(best.map_or(bound, |best| best.min(bound))).into();
        }
        if let Some(cost) =
            adviser.reached().filter(|&cost| has_solution && best.is_none_or(|best| cost < best))
        {
            let values = adviser.witness().iter().map(|&value| value.into()).collect();
            self.note_best(objective.turned(cost).into(), values);
            self.is_best_untried = true;
        }
    }

    /// `auto` promises no order, so until its first answer it may start again and go straight to a solution.
    fn head_for_witness(&mut self) {
        if let (Some(auto), Some(adviser), Some((root, height))) =
            (&mut self.auto, &self.race.adviser, self.restart)
        {
            auto.prefer(adviser.witness().iter().copied().map(Some).collect());
            self.stack.truncate(height);
            self.stack.push((root, Alternative::Restart));
            self.state = State::Backtracking;
        }
    }
}
