//! Confirming the nogoods of a record, in order, by reverse unit propagation: the conditions of one are assumed,
//! and narrowing or a small search must refute them. Only then does it narrow in its turn.
//!
//! A confirmed nogood lives in the network that refuted it, and so is never used under other constraints.

use std::cell::Cell;
use std::rc::Rc;

use crate::check::builtins::Answer;
use crate::check::store::domains::{Narrowed, Stop};
use crate::check::store::gaps::Gaps;
use crate::check::store::network::{Mark, Network};
use crate::check::store::nogoods::Test;
use crate::check::store::rules::Constraint;
use crate::check::store::search::{Search, Selection};
use crate::check::store::{Progress, Unknown};
use crate::proof::Learned;

/// The search for one nogood ends after about so many failures.
const MOST_FAILURES: u64 = 256;
/// A record is given up once so many of its nogoods are skipped, and one more for each so many confirmed.
const MOST_SKIPPED: usize = 16;
/// A labeling looks at so many records, and takes so many of them.
const NEAR_RECORDS: usize = 128;
const MOST_RECORDS: usize = 16;

/// The records of a proof. Nothing says which labeling one is for, but they are in the order of the run.
#[derive(Default)]
pub struct Records {
    all: Vec<Rc<Learned>>,
    /// The one after the last that fitted.
    next: Cell<usize>,
}

impl Records {
    pub fn new(all: Vec<Rc<Learned>>) -> Records {
        Records { all, next: Cell::new(0) }
    }

    /// The numbers of those that a labeling of so many items might use, the likeliest first.
    pub(super) fn likely(&self, items: usize) -> Vec<usize> {
        let near = (self.next.get()..self.all.len()).chain(0..self.next.get()).take(NEAR_RECORDS);
        near.filter(|&number| self.all[number].lemmas.items == items).take(MOST_RECORDS).collect()
    }

    pub(super) fn get(&self, number: usize) -> &Rc<Learned> {
        &self.all[number]
    }

    pub(super) fn note_fit(&self, number: usize) {
        self.next.set(number + 1);
    }
}

enum State {
    /// Narrowing with nothing assumed.
    Settling,
    /// The tests are assumed since the mark.
    Refuting(Mark, Vec<Test>),
}

pub struct Study {
    pub search: Search,
    gaps: Gaps,
    record: Rc<Learned>,
    state: State,
    pub confirmed: usize,
    skipped: usize,
}

impl Study {
    pub fn new(network: Network, gaps: Gaps, items: Vec<Unknown>, record: Rc<Learned>) -> Study {
        let search = Search::new(network, items, Selection::Weighted, false);
        Study { search, gaps, record, state: State::Settling, confirmed: 0, skipped: 0 }
    }

    /// Ends with nothing assumed, and tells whether the record fitted: all is refuted, or no nogood was skipped.
    pub fn advance(&mut self, until: u64) -> Answer<Progress<bool>> {
        loop {
            match self.step(until) {
                Ok(Progress::Paused) if self.search.network.domains.ticks < until => {}
                Ok(progress) => return Ok(progress),
                Err(Stop::Doubt(doubt)) => return Err(doubt),
                Err(Stop::Conflict) => {
                    self.search.network.add(Constraint::contradiction());
                    return Ok(Progress::Done(true));
                }
            }
        }
    }

    /// A conflict is one with nothing assumed.
    fn step(&mut self, until: u64) -> Narrowed<Progress<bool>> {
        let State::Refuting(mark, tests) = &self.state else {
            if self.search.network.narrow(until)? == Progress::Paused {
                return Ok(Progress::Paused);
            }
            return Ok(self.assume_next());
        };
        let progress = self.search.advance(until)?;
        if progress == Progress::Paused && self.search.failures < MOST_FAILURES {
            return Ok(Progress::Paused);
        }
        self.search.network.undo(*mark);
        self.search.begin_again();
        let network = &mut self.search.network;
        match progress {
            Progress::Done(false) if !self.search.is_incomplete => {
                network.nogoods.add(tests, &mut network.domains)?;
                self.confirmed += 1;
            }
            // A solution meets its conditions, so the record is false, or is for another labeling.
            Progress::Done(true) => return Ok(Progress::Done(false)),
            _ => self.skipped += 1,
        }
        self.state = State::Settling;
        Ok(Progress::Paused)
    }

    fn assume_next(&mut self) -> Progress<bool> {
        let is_hopeless = self.skipped > MOST_SKIPPED + self.confirmed / MOST_SKIPPED;
        let next = self.record.lemmas.nogoods.get(self.confirmed + self.skipped);
        let Some(nogood) = next.filter(|_| !is_hopeless) else { return Progress::Done(self.skipped == 0) };
        self.search.network.domains.charge(8 + 3 * nogood.len());
        let Some(tests) = nogood.iter().map(|it| self.gaps.test(it)).collect::<Option<Vec<Test>>>() else {
            self.skipped += 1;
            return Progress::Paused;
        };
        let mark = self.search.begin_again();
        let network = &mut self.search.network;
        if tests.iter().try_for_each(|test| test.impose(&mut network.domains)).is_err() {
            network.undo(mark);
            self.confirmed += 1;
        } else {
            self.state = State::Refuting(mark, tests);
        }
        Progress::Paused
    }
}
