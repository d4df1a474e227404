//! The kinds of constraint, each with a rule that narrows domains.
//!
//! A rule never removes a solution. It says `Holds` only if every choice of the remaining values satisfies
//! the constraint, and it decides once its unknowns are fixed. An unknown may stand in several places.

mod circuit;
mod cumulative;
mod distinct;
mod function;
mod gap;
mod linear;
mod lookup;
mod sequence;

use std::rc::Rc;

use smallvec::SmallVec;

pub use function::Operation;
pub use linear::{Linear, Relation};
pub use lookup::Rows;

use super::Unknown;
use super::domain::Domain;
use super::domains::{Domains, Narrowed, event};
use crate::check::builtins::Doubt;

/// A rule cannot pause, so one that might take more steps than this is not run.
const MAX_RUN: u64 = 1 << 28;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Strength {
    /// No more than the engine does.
    #[default]
    Sure,
    Strong,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Open,
    Holds,
}

impl Status {
    fn holds_if(holds: bool) -> Status {
        if holds { Status::Holds } else { Status::Open }
    }
}

/// Each variant says what the constraint's places are.
#[derive(Clone)]
pub enum Rule {
    /// One for each factor, all different.
    Linear(Linear),
    /// The one that is in the set.
    Within(Domain),
    /// Two arguments and the result. The truth says whether there is a result; if not, 0 stands for it.
    Function(Operation),
    /// Different unknowns, which take different values. `matches` asks for the costly rule.
    Distinct { matches: bool },
    /// The index, the value, then the items.
    Element,
    /// One for each column.
    Table(Rc<Rows>),
    /// A count for each of the increasing keys, then the items, whose domains have only keys.
    Cardinality(Rc<[i64]>),
    /// The successors, which are `Distinct` and have only places in their domains.
    Circuit,
    /// The limit, then the start, duration, end and demand of each task. None is negative but the times.
    Cumulative,
    /// Two finite unknowns, and the first less the second. With the values at which that is of interest.
    Gap(Rc<[i64]>),
    /// As for `Cumulative`, which must be there too: this only fails sooner, and never decides.
    Energy,
    /// A start for each length. Other constraints must say that no two tasks overlap: this never decides.
    Sequence(Rc<[i64]>),
}

pub type Places = SmallVec<[Unknown; 4]>;

#[derive(Clone)]
pub struct Constraint {
    pub rule: Rule,
    pub places: Places,
    /// If present, 1 where the rest holds and 0 where it does not. For the first three rules and `Table`.
    pub truth: Option<Unknown>,
}

impl Constraint {
    pub fn new(rule: Rule, places: impl IntoIterator<Item = Unknown>, truth: Option<Unknown>) -> Constraint {
        Constraint { rule, places: places.into_iter().collect(), truth }
    }

    pub fn contradiction() -> Constraint {
        Linear::constraint(Vec::new(), 1, Relation::Equal, None)
    }

    pub fn distinct(members: Places, matches: bool) -> Constraint {
        let mut sorted = members.clone();
        sorted.sort_unstable();
        if !sorted.is_sorted_by(|earlier, later| earlier < later) {
            return Constraint::contradiction();
        }
        Constraint { rule: Rule::Distinct { matches }, places: members, truth: None }
    }

    pub fn unknowns(&self) -> impl Iterator<Item = Unknown> {
        self.places.iter().copied().chain(self.truth)
    }

    pub fn is_unary(&self) -> bool {
        matches!(self.rule, Rule::Linear(_)) && self.unknowns().count() == 1
    }

    pub fn is_costly(&self) -> bool {
        !matches!(self.rule, Rule::Linear(_) | Rule::Within(_) | Rule::Function(_) | Rule::Gap(_))
    }

    pub fn bytes(&self) -> usize {
        size_of::<Constraint>() + 24 * self.places.len()
    }

