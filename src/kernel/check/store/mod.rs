//! The checker's own integer constraints, at two strengths.
//!
//! The store narrows only in ways that the engine surely does too, so that a rerun never sees a binding or
//! a failure before the engine would. A labeling or a probe copies the part that it needs and narrows the
//! copy as strongly as pays. Nothing but a labeling's values comes back, and the store tests those again.
//!
//! In the terms given to the store, `Term::Var(n)` is unknown `n`.

mod decisive;
mod domain;
mod domains;
mod gaps;
mod guide;
mod labeling;
mod network;
mod nogoods;
mod part;
mod post;
mod probe;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod turns;

pub use labeling::{Labeling, Options, Records};
pub use network::Mark;
pub use probe::{Found, Probe};

use super::builtins::{Answer, Doubt, integer};
use crate::term::Term;
use domain::{BEYOND, Domain};
use domains::{Narrowed, Stop};
use network::Network;
use post::Poster;

pub type Unknown = u32;

/// A plain domain has at most so many ranges and constraints, so that asking for it costs little.
const MOST_BOUNDS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress<T> {
    Paused,
    Done(T),
}

const TICKS_PER_UNIT: u64 = 6;

/// The most work for a call that cannot pause.
const MAX_TICKS: u64 = 1 << 26;

#[derive(Default)]
pub struct Store {
    network: Network,
    /// Whether `unknown` made it. The others stand for parts of expressions.
    is_named: Vec<bool>,
}

impl Store {
    /// Differs from an earlier mark unless the store says just what it said then.
    pub fn mark(&self) -> Mark {
        self.network.mark()
    }

    /// Also forgets later unknowns, and what `take_known` has not given.
    pub fn undo(&mut self, mark: Mark) {
        if mark == self.mark() {
            self.network.known.clear();
        } else {
            self.network.undo(mark);
            self.is_named.truncate(self.network.domains.count());
        }
    }

    pub fn unknown(&mut self) -> Unknown {
        self.is_named.resize(self.network.domains.count(), false);
        self.is_named.push(true);
        self.network.unknown(Domain::ALL)
    }

    /// False if it surely fails, and `Doubt::Argument` if the engine raises. Either leaves the store as it was.
    pub fn post(&mut self, name: &str, arguments: &[Term]) -> Answer {
        self.change(|network| Poster::run(network, |poster| poster.goal(name, arguments)))
    }

    pub fn assign(&mut self, unknown: Unknown, value: &Term) -> Answer {
        let value = integer(value)?;
        self.change(|network| network.domains.assign(post::existing(network, unknown)?, value))
    }

    /// Makes two unknowns equal. Both stay valid.
    pub fn merge(&mut self, one: Unknown, other: Unknown) -> Answer {
        self.post("#=", &[Term::Var(one), Term::Var(other)])
    }

    /// An unknown that the engine has surely bound by now, with its value.
    pub fn take_known(&mut self) -> Option<(Unknown, Term)> {
        while let Some(unknown) = self.network.known.pop() {
            if self.is_named.get(unknown as usize) == Some(&true) {
                return Some((unknown, self.network.domains.term(unknown)?));
            }
        }
        None
    }

    /// The domain as `fd_dom/2` writes it, if the engine surely has the unknown unbound with just this one.
    pub fn plain_domain(&self, unknown: Unknown) -> Option<Term> {
        let network = &self.network;
        let domain = &network.domains[post::existing(network, unknown).ok()?];
        let is_plain = |number| !network.is_open(number) && network.constraints[number].is_unary();
        let mut constraints = network.constraints_on(unknown);
        let has_only_bounds =
            constraints.by_ref().take(MOST_BOUNDS).all(is_plain) && constraints.next().is_none();
        let is_exact = domain.heap_ranges() <= MOST_BOUNDS
            && domain.ranges().all(|(low, high)| low < BEYOND && high > -BEYOND);
        if domain.value().is_some() || !is_exact || !has_only_bounds {
            return None;
        }
        let end = |bound: i64, name| if bound.abs() == BEYOND { Term::atom(name) } else { Term::Int(bound) };
        let parts = domain.ranges().map(|(low, high)| {
            if low == high {
                Term::Int(low)
            } else {
                Term::compound("..", [end(low, "inf"), end(high, "sup")])
            }
        });
        parts.reduce(|left, right| Term::compound("\\/", [left, right]))
    }

    /// Whether every constraint is known to hold, whatever values the open unknowns take.
    pub fn is_solved(&self) -> bool {
        self.network.is_solved()
    }

    /// The work since it was last asked for. One unit is about 50 ns.
    pub fn take_work(&mut self) -> u64 {
        let work = self.network.domains.ticks / TICKS_PER_UNIT;
        self.network.domains.ticks %= TICKS_PER_UNIT;
        work
    }

    pub fn bytes(&self) -> usize {
        self.network.bytes()
    }

    /// Makes a change and narrows. Takes it all back unless the answer is true.
    fn change(&mut self, change: impl FnOnce(&mut Network) -> Narrowed) -> Answer {
        let (mark, until) = (self.mark(), self.network.domains.ticks + MAX_TICKS);
        let answer = match change(&mut self.network).and_then(|()| self.network.narrow(until)) {
            Ok(Progress::Done(())) => return Ok(true),
            Ok(Progress::Paused) => Err(Doubt::Undecided),
            Err(Stop::Conflict) => Ok(false),
            Err(Stop::Doubt(doubt)) => Err(doubt),
        };
        self.network.undo(mark);
        answer
    }

    /// Repeats a step until it gives something or the fuel is spent. The step is told the ticks that are left.
    fn spend<T>(
        &mut self,
        fuel: u64,
        mut step: impl FnMut(&mut Store, u64) -> Answer<Progress<T>>,
    ) -> Answer<Progress<T>> {
        let until = self.network.domains.ticks.saturating_add(fuel.saturating_mul(TICKS_PER_UNIT));
        loop {
            let progress = step(self, until - self.network.domains.ticks)?;
            self.network.domains.charge(1);
            if matches!(progress, Progress::Done(_)) || self.network.domains.ticks >= until {
                return Ok(progress);
            }
        }
    }

    /// Takes over the work that was done on a copy.
    fn pay_for(&mut self, copy: &mut Network) {
        self.network.domains.ticks += std::mem::take(&mut copy.domains.ticks);
    }
}
