//! Constraints over domains, and narrowing to a fixed point: each change wakes the rules that watch for it.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::domain::Domain;
use super::domains::{Domains, Narrowed, Stop, event};
use super::nogoods::Nogoods;
use super::rules::{Constraint, Status, Strength};
use super::{Progress, Unknown};
use crate::check::builtins::Doubt;

const MAX_BYTES: usize = 1 << 28;
/// A rule over an infinite domain rests after so many runs in one wave, which is far sooner than the engine's.
const MAX_UNBOUNDED_RUNS: u32 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mark {
    unknowns: u32,
    constraints: u32,
    pub(super) trail: u32,
    retired: u32,
    held: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Idle,
    Queued,
    /// It holds whatever values are left.
    Retired,
}

#[derive(Clone, Default)]
struct Links {
    /// Constraints, each with the events that wake it.
    watchers: SmallVec<[(u32, u8); 2]>,
    /// Each other unknown differs from this one plus the offset. These are too many and too simple to queue.
    apart: Vec<(Unknown, i64)>,
}

#[derive(Clone, Default)]
pub struct Network {
    pub domains: Domains,
    pub strength: Strength,
    pub constraints: Vec<Constraint>,
    pub nogoods: Nogoods,
    states: Vec<State>,
    /// For each constraint, the wave in which it last ran, and how often it did.
    runs: Vec<(u64, u32)>,
    /// Changes whenever the queues have been emptied.
    wave: u64,
    links: Vec<Links>,
    retired: Vec<u32>,
    /// Cheap rules run before costly ones.
    queues: [VecDeque<u32>; 2],
    /// The unknowns that sure narrowing has made known.
    pub known: Vec<Unknown>,
    /// The constraint whose rule has failed.
    pub culprit: Option<usize>,
}

impl Network {
    pub fn unknown(&mut self, domain: Domain) -> Unknown {
        self.domains.charge(4);
        self.links.push(Links::default());
        self.domains.add(domain)
    }

    pub fn add(&mut self, constraint: Constraint) {
        let number = self.constraints.len() as u32;
        for (unknown, events) in constraint.watched(self.strength) {
            self.links[unknown as usize].watchers.push((number, events));
            if events & event::TAKEN != 0 && self.domains[unknown].value().is_some() {
                self.domains.changes.push((unknown, event::TAKEN));
            }
        }
        self.domains.charge(24 + 3 * constraint.places.len());
        self.domains.held += constraint.bytes();
        self.queues[usize::from(constraint.is_costly())].push_back(number);
        self.constraints.push(constraint);
        self.states.push(State::Queued);
        self.runs.push((self.wave, 0));
    }

    /// `other` differs from `one` plus the offset. Both are finite and neither is known. It cannot be undone.
    pub fn keep_apart(&mut self, one: Unknown, other: Unknown, offset: i64) {
        self.links[one as usize].apart.push((other, offset));
        self.links[other as usize].apart.push((one, -offset));
        self.domains.held += 2 * size_of::<(Unknown, i64)>();
    }

    pub fn is_kept_apart(&self, unknown: Unknown) -> bool {
        !self.links[unknown as usize].apart.is_empty()
    }

    /// Leaves the domains, and what is kept apart. Narrowing has finished, and no earlier mark is of use.
    pub fn take_constraints(&mut self) -> Vec<Constraint> {
        self.links.iter_mut().for_each(|links| links.watchers.clear());
        (self.states, self.runs, self.retired, self.queues) = Default::default();
        std::mem::take(&mut self.constraints)
    }

    pub fn constraints_on(&self, unknown: Unknown) -> impl Iterator<Item = usize> {
        self.links[unknown as usize].watchers.iter().map(|watcher| watcher.0 as usize)
    }

    pub fn is_open(&self, constraint: usize) -> bool {
        self.states[constraint] != State::Retired
    }

    pub fn is_solved(&self) -> bool {
        self.retired.len() == self.constraints.len()
    }

    /// The unknowns that were narrowed or constrained after the mark.
    pub fn changed_since(&self, mark: Mark) -> impl Iterator<Item = Unknown> {
        let narrowed = self.domains.trail.iter().skip(mark.trail as usize).map(|entry| entry.0);
        narrowed.chain(self.constraints.iter().skip(mark.constraints as usize).flat_map(Constraint::unknowns))
    }

    pub fn bytes(&self) -> usize {
        let entry = size_of::<(Unknown, Domain)>();
        self.domains.held + self.domains.trail.len() * entry + self.links.len() * (entry + size_of::<Links>())
    }

    pub fn afford(&self) -> Result<(), Doubt> {
        if self.bytes() > MAX_BYTES { Err(Doubt::Undecided) } else { Ok(()) }
    }

