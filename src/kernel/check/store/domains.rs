//! The domain of each unknown, with a trail. Every narrowing goes through `replace`.

use std::ops::Index;

use dashu_base::BitTest;
use rustc_hash::FxHashMap;

use super::Unknown;
use super::domain::{BEYOND, Domain, Range, clamp};
use crate::check::builtins::Doubt;
use crate::term::{IBig, Term};

/// Why narrowing ends early.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Conflict,
    Doubt(Doubt),
}

impl From<Doubt> for Stop {
    fn from(doubt: Doubt) -> Stop {
        Stop::Doubt(doubt)
    }
}

pub type Narrowed<T = ()> = Result<T, Stop>;

pub fn require(holds: bool) -> Narrowed {
    if holds { Ok(()) } else { Err(Stop::Conflict) }
}

/// What a change did to a domain, as bits.
pub mod event {
    pub const ANY: u8 = 1;
    pub const LOW: u8 = 2;
    pub const HIGH: u8 = 4;
    pub const KNOWN: u8 = 8;
    /// Comes with `KNOWN`, and has the value removed from those that must differ.
    pub const TAKEN: u8 = 16;
}

#[derive(Clone, Default)]
pub struct Domains {
    values: Vec<Domain>,
    /// The exact value of each unknown that is known to be `BEYOND`.
    large: FxHashMap<Unknown, IBig>,
    pub trail: Vec<(Unknown, Domain)>,
    last_saved: Vec<usize>,
    /// If set, nothing will undo to a place above it, so one entry from there on is enough for an unknown.
    pub floor: Option<usize>,
    /// The changes that have yet to wake their constraints.
    pub changes: Vec<(Unknown, u8)>,
    /// One tick is about the time of looking at a domain.
    pub ticks: u64,
    /// The bytes of ranges, large integers and constraints.
    pub held: usize,
}

impl Index<Unknown> for Domains {
    type Output = Domain;

    fn index(&self, unknown: Unknown) -> &Domain {
        &self.values[unknown as usize]
    }
}

impl Domains {
    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn add(&mut self, domain: Domain) -> Unknown {
        self.values.push(domain);
        self.last_saved.push(0);
        (self.values.len() - 1) as Unknown
    }

    pub fn charge(&mut self, ticks: usize) {
        self.ticks += ticks as u64;
    }

    pub fn is_known(&self, unknown: Unknown) -> bool {
        let domain = &self[unknown];
        domain.low == domain.high && (domain.is_finite() || self.large.contains_key(&unknown))
    }

    pub fn exact(&self, unknown: Unknown) -> Option<IBig> {
        self[unknown].value().map(IBig::from).or_else(|| self.large.get(&unknown).cloned())
    }

    pub fn term(&self, unknown: Unknown) -> Option<Term> {
        self[unknown].value().map(Term::Int).or_else(|| self.exact(unknown).map(Term::from))
    }

    /// Of an unknown that has just changed: a domain that it had no later than at the floor.
    pub fn before(&self, unknown: Unknown) -> Domain {
        let saved = self.trail.get(self.last_saved[unknown as usize]).filter(|entry| entry.0 == unknown);
        saved.map_or(Domain::ALL, |entry| entry.1.clone())
    }

    pub fn are_fixed(&self, unknowns: &[Unknown]) -> bool {
        unknowns.iter().all(|&unknown| self[unknown].value().is_some())
    }

    /// The new domain is a part of the old.
    fn replace(&mut self, unknown: Unknown, new: Domain) -> Narrowed {
        require(!new.is_empty())?;
        let old = &self[unknown];
        let events = event::ANY
            | if new.low > old.low { event::LOW } else { 0 }
            | if new.high < old.high { event::HIGH } else { 0 }
            | if new.value().is_some() { event::KNOWN | event::TAKEN } else { 0 };
        self.changes.push((unknown, events));
        self.charge(if new.is_small() { 3 } else { 8 + new.heap_ranges() });
        let old = std::mem::replace(&mut self.values[unknown as usize], new);
        let last = self.last_saved[unknown as usize];
        let is_saved = self.floor.is_some_and(|floor| floor <= last)
            && self.trail.get(last).is_some_and(|entry| entry.0 == unknown);
        if !is_saved {
            self.held += (old.heap_ranges() + self[unknown].heap_ranges()) * size_of::<Range>();
            self.last_saved[unknown as usize] = self.trail.len();
            self.trail.push((unknown, old));
        }
        Ok(())
    }

    pub fn restrict(&mut self, unknown: Unknown, allowed: &Domain) -> Narrowed {
        self.charge(2 + 4 * (self[unknown].heap_ranges() + allowed.heap_ranges()));
        let common = self[unknown].intersection(allowed);
        if common.size() == self[unknown].size() { Ok(()) } else { self.replace(unknown, common) }
    }

    pub fn bound(&mut self, unknown: Unknown, low: i128, high: i128) -> Narrowed {
        let (domain, low, high) = (&self[unknown], clamp(low), clamp(high));
        if low <= domain.low && domain.high <= high {
            Ok(())
        } else {
            self.replace(unknown, domain.within(low, high))
        }
    }

    pub fn at_least(&mut self, unknown: Unknown, low: impl Into<i128>) -> Narrowed {
        self.bound(unknown, low.into(), i128::MAX)
    }

    pub fn at_most(&mut self, unknown: Unknown, high: impl Into<i128>) -> Narrowed {
        self.bound(unknown, i128::MIN, high.into())
    }

    pub fn fix(&mut self, unknown: Unknown, value: i64) -> Narrowed {
        self.bound(unknown, value.into(), value.into())
    }

    /// Does nothing for a value that is too large to be told from others.
    pub fn remove(&mut self, unknown: Unknown, value: i64) -> Narrowed {
        if !self[unknown].contains(value) || value.abs() == BEYOND {
            return Ok(());
        }
        self.replace(unknown, self[unknown].without(value))
    }

    pub fn assign(&mut self, unknown: Unknown, value: IBig) -> Narrowed {
        let stand_in =
            i128::try_from(&value).map_or(if value < IBig::ZERO { -BEYOND } else { BEYOND }, clamp);
        if stand_in.abs() < BEYOND {
            return self.fix(unknown, stand_in);
        }
        self.charge(value.bit_len() / 64);
        if let Some(known) = self.large.get(&unknown) {
            return require(*known == value);
        }
        self.replace(unknown, self[unknown].within(stand_in, stand_in))?;
        self.changes.push((unknown, event::KNOWN));
        self.held += value.bit_len() / 8;
        self.large.insert(unknown, value);
        Ok(())
    }

    pub fn undo(&mut self, trail: usize, count: usize) {
        while self.trail.len() > trail
            && let Some((unknown, old)) = self.trail.pop()
        {
            // Nothing changes a known domain, so the newest entry of such an unknown is its assignment.
            if !self.large.is_empty() {
                self.large.remove(&unknown);
            }
            self.values[unknown as usize] = old;
        }
        self.values.truncate(count);
        self.last_saved.truncate(count);
        self.changes.clear();
    }
}
