//! Events, and the loop that runs the cheapest waiting work first.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{Change, Solver, Variable};
use crate::constraints::propagators::{Propagator, Status};
use crate::constraints::word::{Ones, ones};
use crate::constraints::{Conflict, Int, Narrowed, require};

/// Each event includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::constraints) enum Event {
    Domain,
    Bounds,
    Fixed,
}

#[derive(Clone, Copy)]
pub(in crate::constraints) enum Priority {
    Constant,
    Linear,
    Global,
}

/// Where the last conflict showed.
#[derive(Clone, Copy, Default)]
pub(in crate::constraints) enum Culprit {
    #[default]
    Unknown,
    Variable(Variable),
    /// The second had to differ from the first plus the offset.
    Difference(Variable, Variable, i64),
    /// A group, and the member that was left without a value.
    Group(u32, Variable),
    Sum(u32),
    Propagator(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Propagation {
    Settled,
    /// There is no solution. The solver must be undone before it is used again.
    Failed,
    /// The fuel ran out. Call `propagate` again.
    Paused,
    /// A value is too large to compute, or the solver is exhausted. It must be undone.
    Overflowed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    Queued,
    Retired,
    /// Nothing wakes it until the solver catches up.
    Postponed,
}

#[derive(Clone)]
pub(super) struct Scheduled {
    pub propagator: Rc<dyn Propagator>,
    state: State,
    priority: Priority,
    cost: u32,
    idempotent: bool,
    /// How often it has run in this wave.
    runs: u16,
    wave: u32,
}

impl Scheduled {
    pub fn new(propagator: Rc<dyn Propagator>) -> Scheduled {
        let priority = propagator.priority();
        let cost = u32::try_from(propagator.cost()).unwrap_or(u32::MAX);
        let idempotent = propagator.is_idempotent();
        Scheduled { state: State::Idle, priority, cost, idempotent, propagator, runs: 0, wave: 0 }
    }

    pub fn is_retired(&self) -> bool {
        self.state == State::Retired
    }

    pub fn is_postponed(&self) -> bool {
        self.state == State::Postponed
    }

    pub fn postpone(&mut self) {
        self.state = State::Postponed;
    }

    pub fn revive(&mut self) {
        self.state = State::Idle;
    }
}

#[derive(Clone, Default)]
pub(super) struct Queues {
    /// How many of the fixed variables have had their value removed from their neighbours.
    pub announced: usize,
    pub sums: VecDeque<u32>,
    propagators: [VecDeque<u32>; 3],
    pub culprit: Culprit,
    /// Changes whenever the queues have been emptied.
    wave: u32,
}

impl Queues {
    #[inline]
    pub fn wake(&mut self, id: u32, propagators: &mut [Scheduled]) {
        let scheduled = &mut propagators[id as usize];
        if scheduled.state == State::Idle {
            scheduled.state = State::Queued;
            self.propagators[scheduled.priority as usize].push_back(id);
        }
    }
}

/// About this many visits of a variable take as long as one inference.
pub(in crate::constraints) const VISITS_PER_FUEL: usize = 8;

/// A propagator over an infinite domain rests after so many runs in one wave. The checker's store must rest
/// far sooner, since it may not narrow more than this solver does.
const MAX_UNBOUNDED_RUNS: u16 = 1000;
/// It rests after these few if a bound has grown this long, as one does that is squared in each round.
const MAX_SWOLLEN_RUNS: u16 = 4;
const SWOLLEN_BITS: usize = 1024;

impl Solver {
    #[inline]
    pub(super) fn wake_watchers(&mut self, variable: Variable, event: Event) {
        for &(id, least) in &self.links[variable.index()].watchers {
            if event >= least {
                self.queues.wake(id, &mut self.propagators);
            }
        }
    }

    pub(in crate::constraints) fn culprit(&self) -> Culprit {
        self.queues.culprit
    }

    /// Names the constraint whose narrowing failed, unless that narrowing broke a sum.
    pub(super) fn blame(&mut self, culprit: Culprit) {
        if !matches!(self.queues.culprit, Culprit::Sum(_)) {
            self.queues.culprit = culprit;
        }
    }

    pub(super) fn forget_undone_culprit(&mut self) {
        let (id, count) = match self.queues.culprit {
            Culprit::Unknown => return,
            Culprit::Variable(variable) => (variable.0, self.domains.len()),
            Culprit::Difference(left, right, _) => (left.max(right).0, self.domains.len()),
            Culprit::Group(id, _) => (id, self.groups.len()),
            Culprit::Sum(id) => (id, self.sums.len()),
            Culprit::Propagator(id) => (id, self.propagators.len()),
        };
        if id as usize >= count {
            self.queues.culprit = Culprit::Unknown;
        }
    }

    pub(super) fn drop_queued_work(&mut self) {
        self.queues.wave = self.queues.wave.wrapping_add(1);
        while let Some(sum) = self.queues.sums.pop_back() {
            self.sums[sum as usize].queued = false;
        }
        for queue in &mut self.queues.propagators {
            while let Some(id) = queue.pop_back() {
                let scheduled = &mut self.propagators[id as usize];
                if scheduled.state == State::Queued {
                    scheduled.state = State::Idle;
                }
            }
        }
    }

    /// Narrows domains until nothing changes, taking what that costs from the fuel.
    pub fn propagate(&mut self, fuel: &mut u64) -> Propagation {
        self.queues.culprit = Culprit::Unknown;
        loop {
            let (visits, outcome) = if let Some(&variable) = self.fixed.get(self.queues.announced) {
                self.queues.announced += 1;
                let links = &self.links[variable.index()];
                let peers: usize =
                    links.groups.iter().map(|&group| self.open_members[group as usize].len()).sum();
                (links.differences.len() + peers, self.announce(variable))
            } else if let Some(id) = self.queues.propagators[0].pop_front() {
                self.run(id)
            } else if let Some(sum) = self.queues.sums.pop_front() {
                (self.sums[sum as usize].terms.len(), self.propagate_sum(sum))
            } else if let Some(id) = self.queues.propagators[1..].iter_mut().find_map(VecDeque::pop_front) {
                self.run(id)
            } else {
                self.queues.wave = self.queues.wave.wrapping_add(1);
                return Propagation::Settled;
            };
            *fuel = fuel.saturating_sub(1 + (visits / VISITS_PER_FUEL) as u64);
            if outcome.is_err() {
                let overflowed = std::mem::take(&mut self.overflowed) || self.is_exhausted();
                return if overflowed { Propagation::Overflowed } else { Propagation::Failed };
            }
            if *fuel == 0 || self.is_overworked() {
                *fuel = 0;
                return Propagation::Paused;
            }
        }
    }

    fn run(&mut self, id: u32) -> (usize, Narrowed) {
        let scheduled = &mut self.propagators[id as usize];
        if scheduled.is_retired() {
            return (0, Ok(()));
        }
        let is_same_wave = std::mem::replace(&mut scheduled.wave, self.queues.wave) == self.queues.wave;
        scheduled.runs = if is_same_wave { scheduled.runs.saturating_add(1) } else { 1 };
        let most_runs = if self.wide.is_empty() { MAX_UNBOUNDED_RUNS } else { MAX_SWOLLEN_RUNS };
        if scheduled.runs > most_runs && self.rests(id) {
            return (0, Ok(()));
        }
        let scheduled = &mut self.propagators[id as usize];
        let (propagator, cost, idempotent) =
            (scheduled.propagator.clone(), scheduled.cost, scheduled.idempotent);
        if !idempotent {
            scheduled.state = State::Idle;
        }
        let status = propagator.propagate(self);
        let scheduled = &mut self.propagators[id as usize];
        if idempotent {
            scheduled.state = State::Idle;
        }
        match status {
            Ok(Status::Active) => {}
            Ok(Status::Entailed) => {
                scheduled.state = State::Retired;
                self.trail.push(Change::Retired(id));
            }
            Err(Conflict) => self.blame(Culprit::Propagator(id)),
        }
        (cost as usize, status.map(drop))
    }

    /// Constraints that contradict each other can move the bounds of an infinite domain for ever. It is safe to
    /// skip a propagator that has such a variable, which will wake it again on the way to its value.
    #[cold]
    fn rests(&mut self, id: u32) -> bool {
        let scheduled = &self.propagators[id as usize];
        let (mut open, mut creeps) = (0, false);
        scheduled.propagator.watch(&mut |variable, _| {
            open += usize::from(!self.is_known(variable));
            creeps |= match self.bounds(variable) {
                (Int::Inf, bound) | (bound, Int::Sup) => {
                    scheduled.runs > MAX_UNBOUNDED_RUNS || (bound.is_finite() && bound.bits() > SWOLLEN_BITS)
                }
                _ => false,
            };
        });
        let rests = creeps && open > 1;
        if rests {
            self.propagators[id as usize].state = State::Idle;
        }
        rests
    }

    /// Takes a newly fixed variable's value away from those that must differ from it.
    #[inline]
    fn announce(&mut self, variable: Variable) -> Narrowed {
        let links = &mut self.links[variable.index()];
        if links.differences.is_empty() && links.groups.is_empty() {
            return Ok(());
        }
        // Narrowing never reads these two lists, so they can be lent out.
        let (differences, groups) =
            (std::mem::take(&mut links.differences), std::mem::take(&mut links.groups));
        let outcome = match self.machine_value(variable) {
            Some(value) => self.remove_from_neighbours(variable, value, &differences, &groups),
            None => self.compare_with_neighbours(variable, &differences, &groups),
        };
        let links = &mut self.links[variable.index()];
        (links.differences, links.groups) = (differences, groups);
        outcome
    }

    fn remove_from_neighbours(
        &mut self,
        variable: Variable,
        value: i64,
        differences: &[(Variable, i64)],
        groups: &[u32],
    ) -> Narrowed {
        for batch in differences.chunks(u64::BITS as usize) {
            for place in places_where(batch, |&(other, offset)| self.may_contain(other, value + offset)) {
                let (other, offset) = batch[place];
                match Int::Small(value + offset).machine() {
                    Some(excluded) => self.remove(other, excluded),
                    None => require(self.value(other) != Some(Int::Small(value + offset))),
                }
                .inspect_err(|_| self.blame(Culprit::Difference(variable, other, offset)))?;
            }
        }
        for &group in groups {
            let members = self.open_members[group as usize].clone();
            for batch in members.chunks(u64::BITS as usize) {
                for place in
                    places_where(batch, |&other| (other != variable) & self.may_contain(other, value))
                {
                    let other = batch[place];
                    self.remove(other, value).inspect_err(|_| self.blame(Culprit::Group(group, other)))?;
                }
            }
        }
        Ok(())
    }

    /// A value beyond the machine integers leaves no hole, so the later of two neighbours checks.
    #[cold]
    fn compare_with_neighbours(
        &mut self,
        variable: Variable,
        differences: &[(Variable, i64)],
        groups: &[u32],
    ) -> Narrowed {
        let value = self.lower(variable);
        let members = groups.iter().flat_map(|&group| self.groups[group as usize].iter());
        let peers: Vec<_> = members.filter(|&&other| other != variable).map(|&other| (other, 0)).collect();
        differences
            .iter()
            .chain(&peers)
            .try_for_each(|&(other, offset)| self.exclude(other, &(&value + offset)))
    }
}

/// The places of those that pass, among at most 64 items. Testing them all first spares a branch for each.
#[inline]
fn places_where<T, Test: Fn(&T) -> bool>(items: &[T], test: Test) -> Ones<u64> {
    ones(items.iter().rev().fold(0, |passed, item| passed << 1 | u64::from(test(item))))
}
