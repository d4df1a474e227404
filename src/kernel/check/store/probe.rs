//! Whether pending constraints can be satisfied, and whether they leave some unknowns only one way.

use super::part::Part;
use super::search::{Search, Selection};
use super::{Mark, Progress, Store, Unknown};
use crate::check::builtins::{Answer, Doubt};
use crate::term::Term;

#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    /// The constraints cannot be satisfied.
    Nothing,
    /// They can, but only with these values for the shown unknowns.
    One(Vec<Term>),
    Several,
}

pub struct Probe {
    /// The shown unknowns lead, and all the others follow.
    search: Search,
    first: Option<Vec<Term>>,
}

impl Probe {
    /// Covers the constraints connected to `shown`, or to anything that changed after `since`.
    pub fn new(store: &mut Store, since: Mark, shown: &[Unknown]) -> Probe {
        let whole = &store.network;
        let has_work = |&unknown: &Unknown| whole.constraints_on(unknown).any(|number| whole.is_open(number));
        let mut changed: Vec<Unknown> =
            if whole.is_solved() { Vec::new() } else { whole.changed_since(since).collect() };
        let ticks = 2 * changed.len();
        changed.sort_unstable();
        changed.dedup();
        let Part { mut network, mut items, .. } =
            Part::around(whole, shown, changed.into_iter().filter(has_work));
        network.domains.charge(ticks);
        store.pay_for(&mut network);
        items.extend(0..network.domains.count() as Unknown);
        let mut search = Search::new(network, items, Selection::Weighted, false);
        search.leading = shown.len();
        Probe { search, first: None }
    }

    /// Does not change the store.
    pub fn advance(&mut self, store: &mut Store, fuel: u64) -> Answer<Progress<Found>> {
        store.spend(fuel, |store, ticks| {
            let progress = self.search.advance(ticks);
            store.pay_for(&mut self.search.network);
            let Search { network, items, leading, .. } = &self.search;
            match progress? {
                Progress::Paused => Ok(Progress::Paused),
                Progress::Done(false) if self.search.is_incomplete => Err(Doubt::Undecided),
                Progress::Done(false) => {
                    Ok(Progress::Done(self.first.clone().map_or(Found::Nothing, Found::One)))
                }
                Progress::Done(true) if !network.is_solved() => Err(Doubt::Undecided),
                Progress::Done(true) if self.first.is_some() => Ok(Progress::Done(Found::Several)),
                Progress::Done(true) => {
                    self.first = Some(
                        items[..*leading].iter().filter_map(|&item| network.domains.term(item)).collect(),
                    );
                    self.search.keep_only_leading_choices();
                    Ok(Progress::Paused)
                }
            }
        })
    }
}
