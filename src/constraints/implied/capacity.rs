//! Dantzig's bound on a cost whose variables share a limit, with filtering by reduced costs.
//!
//! Each variable starts at its cheaper end. While that passes the limit, the variable that gives most relief for its
//! loss moves, and the last may move by a fraction.

use rustc_hash::FxHashMap;

use super::cost::{Cost, Form};
use super::endgame::Endgame;
use super::{Relaxation, surrogate};
use crate::constraints::propagators::Watch;
use crate::constraints::solver::Event;
use crate::constraints::{Conflict, Solver, Variable, require};

/// With more limits than this, only their weighted sum gets a bound.
const MOST_LIMITS: usize = 8;
/// The sizes of a cost and a limit may multiply to this.
pub(super) const MAX_PRODUCT: f64 = (1u64 << 59) as f64;

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub variable: Variable,
    /// 1 if it starts at its least value, and -1 if at its greatest.
    direction: i64,
    /// What one step from there adds to the cost, and takes from the load.
    pub loss: i64,
    pub relief: i64,
}

impl Item {
    /// `direction` times its value at the start, and how many steps it can take.
    #[inline]
    pub fn range(&self, solver: &Solver) -> (i64, i64) {
        let (min, max) = (solver.min(self.variable), solver.max(self.variable));
        (if self.direction > 0 { min } else { -max }, max - min)
    }
}

/// The load with each item at its start.
fn excess(solver: &Solver, items: &[Item], constant: i64) -> i64 {
    constant - items.iter().map(|item| item.relief * item.range(solver).0).sum::<i64>()
}

pub(super) struct Capacity {
    /// Those that give relief come first, by increasing loss for it.
    items: Vec<Item>,
    /// The constant of the load, which is at most zero.
    load: i64,
    rest: Cost,
    endgame: Option<Endgame>,
}

/// The bounds that are worth having, given forms that are at most zero.
pub(super) fn bounds(solver: &Solver, labeled: &[Variable], cost: &Cost, limits: &[Form]) -> Vec<Capacity> {
    let is_wide = |limit: &&Form| 2 * limit.terms.len() >= cost.form.terms.len();
    let mut bounds: Vec<_> =
        limits.iter().filter(is_wide).filter_map(|limit| Capacity::new(solver, cost, limit)).collect();
    if bounds.len() > MOST_LIMITS {
        bounds.clear();
    }
    if let [only] = &mut bounds[..] {
        only.add_endgame(solver, labeled);
    }
    let combined =
        surrogate::combined(solver, &cost.form, limits).and_then(|limit| Capacity::new(solver, cost, &limit));
    combined.into_iter().chain(bounds).collect()
}

impl Capacity {
    /// Gives nothing if the cheapest values are within the limit, or the numbers are too large.
    fn new(solver: &Solver, cost: &Cost, limit: &Form) -> Option<Capacity> {
        let greatest_cost =
            cost.form.magnitude(solver) + solver.max(cost.objective).max(-solver.min(cost.objective)) as f64;
        if greatest_cost * limit.magnitude(solver) > MAX_PRODUCT {
            return None;
        }
        let item = |&(weight, variable): &(i64, Variable)| {
            let price = cost.form.coefficient(variable);
            let direction = if price == 0 { weight.signum() } else { price.signum() };
            Item { variable, direction, loss: price.abs(), relief: -direction * weight }
        };
        let mut items: Vec<Item> = limit.terms.iter().map(item).collect();
        if excess(solver, &items, limit.constant) <= 0 {
            return None;
        }
        items.sort_unstable_by(|one, other| {
            match (one.relief > 0, other.relief > 0) {
                (true, true) => (one.loss * other.relief).cmp(&(other.loss * one.relief)),
                (one, other) => other.cmp(&one),
            }
            .then(one.variable.cmp(&other.variable))
        });
        let rest = cost.without(&|variable| limit.coefficient(variable) != 0);
        Some(Capacity { items, load: limit.constant, rest, endgame: None })
    }

    fn add_endgame(&mut self, solver: &Solver, labeled: &[Variable]) {
        let mut left: FxHashMap<Variable, usize> =
            self.items.iter().map(|item| item.variable).zip(0..).collect();
        let mut order: Vec<usize> =
            labeled.iter().filter_map(|&each| left.remove(&solver.representative(each))).collect();
        order.extend((0..self.items.len()).filter(|&place| left.contains_key(&self.items[place].variable)));
        let in_order = order.into_iter().map(|place| self.items[place]);
        self.endgame = Some(Endgame::new(solver, in_order, excess(solver, &self.items, self.load)));
    }
}

impl Relaxation for Capacity {
    fn watch(&self, watch: Watch) {
        self.items.iter().for_each(|item| watch(item.variable, Event::Bounds));
        self.rest.watch(watch);
    }

    fn narrow(&mut self, solver: &mut Solver) -> Result<bool, Conflict> {
        solver.visit(2 * self.items.len() + self.rest.form.terms.len())?;
        let (mut room, mut excess) = (self.rest.room(solver), self.load);
        if let Some(endgame) = &mut self.endgame
            && let Some(least) = endgame.least_cost(solver, self.load)?
        {
            require(least <= room)?;
        }
        for item in &self.items {
            let (start, _) = item.range(solver);
            room -= item.loss * start;
            excess -= item.relief * start;
        }
        if excess <= 0 {
            return Ok(false);
        }
        let mut relieving = self.items.iter().take_while(|item| item.relief > 0);
        let last = loop {
            let item = relieving.next().ok_or(Conflict)?;
            let (_, steps) = item.range(solver);
            if item.relief * steps >= excess {
                break item;
            }
            room -= item.loss * steps;
            excess -= item.relief * steps;
        };
        // Costs from here on are multiplied by the last item's relief, which keeps them whole.
        let slack = room * last.relief - last.loss * excess;
        self.rest.leave(solver, slack.div_euclid(last.relief))?;
        let mut has_removed = false;
        for item in &self.items {
            let reduced = item.direction * (item.loss * last.relief - last.loss * item.relief);
            let (min, max) = (solver.min(item.variable), solver.max(item.variable));
            if reduced.abs() * (max - min) > slack {
                let steps = slack / reduced.abs();
                let (min, max) = if reduced > 0 { (min, min + steps) } else { (max - steps, max) };
                solver.set_range(item.variable, min, max)?;
                has_removed = true;
            }
        }
        Ok(has_removed)
    }

    fn bytes(&self) -> usize {
        3 * size_of_val(&*self.items) + size_of_val(&*self.rest.form.terms)
    }
}
