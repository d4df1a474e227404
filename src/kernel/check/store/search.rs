//! Depth-first search for values of some unknowns. Each choice splits a domain in two, so no assignment is
//! reached twice and none is missed.

use super::domain::{BEYOND, Domain};
use super::domains::{Narrowed, Stop};
use super::guide::{Guide, Split};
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
    /// The item at that place, unless a guide chose another.
    unknown: Unknown,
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
    /// A search with a guide starts again from time to time, so it needs a bound that rules out what it has found.
    pub guide: Option<Guide>,
    pub failures: u64,
    /// The network may be undone to this place in its trail.
    floor: usize,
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
            guide: None,
            failures: 0,
            floor: 0,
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

    /// The values of the items, when all are fixed.
    pub fn tuple(&self) -> Vec<i64> {
        self.items.iter().map(|&item| self.network.domains[item].low).collect()
    }

    /// Forgets its choices, to search from the network as it is now, which undoing to the mark brings back.
    pub fn begin_again(&mut self) -> Mark {
        self.choices.clear();
        (self.first, self.failures, self.must_backtrack, self.last_split) = (0, 0, false, None);
        self.floor = self.network.domains.trail.len();
        self.network.domains.floor = Some(self.floor);
        self.network.mark()
    }

    /// Has its guide, if it has one, stay near these values of the items.
    pub fn aim_at(&mut self, values: &[i64]) {
        if let Some(guide) = &mut self.guide {
            guide.aim_at(&self.items, values);
        }
    }

    /// After a solution, skips the others that have the same values for the leading items.
    pub fn keep_only_leading_choices(&mut self) {
        self.choices.retain(|choice| choice.place < self.leading);
    }

    fn step(&mut self, until: u64) -> Narrowed<Progress<bool>> {
        if self.must_backtrack
            && let Some(oldest) = self.choices.first()
            && let Some(guide) = self.guide.as_mut().filter(|guide| guide.wants_restart(self.failures))
        {
            guide.restart(self.failures, &mut self.weights);
            self.network.domains.charge(self.weights.len());
            self.network.undo(oldest.mark);
            (self.first, self.must_backtrack) = (oldest.first, false);
            self.choices.clear();
            self.enter_bound()?;
        } else if self.must_backtrack {
            let Some(choice) = self.choices.pop() else { return Ok(Progress::Done(false)) };
            self.network.undo(choice.mark);
            self.first = choice.first;
            match choice.rest {
                Some(rest) => self.enter(choice.unknown, &rest)?,
                None => self.is_incomplete = true,
            }
        } else if self.network.narrow(until)? == Progress::Done(()) {
            let Some(place) = self.select() else {
                self.must_backtrack = true;
                return Ok(Progress::Done(true));
            };
            let (unknown, tried, rest) = self.split(self.items[place]);
            self.choices.push(Choice { mark: self.network.mark(), first: self.first, place, unknown, rest });
            self.enter(unknown, &tried)?;
        }
        Ok(Progress::Paused)
    }

    fn enter(&mut self, unknown: Unknown, values: &Domain) -> Narrowed {
        (self.must_backtrack, self.last_split) = (false, Some(unknown));
        self.enter_bound()?;
        self.network.domains.restrict(unknown, values)
    }

    fn enter_bound(&mut self) -> Narrowed {
        let domains = &mut self.network.domains;
        domains.charge(12);
        domains.floor = Some(self.choices.last().map_or(self.floor, |choice| choice.mark.trail as usize));
        self.bound.as_ref().map_or(Ok(()), |(unknown, allowed)| domains.restrict(*unknown, allowed))
    }

    fn note_failure(&mut self) {
        self.must_backtrack = true;
        self.failures += 1;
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

    /// An unknown, the values to try now, and the rest.
    fn split(&mut self, item: Unknown) -> (Unknown, Domain, Option<Domain>) {
        let domains = &mut self.network.domains;
        let Domain { low, high, .. } = domains[item];
        if !domains[item].is_finite() {
            let centre = 0.clamp(low, high);
            return (
                item,
                Domain::between((centre - SAMPLE).max(1 - BEYOND), (centre + SAMPLE).min(BEYOND - 1)),
                None,
            );
        }
        let last_of_lower = match high - low {
            WIDE.. => low + (high - low) / 2,
            _ if self.descending => high - 1,
            _ => low,
        };
        let Split { unknown, last_of_lower, is_upper_first } = match &self.guide {
            Some(guide) => guide.split(item, &self.weights, domains),
            None => Split { unknown: item, last_of_lower, is_upper_first: self.descending },
        };
        let lower = Domain::between(domains[unknown].low, last_of_lower);
        let upper = Domain::between(last_of_lower + 1, domains[unknown].high);
        if is_upper_first { (unknown, upper, Some(lower)) } else { (unknown, lower, Some(upper)) }
    }
}
