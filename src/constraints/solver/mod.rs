//! Variables, the constraints on them, and the trail that undoes both.

mod allowance;
mod domain;
mod exact;
mod lending;
mod postponed;
mod schedule;
mod solved;
mod sum;

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Int;
use super::int::INFINITY;
use super::propagators::Propagator;
use allowance::Allowance;
use domain::Domain;
use exact::WideBounds;
pub(super) use lending::Loan;
pub use schedule::Propagation;
pub(super) use schedule::{Culprit, Event, Priority, VISITS_PER_FUEL};
use schedule::{Queues, Scheduled};
pub(super) use sum::Sum;
use sum::SumState;

/// Variables are numbered from 0 in order of creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable(pub u32);

impl Variable {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A state to which the solver can return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub usize);

/// What depends on one variable. The commonest constraints have lists of their own, and no propagator.
#[derive(Clone, Default)]
pub(super) struct Links {
    /// The other variable differs from this one plus the offset.
    pub differences: Vec<(Variable, i64)>,
    /// The groups of different variables that it belongs to.
    pub groups: Vec<u32>,
    /// Its sums, with its coefficient in each.
    pub sums: Vec<(u32, i64)>,
    /// Propagators, with the least change that wakes each.
    pub watchers: Vec<(u32, Event)>,
    /// Ranges missing from a domain too large for a bitset: sorted, disjoint, perhaps adjacent.
    gaps: Vec<(i64, i64)>,
    /// The variable that stands for this one, since they were made equal.
    alias: Option<Variable>,
}

/// What to undo.
#[derive(Clone)]
enum Change {
    Domain(Variable, Domain),
    Gap(Variable, usize),
    Wide(Variable, Option<Box<WideBounds>>),
    Sum(u32, SumState),
    Counter(u32, u32),
    Alias(Variable),
    Retired(u32),
    Resumed(u32),
    NewVariable,
    NewDifference(Variable, Variable),
    NewGroup,
    NewSum,
    NewPropagator,
    NewCounter,
}

/// An estimate of what one mention of a variable in a constraint costs, with the links back.
const BYTES_PER_MENTION: usize = 48;

#[derive(Clone, Default)]
pub struct Solver {
    domains: Vec<Domain>,
    /// May be longer than `domains`: the lists of undone variables are kept for reuse.
    pub(super) links: Vec<Links>,
    wide: FxHashMap<Variable, Box<WideBounds>>,
    pub(super) groups: Vec<Rc<[Variable]>>,
    /// For each group, the members that were not fixed when it was made.
    open_members: Vec<Rc<[Variable]>>,
    pub(super) sums: Vec<Sum>,
    propagators: Vec<Scheduled>,
    counters: Vec<u32>,
    /// Variables in the order in which they became fixed.
    fixed: Vec<Variable>,
    queues: Queues,
    trail: Vec<Change>,
    /// Changes at each mark, so that a value is trailed once between two marks.
    epoch: u64,
    /// Bytes held by constraints and large integers.
    held: usize,
    /// Bytes held by the learners and the relaxations of labelings.
    lent: Rc<Cell<usize>>,
    allowance: Allowance,
    /// Set with a conflict that is really a number too large to compute.
    pub(super) overflowed: bool,
    pub(super) choices: u64,
    pub(super) failures: u64,
}

impl Solver {
    /// A variable that may be any integer.
    pub fn new_variable(&mut self) -> Variable {
        self.variable_between(-INFINITY, INFINITY)
    }

    pub(super) fn variable_between(&mut self, min: i64, max: i64) -> Variable {
        let variable = Variable(self.domains.len() as u32);
        self.domains.push(Domain::between(min, max, self.epoch));
        if self.links.len() < self.domains.len() {
            self.links.push(Links::default());
        }
        self.trail.push(Change::NewVariable);
        variable
    }

    pub fn constant(&mut self, value: &Int) -> Variable {
        if let Some(value) = value.machine() {
            return self.variable_between(value, value);
        }
        let variable = self.new_variable();
        let assigned = self.set_value(variable, value);
        debug_assert!(assigned.is_ok(), "a new variable can take any value");
        variable
    }

    pub fn variable_count(&self) -> usize {
        self.domains.len()
    }

    /// The variables fixed so far, oldest first. Undoing shortens the list.
    pub fn fixed_variables(&self) -> &[Variable] {
        &self.fixed
    }

    /// How many times labeling has branched.
    pub fn choices(&self) -> u64 {
        self.choices
    }

    /// How many of labeling's decisions have ended in a conflict.
    pub fn failures(&self) -> u64 {
        self.failures
    }

    pub fn memory_bytes(&self) -> usize {
        self.held
            + self.lent.get()
            + self.trail.len() * size_of::<Change>()
            + self.domains.len() * (size_of::<Domain>() + size_of::<Links>())
    }

    /// Take marks only when propagation has settled: undoing drops the work that is queued.
    #[inline]
    pub fn checkpoint(&mut self) -> Mark {
        self.epoch += 1;
        self.forget_culprit();
        Mark(self.trail.len())
    }

    #[inline]
    pub fn forget_culprit(&mut self) {
        self.queues.culprit = Culprit::Unknown;
    }