    /// Each unknown, with the events after which the rule may do more.
    pub fn watched(&self, strength: Strength) -> impl Iterator<Item = (Unknown, u8)> {
        self.unknowns().enumerate().map(move |(place, unknown)| {
            let events = match &self.rule {
                Rule::Distinct { .. } if strength == Strength::Sure => event::TAKEN,
                Rule::Distinct { .. } => event::TAKEN | event::ANY,
                _ if strength == Strength::Sure => 0,
                Rule::Linear(linear) => linear.events(place, self.truth.is_some()),
                Rule::Cumulative | Rule::Energy | Rule::Gap(_) | Rule::Sequence(_) => {
                    event::LOW | event::HIGH
                }
                _ => event::ANY,
            };
            (unknown, events | event::KNOWN)
        })
    }

    /// About the most steps that the rule can take, if that is more than its size.
    fn longest_run(&self, domains: &Domains) -> u64 {
        let for_each_place = match self.rule {
            Rule::Circuit | Rule::Cumulative | Rule::Energy | Rule::Sequence(_) => self.places.len(),
            _ => self.places.iter().map(|&place| domains[place].heap_ranges()).max().unwrap_or(0),
        };
        self.places.len() as u64 * for_each_place as u64
    }

    pub fn narrow(&self, domains: &mut Domains, strength: Strength) -> Narrowed<Status> {
        let places = &self.places[..];
        domains.charge(4 + places.len());
        // What must be fixed before the engine surely narrows as far as the rule does.
        let inputs = match &self.rule {
            Rule::Cardinality(keys) => &places[keys.len()..],
            Rule::Distinct { .. } | Rule::Circuit | Rule::Cumulative => places,
            Rule::Table(_) if self.truth.is_some() => places,
            _ => &[],
        };
        if strength == Strength::Sure && !domains.are_fixed(inputs) {
            return Ok(Status::Open);
        }
        if self.is_costly() && self.longest_run(domains) > MAX_RUN {
            return Err(Doubt::Undecided.into());
        }
        let truth = Truth(self.truth);
        match &self.rule {
            Rule::Linear(linear) => linear.narrow(places, truth, domains, strength),
            Rule::Within(set) => lookup::within(set, places[0], truth, domains),
            Rule::Function(operation) => {
                operation.narrow([places[0], places[1], places[2]], truth, domains, strength)
            }
            Rule::Distinct { matches } => distinct::distinct(places, *matches, domains),
            Rule::Element => lookup::element(places[0], &places[2..], places[1], domains),
            Rule::Table(rows) => rows.narrow(places, truth, domains),
            Rule::Cardinality(keys) => distinct::cardinality(keys, &places[..keys.len()], inputs, domains),
            Rule::Circuit => circuit::narrow(places, domains),
            Rule::Cumulative => cumulative::narrow(places[0], places[1..].as_chunks().0, domains),
            Rule::Energy => cumulative::check_energy(places[0], places[1..].as_chunks().0, domains),
            Rule::Sequence(lengths) => sequence::narrow(lengths, places, domains),
            Rule::Gap(cuts) => gap::narrow(cuts, [places[0], places[1], places[2]], domains),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Truth(Option<Unknown>);

impl Truth {
    fn value(self, domains: &Domains) -> Option<bool> {
        self.0.map_or(Some(true), |truth| Some(domains[truth].value()? == 1))
    }

    /// The constraint has turned out true, or false.
    fn settle(self, holds: bool, domains: &mut Domains) -> Narrowed<Status> {
        match self.0 {
            Some(truth) => domains.fix(truth, holds.into())?,
            None => super::domains::require(holds)?,
        }
        Ok(Status::Holds)
    }
}

/// Rounds down. Most numbers fit 64 bits, where division is many times as fast.
fn floor_divide(dividend: i128, divisor: i128) -> i128 {
    let quotient = match (i64::try_from(dividend), i64::try_from(divisor)) {
        (_, Ok(unit @ (1 | -1))) => return if unit == 1 { dividend } else { dividend.saturating_neg() },
        (Ok(dividend), Ok(divisor)) => (dividend / divisor).into(),
        _ => dividend / divisor,
    };
    quotient - i128::from((dividend < 0) != (divisor < 0) && quotient * divisor != dividend)
}

/// The quotient, if nothing is left over.
fn divide_exactly(dividend: i128, divisor: i64) -> Option<i128> {
    let quotient = floor_divide(dividend, divisor.into());
    (quotient * i128::from(divisor) == dividend).then_some(quotient)
}
