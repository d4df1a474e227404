//! The constraints that are neither clauses nor linear. Each gives the causes of a bound as it sets it.

mod circuit;
mod edge_finding;
mod function;
mod least;
mod overload;
mod timetable;

pub use circuit::Circuit;
pub use edge_finding::EdgeFinding;
pub use function::Function;
pub use least::Least;
pub use overload::Overload;
pub use timetable::{Task, Timetable};

use super::literal::View;
use super::trail::Trail;
use crate::constraints::Narrowed;

pub trait Rule {
    /// A change to either bound of one of these wakes it, its own changes too.
    fn views(&self) -> Vec<View>;

    /// Runs only when the clauses, edges and sums have nothing to add.
    fn propagate(&mut self, trail: &mut Trail) -> Narrowed;
}

/// A rule that only says again what others do, and so may be skipped. It runs less often while it finds nothing.
pub struct Optional {
    rule: Box<dyn Rule>,
    credit: i32,
}

impl Optional {
    /// What a run costs, and what it earns by a new bound or a conflict. Each call earns 1.
    const RUN: i32 = 16;
    const BOUND: i32 = 2 * Optional::RUN;
    const CONFLICT: i32 = 64 * Optional::RUN;
    const MOST: i32 = 256 * Optional::RUN;

    pub fn new(rule: Box<dyn Rule>) -> Optional {
        Optional { rule, credit: Optional::CONFLICT }
    }
}

impl Rule for Optional {
    fn views(&self) -> Vec<View> {
        self.rule.views()
    }

    fn propagate(&mut self, trail: &mut Trail) -> Narrowed {
        self.credit += 1;
        if self.credit < 0 && trail.level() > 0 {
            return Ok(());
        }
        let events = trail.events.len();
        let outcome = self.rule.propagate(trail);
        let earned = match outcome {
            Err(_) => Optional::CONFLICT,
            Ok(()) if trail.events.len() > events => Optional::BOUND,
            Ok(()) => 0,
        };
        self.credit = (self.credit + earned - Optional::RUN).clamp(-Optional::RUN, Optional::MOST);
        outcome
    }
}
