//! Depth-first search for values of some unknowns. Each choice splits a domain in two, so no assignment is
//! reached twice and none is missed.

use super::domain::{BEYOND, Domain};
use super::domains::{Narrowed, Stop};
use super::network::{Mark, Network};
use super::{Progress, Unknown};
use crate::check::builtins::Answer;

/// A domain with a wider span is halved. From another, one value is tried at a time.
const WIDE: i64 = 128;

/// Of a domain that is not finite, only the values this near to its member nearest to zero are tried.
const SAMPLE: i64 = 32;

/// Which open unknown is split next.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    Leftmost,
    FewestValues,
    LeastLow,
    GreatestHigh,
    /// The fewest values for each failure that it had a part in: dom/wdeg.
    Weighted,
}

struct Choice {
    mark: Mark,
    /// The items before this place were known.
    first: usize,
    place: usize,
    /// What is left to try, or `None` for values that cannot be searched.
    rest: Option<Domain>,
}

pub struct Search {
    pub network: Network,
    pub items: Vec<Unknown>,
    /// So many of the items are given values before any of the others.
    pub leading: usize,
    /// Imposed at each step from now on.
    pub bound: Option<(Unknown, Domain)>,
    /// Whether some values were left untried.
    pub is_incomplete: bool,
    selection: Selection,
    descending: bool,
    weights: Vec<u64>,
    choices: Vec<Choice>,
    first: usize,
    last_split: Option<Unknown>,
    must_backtrack: bool,
}

impl Search {
    pub fn new(network: Network, items: Vec<Unknown>, selection: Selection, descending: bool) -> Search {
        Search {
            weights: vec![1; network.domains.count()],
            network,
            leading: items.len(),
            items,
            bound: None,
            is_incomplete: false,
            selection,
            descending,
            choices: Vec::new(),
            first: 0,
            last_split: None,
            must_backtrack: false,
        }
    }

    /// Goes on to the next place where every item is known and narrowing has not failed, if there is one.
    pub fn advance(&mut self, until: u64) -> Answer<Progress<bool>> {
        loop {
            match self.step(until) {
                Ok(Progress::Paused) => {}
                Ok(done) => return Ok(done),
                Err(Stop::Conflict) => self.note_failure(),
                Err(Stop::Doubt(doubt)) => return Err(doubt),
            }
            if self.network.domains.ticks >= until {
                return Ok(Progress::Paused);
            }
        }
    }

    /// After a solution, skips the others that have the same values for the leading items.
    pub fn keep_only_leading_choices(&mut self) {
        self.choices.retain(|choice| choice.place < self.leading);
    }

    fn step(&mut self, until: u64) -> Narrowed<Progress<bool>> {
        if self.must_backtrack {
            let Some(choice) = self.choices.pop() else { return Ok(Progress::Done(false)) };
            self.network.undo(choice.mark);
            self.first = choice.first;
            match choice.rest {
                Some(rest) => self.enter(choice.place, &rest)?,
                None => self.is_incomplete = true,
            }
        } else if self.network.narrow(until)? == Progress::Done(()) {
            let Some(place) = self.select() else {
                self.must_backtrack = true;
                return Ok(Progress::Done(true));
            };
            let (tried, rest) = self.split(&self.network.domains[self.items[place]]);
            self.choices.push(Choice { mark: self.network.mark(), first: self.first, place, rest });
            self.enter(place, &tried)?;
        }
        Ok(Progress::Paused)
    }

    fn enter(&mut self, place: usize, values: &Domain) -> Narrowed {
        let domains = &mut self.network.domains;
        domains.charge(12);
        domains.floor = Some(self.choices.last().map_or(0, |choice| choice.mark.trail as usize));
        (self.must_backtrack, self.last_split) = (false, Some(self.items[place]));
        domains.restrict(self.items[place], values)?;
        self.bound.as_ref().map_or(Ok(()), |(unknown, allowed)| domains.restrict(*unknown, allowed))
    }

    fn note_failure(&mut self) {
        self.must_backtrack = true;
        let culprit = self.network.culprit.take().map(|number| &self.network.constraints[number]);
        for unknown in culprit.into_iter().flat_map(|culprit| culprit.unknowns()).chain(self.last_split) {
            self.weights[unknown as usize] += 1;
        }
    }

    fn select(&mut self) -> Option<usize> {
        let domains = &mut self.network.domains;
        let known = self.items[self.first..].iter().position(|&item| !domains.is_known(item))?;
        self.first += known;
        let end = if self.first < self.leading { self.leading } else { self.items.len() };
        if self.selection == Selection::Leftmost {
            domains.charge(known);
            return Some(self.first);
        }
        domains.charge(known + end - self.first);
        let (mut best, mut least) = (self.first, f64::INFINITY);
        for (place, &item) in self.items[..end].iter().enumerate().skip(self.first) {
            let domain = &domains[item];
            let score = match self.selection {
                _ if domain.low == domain.high => continue,
                _ if !domain.is_finite() => f64::MAX,
                Selection::LeastLow => domain.low as f64,
                Selection::GreatestHigh => -domain.high as f64,
                Selection::Weighted => domain.size() as f64 / self.weights[item as usize] as f64,
                Selection::Leftmost | Selection::FewestValues => domain.size() as f64,
            };
            if score < least {
                (best, least) = (place, score);
            }
        }
        Some(best)
    }

    /// The values to try now, and the rest.
    fn split(&self, domain: &Domain) -> (Domain, Option<Domain>) {
        let Domain { low, high, .. } = *domain;
        if !domain.is_finite() {
            let centre = 0.clamp(low, high);
            return (
                Domain::between((centre - SAMPLE).max(1 - BEYOND), (centre + SAMPLE).min(BEYOND - 1)),
                None,
            );
        }
        let last_of_lower = match high - low {
            WIDE.. => low + (high - low) / 2,
            _ if self.descending => high - 1,
            _ => low,
        };
        let (lower, upper) = (Domain::between(low, last_of_lower), Domain::between(last_of_lower + 1, high));
        if self.descending { (upper, Some(lower)) } else { (lower, Some(upper)) }
    }
}
