//! The order in which the steps of an alternative are taken.
//!
//! A match may be moved ahead when each of its variables is first mentioned by a match: no other goal can then
//! tell. The other goals never move ahead, so they see what they would have seen.

use kernel::term::Term;
use smallvec::{SmallVec, smallvec};

use super::body::Step;
use super::columns::{Key, keys_of};
use super::facts::Facts;

/// The share of solutions that a match is taken to let through if it binds nothing.
const FILTER: f64 = 0.5;
/// Estimates are rough, so another order is taken only if it promises at most this share of the work.
const WORTH_CHANGING: f64 = 0.7;

pub(super) type Variables = SmallVec<[u32; 4]>;
/// Of the steps that have goals.
pub(super) type Order = SmallVec<[usize; 4]>;

/// By step.
pub(super) fn mentions(steps: &[Step]) -> SmallVec<[Variables; 2]> {
    let variables = |goal: &Term| {
        let mut found = Variables::new();
        goal.walk(|term| {
            if let Term::Var(number) = term {
                found.push(*number);
            }
            !term.is_ground()
        });
        found.sort_unstable();
        found.dedup();
        found
    };
    steps.iter().map(|step| step.goal().map(variables).unwrap_or_default()).collect()
}

/// The new fact first, if it can move. Then the written order, except that a match with nothing to
/// look up by waits for one that has.
pub(super) fn by_connection(
    steps: &[Step],
    mentions: &[Variables],
    variable_count: usize,
    newest: Option<usize>,
) -> Order {
    let is_match = |step: usize| matches!(steps[step], Step::Match { .. });
    let mut from_match: SmallVec<[Option<bool>; 16]> = smallvec![None; variable_count];
    for (step, numbers) in mentions.iter().enumerate() {
        numbers.iter().for_each(|number| _ = from_match[*number as usize].get_or_insert(is_match(step)));
    }
    // A search from scratch reaches each goal of the machine as written, so that it raises its errors.
    let may_reorder = newest.is_some() || !steps.iter().any(Step::is_solve);
    let movable = |step: usize| {
        may_reorder
            && is_match(step)
            && mentions[step].iter().all(|number| from_match[*number as usize] == Some(true))
    };
    let mut bound: SmallVec<[bool; 16]> = smallvec![false; variable_count];
    let mut remaining: Order = (0..steps.len()).filter(|step| steps[*step].goal().is_some()).collect();
    let mut order = Order::new();
    while let Some(&first) = remaining.first() {
        let connected = |step: usize| mentions[step].iter().any(|number| bound[*number as usize]);
        let next = match newest {
            Some(newest) if order.is_empty() && movable(newest) => newest,
            _ if !is_match(first) || connected(first) => first,
            _ => remaining.iter().copied().find(|step| movable(*step) && connected(*step)).unwrap_or(first),
        };
        mentions[next].iter().for_each(|number| bound[*number as usize] = true);
        remaining.retain(|step| *step != next);
        order.push(next);
    }
    order
}

/// Some matches in one order, and what they are expected to cost.
#[derive(Clone)]
struct Estimate {
    order: Order,
    bound: Vec<bool>,
    solutions: f64,
    work: f64,
}

struct Estimator<'a> {
    steps: &'a [Step],
    mentions: &'a [Variables],
    newest: Option<usize>,
    facts: &'a mut Facts,
}

impl Estimator<'_> {
    /// How much of its relation a step sees in this turn.
    fn share(&self, step: usize) -> f64 {
        match &self.steps[step] {
            Step::Match { relation, seen, .. } if Some(step) == self.newest => {
                1.0 - f64::from(*seen) / f64::from(self.facts.relations[*relation].rows.count().max(1))
            }
            _ => 1.0,
        }
    }

    fn then(&mut self, before: &Estimate, step: usize) -> Estimate {
        let fan_out = match &self.steps[step] {
            Step::Match { goal, relation, .. }
                if self.mentions[step].iter().any(|number| !before.bound[*number as usize]) =>
            {
                let (mut constants, mut known) = (Vec::new(), Vec::new());
                for (path, key) in keys_of(goal, &before.bound, &mut self.facts.values) {
                    match key {
                        Key::Constant(value) => constants.push((path, value)),
                        Key::Variable(_) => known.push(path),
                    }
                }
                self.facts.relations[*relation].rows.fan_out(&constants, &known, &self.facts.values)
            }
            _ => FILTER,
        };
        let mut after = before.clone();
        after.order.push(step);
        self.mentions[step].iter().for_each(|number| after.bound[*number as usize] = true);
        after.solutions *= fan_out * self.share(step);
        after.work += before.solutions + after.solutions;
        after
    }

    /// Goes on with whichever of the matches leaves the fewest solutions, until all are taken.
    fn greedily(&mut self, mut estimate: Estimate, matches: &[usize]) -> Estimate {
        loop {
            let remaining = matches.iter().filter(|step| !estimate.order.contains(step));
            let options = remaining.map(|step| self.then(&estimate, *step));
            match options.min_by(|left, right| left.solutions.total_cmp(&right.solutions)) {
                Some(best) => estimate = best,
                None => return estimate,
            }
        }
    }
}

/// Orders each run of matches by the sizes of their relations. The other goals still get the same solutions to
/// test. If the new facts are many, they need not come first.
pub(super) fn by_size(
    steps: &[Step],
    current: &[usize],
    variable_count: usize,
    newest: Option<usize>,
    facts: &mut Facts,
) -> Order {
    let mentions = mentions(steps);
    let mut estimator = Estimator { steps, mentions: &mentions, newest, facts };
    let mut done =
        Estimate { order: Order::new(), bound: vec![false; variable_count], solutions: 1.0, work: 0.0 };
    for run in current.chunk_by(|left, right| !steps[*left].is_solve() && !steps[*right].is_solve()) {
        let mut best = run.iter().fold(done.clone(), |estimate, step| estimator.then(&estimate, *step));
        best.work *= WORTH_CHANGING;
        for first in run {
            let start = estimator.then(&done, *first);
            let other = estimator.greedily(start, run);
            if other.work < best.work {
                best = other;
            }
        }
        done = Estimate { solutions: 1.0, work: 0.0, ..best };
    }
    done.order
}
