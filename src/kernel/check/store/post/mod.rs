//! From goals to constraints. A goal is read to its end before it may fail, so that no error is hidden.

mod expression;
mod formula;
mod global;

use super::domain::{BEYOND, Domain};
use super::domains::{Narrowed, require};
use super::network::Network;
use super::{MAX_TICKS, Unknown};
use crate::check::builtins::{Answer, Doubt, integer, list};
use crate::term::{IBig, Term};

/// Goals are read as trees, so those that share their way to a larger size than this are undecided.
const MAX_NODES: u32 = 1 << 21;

pub fn existing(network: &Network, unknown: Unknown) -> Answer<Unknown> {
    if (unknown as usize) < network.domains.count() { Ok(unknown) } else { Err(Doubt::Undecided) }
}

/// An integer that a domain can tell from its neighbours, and their neighbours.
fn small(term: &Term) -> Answer<i64> {
    integer(term)?;
    term.as_int().filter(|value| value.unsigned_abs() < BEYOND as u64 - 1).ok_or(Doubt::Undecided)
}

/// `X` for `#(X)` and `?(X)`.
fn unmarked(term: &Term) -> &Term {
    match term.parts() {
        Some(("#" | "?", [inner])) if inner.callable().is_none() => inner,
        _ => term,
    }
}

pub struct Poster<'a> {
    network: &'a mut Network,
    fails: bool,
    /// The ticks at which it gives up.
    until: u64,
    /// Functions that have yet to be tied to the unknowns for their results.
    functions: Vec<(Term, Unknown)>,
    /// Present under a truth value: whether each function read so far has a value. Otherwise each must.
    conditions: Option<Vec<Unknown>>,
}

impl Poster<'_> {
    pub fn run(network: &mut Network, read: impl FnOnce(&mut Poster) -> Answer<()>) -> Narrowed {
        let until = network.domains.ticks + MAX_TICKS;
        let mut poster = Poster { network, fails: false, until, functions: Vec::new(), conditions: None };
        read(&mut poster)?;
        require(!poster.fails)
    }

    /// Pays for reading the terms, or refuses them.
    pub fn admit(&mut self, terms: &[Term]) -> Answer<()> {
        let nodes = terms.iter().fold(0_u32, |nodes, term| nodes.saturating_add(term.size()));
        if nodes > MAX_NODES {
            return Err(Doubt::Undecided);
        }
        self.network.domains.charge(12 + 4 * nodes as usize);
        Ok(())
    }

    pub fn goal(&mut self, name: &str, arguments: &[Term]) -> Answer<()> {
        self.admit(arguments)?;
        match self.global(name, arguments) {
            Err(Doubt::NotMine) => self.formula(name, arguments),
            answer => answer,
        }
    }

    fn afford(&self) -> Answer<()> {
        if self.network.domains.ticks > self.until { Err(Doubt::Undecided) } else { self.network.afford() }
    }

    fn restrict(&mut self, unknown: Unknown, allowed: &Domain) -> Answer<()> {
        self.fails |= self.network.domains.restrict(unknown, allowed).is_err();
        self.afford()
    }

    fn constant(&mut self, value: IBig) -> Answer<Unknown> {
        self.afford()?;
        if let Some(value) = i64::try_from(&value).ok().filter(|value| value.unsigned_abs() < BEYOND as u64) {
            return Ok(self.network.unknown(Domain::single(value)));
        }
        let unknown = self.network.unknown(Domain::ALL);
        self.network.domains.assign(unknown, value).map_err(|_| Doubt::Undecided)?;
        Ok(unknown)
    }

    /// The unknown for a variable or an integer.
    pub fn plain(&mut self, term: &Term) -> Answer<Unknown> {
        match term {
            Term::Var(unknown) => existing(self.network, *unknown),
            _ => self.constant(integer(term)?),
        }
    }

    /// As `plain`, where the engine also takes a marked one.
    fn operand(&mut self, term: &Term) -> Answer<Unknown> {
        self.plain(unmarked(term))
    }

    fn operands(&mut self, items: &Term) -> Answer<Vec<Unknown>> {
        list(items)?.into_iter().map(|item| self.operand(item)).collect()
    }
}
