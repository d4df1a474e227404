//! When the learner gets a turn. A labeling that has failed often without an answer earns it credit, at odds that
//! follow how likely learning is to pay. All is counted in fuel, so every run goes the same way.

use crate::constraints::learning::{Adviser, Problem, Unfit};
use crate::constraints::propagators::Shape;
use crate::constraints::solver::Loan;
use crate::constraints::{Mark, Solver, Variable};

/// So many failures since the last answer make a search hard.
const PATIENCE: u64 = 256;

/// So much of the learner's work takes as long as the labeling takes for one unit of fuel.
pub(super) const TICKS_PER_FUEL: u64 = 4;

/// The learner's turn comes when it is owed this much fuel. No stretch of the labeling's work counts for more than that.
const TURN: f64 = 4096.0;
const LONGEST_STRETCH: u64 = 1 << 16;

/// The learner's work for each unit of the labeling's: at least; at most; at most where its first solution will do; and
/// for schedules, where it nearly always wins.
const LEAST_ODDS: f64 = 1.0 / 32.0;
const MOST_ODDS: f64 = 1.0;
const MOST_FREE_ODDS: f64 = 3.0;
const SCHEDULE_ODDS: f64 = 16.0;

/// With nothing else in its favour, the learner gets even odds after this much work: some seconds.
const EVEN_AFTER: f64 = (1 << 27) as f64;

/// Each so many open choices that the search has not come back to double the odds, but only so often.
const CHOICES_PER_DOUBLING: usize = 2;
const MOST_DOUBLINGS: usize = 6;

/// Restating the constraints takes about one unit of fuel for so many bytes. It cannot pause, so there is a limit.
const BYTES_PER_FUEL: f64 = 48.0;
const MOST_MODEL_BYTES: usize = 1 << 27;
const MOST_BYTES: usize = 1 << 29;

pub(super) struct Race {
    patience: u64,
    fixed_odds: Option<f64>,
    /// Since the last answer.
    failures: u64,
    work: u64,
    /// The part of that work which has been credited.
    credited: u64,
    /// The fewest open choices in the last doubling of the failures, and in the present one.
    stuck: usize,
    lowest: usize,
    is_schedule: Option<bool>,
    credit: f64,
    /// The credit at which the next turn, or the next attempt to build the learner, comes.
    due: f64,
    pub adviser: Option<Box<Adviser>>,
    loan: Option<Loan>,
    /// The most bytes for the adviser.
    room: usize,
    /// The visits that learning has taken.
    pub learned: u64,
}

/// What the odds depend on, besides the course of the search.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// A search that restarts is never seen to be stuck.
    pub restarts: bool,
    pub is_optimising: bool,
    pub has_answered: bool,
}

impl Race {
    pub fn new() -> Race {
        Race {
            patience: PATIENCE,
            fixed_odds: None,
            failures: 0,
            work: 0,
            credited: 0,
            stuck: 0,
            lowest: 0,
            is_schedule: None,
            credit: 0.0,
            due: TURN,
            adviser: None,
            loan: None,
            room: 0,
            learned: 0,
        }
    }

    /// The learner takes part from the first decision, at these odds.
    #[cfg(test)]
    pub fn at_odds(odds: f64) -> Race {
        Race { patience: 0, fixed_odds: Some(odds), ..Race::new() }
    }

    #[inline]
    pub fn note_work(&mut self, fuel: u64) {
        self.work += fuel;
    }

    #[inline]
    pub fn note_failure(&mut self, open_choices: usize) {
        self.failures += 1;
        self.lowest = self.lowest.min(open_choices);
        if self.failures.is_power_of_two() {
            self.stuck = std::mem::replace(&mut self.lowest, usize::MAX);
        }
    }

    /// The goals after an answer may need the memory, and cannot make the learner forget.
    #[inline]
    pub fn note_answer(&mut self) {
        (self.failures, self.work, self.credited) = (0, 0, 0);
        if self.adviser.as_ref().is_some_and(|adviser| adviser.bytes() > self.room / 16) {
            (self.adviser, self.loan) = (None, None);
        }
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.failures >= self.patience
    }

