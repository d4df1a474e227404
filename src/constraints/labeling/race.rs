//! When the learner gets a turn. It is built once a labeling has failed often without an answer, and from then on has
//! a share of the work that follows how well learning pays. All is counted in fuel, so every run goes the same way.

use crate::constraints::learning::{Adviser, Problem, Unfit, tune};
use crate::constraints::solver::{Loan, VISITS_PER_FUEL};
use crate::constraints::{Mark, Solver, Variable};

/// So many failures since the last answer make a search hard.
const PATIENCE: u64 = 200;

/// Copying the solver and restating its constraints may take about as long as the search has so far.
const BYTES_PER_FUEL: u64 = 64;
const MOST_MODEL_BYTES: usize = 1 << 27;
const MOST_BYTES: usize = 1 << 29;

/// The learner's turn comes when it is owed this much fuel.
const TURN: i64 = 4096;

pub(super) struct Race {
    pub patience: u64,
    failures: u64,
    /// The fuel that the labeling's own search has taken, and at how much a learner may next be built.
    work: u64,
    build_at: u64,
    /// The labeling's work that the learner has been credited for.
    credited: u64,
    credit: i64,
    is_learners_turn: bool,
    pub adviser: Option<Box<Adviser>>,
    /// The visits that learning has taken.
    pub learned: u64,
    loan: Option<Loan>,
    /// The most bytes for the adviser.
    room: usize,
}

impl Race {
    pub fn new() -> Race {
        Race {
            patience: PATIENCE,
            failures: 0,
            work: 0,
            build_at: 0,
            credited: 0,
            credit: 0,
            is_learners_turn: false,
            adviser: None,
            learned: 0,
            loan: None,
            room: 0,
        }
    }

    #[inline]
    pub fn note_work(&mut self, fuel: u64) {
        self.work += fuel;
    }

    #[inline]
    pub fn note_failure(&mut self) {
        self.failures += 1;
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.failures >= self.patience && self.work >= self.build_at
    }

    /// The goals after an answer may need the memory, and cannot make the learner forget.
    #[inline]
    pub fn note_answer(&mut self) {
        if self.failures > 0 && self.is_on() {
            self.debug("answer");
        }
        self.failures = 0;
        if self.adviser.as_ref().is_some_and(|adviser| adviser.bytes() > self.room / 16) {
            (self.adviser, self.loan) = (None, None);
        }
    }

    /// Gives the fuel that it took. The solver's state at the mark is the one to restate.
    pub fn build(
        &mut self,
        solver: &Solver,
        root: Mark,
        items: &[Variable],
        objectives: &[(Variable, bool)],
    ) -> u64 {
        self.room = MOST_BYTES.min(solver.room() / 2);
        let ceiling = MOST_MODEL_BYTES.min(self.room / 2);
        let earned = usize::try_from(self.work.saturating_mul(BYTES_PER_FUEL)).unwrap_or(usize::MAX);
        let most_bytes = if self.patience == 0 { ceiling } else { earned.min(ceiling) };
        let built = match solver.memory_bytes() <= most_bytes {
            true => Adviser::new(
                &Problem { solver: &solver.as_at(root), items, objectives },
                most_bytes,
                self.room,
            ),
            false => Err(Unfit::Large),
        };
        match built {
            Ok(adviser) => {
                let fuel = adviser.bytes() as u64 / BYTES_PER_FUEL;
                (self.adviser, self.loan) = (Some(Box::new(adviser)), Some(solver.lend()));
                (self.credited, self.credit) = (self.work, TURN);
                fuel
            }
            Err(unfit) => {
                self.build_at =
                    if unfit == Unfit::Large && most_bytes < ceiling { 2 * self.work } else { u64::MAX };
                0
            }
        }
    }

    pub fn is_learners_turn(&mut self) -> bool {
        let Some(adviser) = &self.adviser else { return false };
        // Work from before the search became hard earns no more than a turn or two.
        let work = (self.work - std::mem::replace(&mut self.credited, self.work)).min(16 * TURN as u64);
        self.credit += (work as f64 * odds(adviser) * 16.0) as i64;
        self.is_learners_turn = self.credit >= if self.is_learners_turn { 1 } else { 16 * TURN };
        self.is_learners_turn
    }

    /// Gives the fuel for so many visits.
    pub fn charge(&mut self, visits: u64, is_idle: bool) -> u64 {
        let fuel = 1 + visits / VISITS_PER_FUEL as u64;
        self.learned += visits;
        self.credit -= 16 * fuel as i64;
        if is_idle {
            self.credit = self.credit.min(16 * TURN);
        }
        if self.adviser.as_ref().is_some_and(|adviser| adviser.is_too_large()) {
            (self.adviser, self.loan, self.build_at) = (None, None, u64::MAX);
        }
        if let Some((adviser, loan)) = self.adviser.as_ref().zip(self.loan.as_mut()) {
            loan.set(adviser.bytes());
        }
        fuel
    }

    pub fn debug(&self, label: &str) {
        if let Some(adviser) = self.adviser.as_ref().filter(|_| tune("DEBUG", 0.0) > 0.0) {
            eprintln!(
                "{label}: plain {} learner {} conflicts {} dependence {:.2} bytes {}",
                self.work,
                adviser.work() / 8,
                adviser.conflicts(),
                adviser.dependence(),
                adviser.bytes()
            );
        }
    }
}

/// How much the learner may do for each unit of the labeling's work.
fn odds(adviser: &Adviser) -> f64 {
    tune("ODDS", if adviser.has_tasks() { 16.0 } else { 1.0 })
}