    /// Narrowing has finished.
    pub fn mark(&self) -> Mark {
        Mark {
            unknowns: self.links.len() as u32,
            constraints: self.constraints.len() as u32,
            trail: self.domains.trail.len() as u32,
            retired: self.retired.len() as u32,
            held: self.domains.held as u32,
        }
    }

    pub fn undo(&mut self, mark: Mark) {
        for queue in &mut self.queues {
            while let Some(number) = queue.pop_front() {
                self.states[number as usize] = State::Idle;
            }
        }
        for number in self.retired.drain(self.retired.len().min(mark.retired as usize)..) {
            self.states[number as usize] = State::Idle;
        }
        for constraint in self.constraints.drain(self.constraints.len().min(mark.constraints as usize)..) {
            for unknown in constraint.unknowns() {
                self.links[unknown as usize].watchers.pop();
            }
        }
        self.states.truncate(self.constraints.len());
        self.runs.truncate(self.constraints.len());
        self.wave += 1;
        self.links.truncate(mark.unknowns as usize);
        self.domains.undo(mark.trail as usize, mark.unknowns as usize);
        self.domains.held = mark.held as usize;
        self.known.clear();
        self.culprit = None;
    }

    /// Pauses once the ticks reach `until`, but not before it has done something.
    pub fn narrow(&mut self, until: u64) -> Narrowed<Progress<()>> {
        loop {
            if let Some((unknown, events)) = self.domains.changes.pop() {
                self.wake(unknown, events)?;
            } else if let Some(number) = self.queues.iter_mut().find_map(VecDeque::pop_front) {
                self.run(number as usize)?;
            } else {
                self.wave += 1;
                return Ok(Progress::Done(()));
            }
            self.afford()?;
            if self.domains.ticks >= until {
                return Ok(Progress::Paused);
            }
        }
    }

    fn wake(&mut self, unknown: Unknown, events: u8) -> Narrowed {
        let (links, value) = (&self.links[unknown as usize], self.domains[unknown].low);
        self.domains.charge(1 + links.watchers.len() / 2);
        if events & event::KNOWN != 0 {
            if self.strength == Strength::Sure {
                self.known.push(unknown);
            }
            self.domains.charge(links.apart.len() / 2);
            for &(other, offset) in &links.apart {
                self.domains.remove(other, value + offset)?;
            }
        }
        for &(number, watched) in &links.watchers {
            if watched & events == 0 {
                continue;
            }
            let constraint = &self.constraints[number as usize];
            if watched & events & event::TAKEN != 0 {
                self.domains.charge(constraint.places.len() / 2);
                for &other in constraint.places.iter().filter(|&&other| other != unknown) {
                    self.domains.remove(other, value)?;
                }
            }
            if self.states[number as usize] == State::Idle {
                self.states[number as usize] = State::Queued;
                self.queues[usize::from(constraint.is_costly())].push_back(number);
            }
        }
        self.nogoods.wake(unknown, &mut self.domains)
    }

    /// Constraints that contradict each other can move the bounds of an infinite domain for ever. A rule that is
    /// skipped stays open, and from then on any change wakes it, so it still decides once its unknowns are known.
    fn rests(&mut self, number: usize) -> bool {
        let (wave, runs) = &mut self.runs[number];
        *runs = if std::mem::replace(wave, self.wave) == self.wave { runs.saturating_add(1) } else { 1 };
        let constraint = &self.constraints[number];
        let is_infinite = |unknown| !self.domains[unknown].is_finite() && !self.domains.is_known(unknown);
        let open = || constraint.places.iter().filter(|place| !self.domains.is_known(**place)).count();
        if *runs <= MAX_UNBOUNDED_RUNS || !constraint.unknowns().any(is_infinite) || open() < 2 {
            return false;
        }
        for unknown in constraint.unknowns() {
            let watchers = &mut self.links[unknown as usize].watchers;
            self.domains.charge(1 + watchers.len() / 2);
            for (_, events) in watchers.iter_mut().filter(|watcher| watcher.0 as usize == number) {
                *events |= event::ANY;
            }
        }
        true
    }

    fn run(&mut self, number: usize) -> Narrowed {
        self.states[number] = State::Idle;
        if self.rests(number) {
            return Ok(());
        }
        match self.constraints[number].narrow(&mut self.domains, self.strength) {
            Ok(Status::Open) => {}
            Ok(Status::Holds) => {
                self.states[number] = State::Retired;
                self.retired.push(number as u32);
            }
            Err(stop) => {
                self.culprit = (stop == Stop::Conflict).then_some(number);
                return Err(stop);
            }
        }
        Ok(())
    }
}