    /// Credits the work since the last call.
    pub fn is_due(&mut self, solver: &Solver, items: &[Variable], outlook: Outlook) -> bool {
        let stretch = LONGEST_STRETCH.min(self.work - self.credited);
        if stretch > 0 {
            self.is_schedule
                .get_or_insert_with(|| items.iter().any(|&item| solver.shapes_on(item).any(orders_tasks)));
            self.credit += stretch as f64 * self.fixed_odds.unwrap_or_else(|| self.odds(outlook));
            self.credited = self.work;
        }
        self.credit >= self.due
    }

    fn odds(&self, outlook: Outlook) -> f64 {
        if self.is_schedule == Some(true) && !outlook.has_answered {
            return SCHEDULE_ODDS;
        }
        let (doublings, most) = match (outlook.restarts, outlook.is_optimising) {
            (true, false) => (MOST_DOUBLINGS, MOST_FREE_ODDS),
            (true, true) => (MOST_DOUBLINGS / 3, MOST_ODDS),
            (false, _) => (self.stuck / CHOICES_PER_DOUBLING, MOST_ODDS),
        };
        let odds = self.work as f64 / EVEN_AFTER * f64::from(1 << doublings.min(MOST_DOUBLINGS));
        let odds = match self.adviser.as_ref().and_then(|adviser| adviser.dependence()) {
            _ if self.is_schedule == Some(true) => odds.max(1.0),
            Some(0.95..) => odds.min(1.0) / 8.0,
            Some(..0.45) => 4.0 * odds,
            _ => odds,
        };
        odds.clamp(LEAST_ODDS, most)
    }

    /// Spends the credit on restating the constraints as they were at the mark. Gives the fuel that it took.
    pub fn build(&mut self, problem: Problem, root: Mark) -> u64 {
        let solver = problem.solver;
        self.room = MOST_BYTES.min(solver.room() / 2);
        let ceiling = MOST_MODEL_BYTES.min(self.room / 2);
        let most_bytes = ceiling.min((self.credit * BYTES_PER_FUEL) as usize);
        let built = if solver.memory_bytes() <= most_bytes {
            Adviser::new(&Problem { solver: &solver.as_at(root), ..problem }, most_bytes, self.room)
        } else {
            Err(Unfit::Large)
        };
        let fuel = built.as_ref().map_or(most_bytes, Adviser::bytes) as f64 / BYTES_PER_FUEL;
        match built {
            Ok(adviser) => {
                (self.adviser, self.loan, self.due) = (Some(Box::new(adviser)), Some(solver.lend()), 0.0)
            }
            Err(Unfit::Large) if most_bytes < ceiling => self.due = 4.0 * self.credit,
            Err(_) => self.patience = u64::MAX,
        }
        self.credit -= fuel;
        fuel as u64
    }

    /// Takes so many visits from the credit, and gives them as fuel.
    pub fn charge(&mut self, visits: u64, is_idle: bool) -> u64 {
        let fuel = 1 + visits / TICKS_PER_FUEL;
        self.learned += visits;
        self.credit -= fuel as f64;
        if is_idle {
            self.credit = self.credit.min(TURN);
        }
        self.due = if self.credit > 0.0 { 0.0 } else { TURN };
        if self.adviser.as_ref().is_some_and(|adviser| adviser.is_too_large()) {
            (self.adviser, self.loan, self.patience) = (None, None, u64::MAX);
        }
        if let Some((adviser, loan)) = self.adviser.as_ref().zip(self.loan.as_mut()) {
            loan.set(adviser.bytes());
        }
        fuel
    }
}

/// Whether it is a resource, or the truth of "this is before that".
fn orders_tasks(shape: Shape) -> bool {
    match shape {
        Shape::Cumulative(_) | Shape::Disjunctive(_) => true,
        Shape::Comparison(comparison) => !comparison.is_equation,
        _ => false,
    }
}
