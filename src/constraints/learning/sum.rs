//! Linear inequalities, explained only when a conflict asks.

use super::literal::{Literal, View};
use super::trail::{Reason, Trail};
use crate::constraints::Narrowed;

/// If the guard is true, the terms add up to at most the limit.
pub struct Sum {
    /// Each coefficient is positive, and each variable occurs once. The terms that can vary most come first.
    pub terms: Box<[(i64, View)]>,
    pub limit: i64,
    pub guard: Literal,
}

impl Sum {
    pub fn propagate(&self, trail: &mut Trail, id: u32) -> Narrowed {
        if trail.is_false(self.guard) {
            return Ok(());
        }
        trail.charge(4 + self.terms.len());
        let least: i64 = self.terms.iter().map(|&(factor, view)| factor * i64::from(trail.lower(view))).sum();
        let slack = self.limit - least;
        if slack < 0 {
            return trail.set(!self.guard, Reason::Sum(id, self.terms.len() as u32));
        }
        if trail.is_true(self.guard) {
            for (place, &(factor, view)) in (0..).zip(&self.terms) {
                let lower = trail.lower(view);
                if factor * i64::from(trail.upper(view) - lower) > slack {
                    trail.set(view.at_most(lower + (slack / factor) as i32), Reason::Sum(id, place))?;
                }
            }
        }
        Ok(())
    }

    /// Leaves out, or weakens, the bounds that the conclusion can do without.
    pub fn explain(
        &self,
        trail: &Trail,
        place: usize,
        conclusion: Literal,
        event: usize,
        causes: &mut Vec<Literal>,
    ) {
        let others = || (self.terms.iter().enumerate().filter(|term| term.0 != place)).map(|term| *term.1);
        let least: i64 =
            others().map(|(factor, view)| factor * i64::from(trail.lower_before(view, event))).sum();
        let mut spare = least - self.limit - 1;
        if let Some(&(factor, _)) = self.terms.get(place) {
            spare += factor * i64::from((!conclusion).least);
            causes.push(self.guard);
        }
        let mut last_factor = None;
        for (factor, view) in others().rev() {
            let bound = trail.lower_before(view, event);
            let gain = factor * i64::from(bound - trail.root(view));
            if gain <= spare {
                spare -= gain;
            } else {
                causes.push(view.at_least(bound));
                last_factor = Some(factor);
            }
        }
        if let Some((factor, last)) = last_factor.zip(causes.last_mut()) {
            last.least -= (spare / factor) as i32;
        }
    }
}