    /// Restores the domains, and removes the variables and constraints made since the mark.
    pub fn undo_to(&mut self, mark: Mark) {
        self.drop_queued_work();
        self.epoch += 1;
        while self.trail.len() > mark.0 {
            match self.trail.pop() {
                Some(Change::Domain(variable, domain)) => self.domains[variable.index()] = domain,
                Some(Change::Sum(sum, state)) => self.sums[sum as usize].state = state,
                Some(change) => self.undo(change),
                None => break,
            }
        }
        while self
            .fixed
            .last()
            .is_some_and(|&last| last.index() >= self.domains.len() || !self.is_known(last))
        {
            self.fixed.pop();
        }
        self.queues.announced = self.fixed.len();
        self.forget_undone_culprit();
    }

    fn undo(&mut self, change: Change) {
        match change {
            Change::Domain(variable, domain) => self.domains[variable.index()] = domain,
            Change::Sum(sum, state) => self.sums[sum as usize].state = state,
            Change::Gap(variable, place) => _ = self.links[variable.index()].gaps.remove(place),
            Change::Wide(variable, bounds) => _ = self.replace_wide(variable, bounds),
            Change::Counter(counter, value) => self.counters[counter as usize] = value,
            Change::Alias(variable) => self.links[variable.index()].alias = None,
            Change::Retired(propagator) => self.propagators[propagator as usize].revive(),
            Change::Resumed(propagator) => self.propagators[propagator as usize].postpone(),
            Change::NewVariable => _ = self.domains.pop(),
            Change::NewCounter => _ = self.counters.pop(),
            Change::NewDifference(left, right) => {
                self.links[left.index()].differences.pop();
                self.links[right.index()].differences.pop();
                self.held -= BYTES_PER_MENTION;
            }
            Change::NewGroup => {
                self.open_members.pop();
                for member in self.groups.pop().iter().flat_map(|group| group.iter()) {
                    self.links[member.index()].groups.pop();
                    self.held -= BYTES_PER_MENTION;
                }
            }
            Change::NewSum => {
                for term in self.sums.pop().iter().flat_map(|sum| sum.terms.iter()) {
                    self.links[term.variable.index()].sums.pop();
                    self.held -= BYTES_PER_MENTION;
                }
            }
            Change::NewPropagator => {
                let Some(Scheduled { propagator, .. }) = self.propagators.pop() else { return };
                self.held -= propagator.footprint();
                propagator.watch(&mut |variable, _| {
                    self.links[variable.index()].watchers.pop();
                    self.held -= BYTES_PER_MENTION;
                });
            }
        }
    }

    pub(super) fn add_propagator(&mut self, propagator: impl Propagator + 'static) {
        let id = self.attach(Rc::new(propagator));
        self.queues.wake(id, &mut self.propagators);
    }

    /// Adds a propagator that is yet to be woken.
    fn attach(&mut self, propagator: Rc<dyn Propagator>) -> u32 {
        let id = self.propagators.len() as u32;
        self.held += propagator.footprint();
        propagator.watch(&mut |variable, event| {
            self.links[variable.index()].watchers.push((id, event));
            self.held += BYTES_PER_MENTION;
        });
        self.propagators.push(Scheduled::new(propagator));
        self.trail.push(Change::NewPropagator);
        id
    }

    /// The propagator, unless it has retired.
    pub(super) fn live_propagator(&self, id: u32) -> Option<&dyn Propagator> {
        let scheduled = &self.propagators[id as usize];
        (!scheduled.is_retired()).then_some(&*scheduled.propagator)
    }

    /// `left` differs from `right + offset`. Neither is fixed, and the offset is a machine value.
    pub(super) fn add_difference(&mut self, left: Variable, right: Variable, offset: i64) {
        self.links[left.index()].differences.push((right, -offset));
        self.links[right.index()].differences.push((left, offset));
        self.held += BYTES_PER_MENTION;
        self.trail.push(Change::NewDifference(left, right));
    }

    /// From now on, a member that becomes fixed takes its value away from the others that are `open`.
    pub(super) fn add_group(&mut self, members: Rc<[Variable]>, open: Rc<[Variable]>) {
        for member in members.iter() {
            self.links[member.index()].groups.push(self.groups.len() as u32);
        }
        self.held += BYTES_PER_MENTION * members.len();
        self.groups.push(members);
        self.open_members.push(open);
        self.trail.push(Change::NewGroup);
    }

    /// A number that a propagator owns and that undoing restores.
    pub(super) fn new_counter(&mut self, value: u32) -> u32 {
        self.counters.push(value);
        self.trail.push(Change::NewCounter);
        self.counters.len() as u32 - 1
    }

    pub(super) fn counter(&self, counter: u32) -> u32 {
        self.counters[counter as usize]
    }

    pub(super) fn set_counter(&mut self, counter: u32, value: u32) {
        let old = std::mem::replace(&mut self.counters[counter as usize], value);
        if old != value {
            self.trail.push(Change::Counter(counter, old));
        }
    }

    /// The one variable that stands for all those made equal to this one.
    pub fn representative(&self, mut variable: Variable) -> Variable {
        while let Some(major) = self.links[variable.index()].alias {
            variable = major;
        }
        variable
    }

    pub(super) fn are_aliases(&self, left: Variable, right: Variable) -> bool {
        self.representative(left) == self.representative(right)
    }

    /// Records that two representatives are one, and lets the propagators that mention both see it.
    pub(super) fn add_alias(&mut self, minor: Variable, major: Variable) {
        self.links[minor.index()].alias = Some(major);
        self.trail.push(Change::Alias(minor));
        self.wake_watchers(minor, Event::Fixed);
    }

    /// How many constraints mention the variable.
    pub fn degree(&self, variable: Variable) -> usize {
        let links = &self.links[variable.index()];
        links.differences.len() + links.groups.len() + links.sums.len() + links.watchers.len()
    }
}
