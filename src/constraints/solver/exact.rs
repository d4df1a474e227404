//! Bounds of any size. Those that are not machine values are kept aside from the machine domain.

use super::{Change, Event, Solver, Variable};
use crate::constraints::int::{INFINITY, LIMIT};
use crate::constraints::{Int, Narrowed};

/// Each bound counts only while the machine bound on its side is not a machine value.
#[derive(Clone)]
pub(super) struct WideBounds {
    lower: Int,
    upper: Int,
    epoch: u64,
}

impl WideBounds {
    fn bytes(&self) -> usize {
        let digits = |bound: &Int| if bound.is_finite() { bound.bits() / 8 } else { 0 };
        2 * size_of::<WideBounds>() + digits(&self.lower).max(digits(&self.upper))
    }
}

impl Solver {
    #[inline]
    pub fn lower(&self, variable: Variable) -> Int {
        match self.min(variable) {
            min if min.abs() < LIMIT => Int::Small(min),
            min => self.wide_bound(variable, min, |wide| &wide.lower, Int::Inf),
        }
    }

    #[inline]
    pub fn upper(&self, variable: Variable) -> Int {
        match self.max(variable) {
            max if max.abs() < LIMIT => Int::Small(max),
            max => self.wide_bound(variable, max, |wide| &wide.upper, Int::Sup),
        }
    }

    fn wide_bound(&self, variable: Variable, machine: i64, side: fn(&WideBounds) -> &Int, open: Int) -> Int {
        let kept = self.wide.get(&variable).map_or(open, |wide| side(wide).clone());
        // A machine bound can reach the limit by skipping a gap, with nothing kept aside.
        match machine {
            LIMIT => kept.max(Int::Small(LIMIT)),
            _ if machine == -LIMIT => kept.min(Int::Small(-LIMIT)),
            _ => kept,
        }
    }

    #[inline]
    pub(in crate::constraints) fn bounds(&self, variable: Variable) -> (Int, Int) {
        (self.lower(variable), self.upper(variable))
    }

    /// The variable's value, if only one is left.
    #[inline]
    pub fn value(&self, variable: Variable) -> Option<Int> {
        if let Some(value) = self.machine_value(variable) {
            return Some(Int::Small(value));
        }
        if self.min(variable) < LIMIT && self.max(variable) > -LIMIT {
            return None;
        }
        let (lower, upper) = self.bounds(variable);
        (lower == upper).then_some(lower)
    }

    /// Whether one value is left, of whatever size.
    #[inline]
    pub fn is_known(&self, variable: Variable) -> bool {
        self.is_fixed(variable) || !self.wide.is_empty() && self.value(variable).is_some()
    }

    /// The number of values left, which may be `Sup`.
    pub fn domain_size(&self, variable: Variable) -> Int {
        let (lower, upper) = self.bounds(variable);
        let gaps = self.max(variable) - self.min(variable) + 1 - self.size(variable) as i64;
        &(&upper - &lower) + (1 - gaps)
    }

    #[inline]
    pub(in crate::constraints) fn set_lower(&mut self, variable: Variable, lower: &Int) -> Narrowed {
        match lower.machine() {
            Some(min) => self.set_min(variable, min),
            None => self.narrow_wide(variable, lower, &Int::Sup),
        }
    }

    #[inline]
    pub(in crate::constraints) fn set_upper(&mut self, variable: Variable, upper: &Int) -> Narrowed {
        match upper.machine() {
            Some(max) => self.set_max(variable, max),
            None => self.narrow_wide(variable, &Int::Inf, upper),
        }
    }

    #[inline]
    pub fn set_bounds(&mut self, variable: Variable, lower: &Int, upper: &Int) -> Narrowed {
        if let (Some(min), Some(max)) = (lower.machine(), upper.machine()) {
            return self.set_range(variable, min, max);
        }
        self.set_lower(variable, lower)?;
        self.set_upper(variable, upper)
    }

    pub fn set_value(&mut self, variable: Variable, value: &Int) -> Narrowed {
        self.set_bounds(variable, value, value)
    }

    /// Removes a value of any size. Beyond the machine integers only a bound can go: see `may_be`.
    pub(in crate::constraints) fn exclude(&mut self, variable: Variable, value: &Int) -> Narrowed {
        match value.machine() {
            Some(value) => self.remove(variable, value),
            None if *value == self.lower(variable) => self.set_lower(variable, &(value + 1)),
            None if *value == self.upper(variable) => self.set_upper(variable, &(value - 1)),
            None => Ok(()),
        }
    }

    pub(in crate::constraints) fn may_be(&self, variable: Variable, value: &Int) -> bool {
        match value.machine() {
            Some(value) => self.contains(variable, value),
            None => self.lower(variable) <= *value && *value <= self.upper(variable),
        }
    }

    /// Neither new bound is a machine value.
    fn narrow_wide(&mut self, variable: Variable, lower: &Int, upper: &Int) -> Narrowed {
        // A long bound was most likely a product or a quotient.
        let words = [lower, upper].map(|bound| if bound.is_finite() { bound.bits() / 64 } else { 0 });
        let words = words[0].max(words[1]);
        self.visit(words * words.min(128))?;
        let (old_lower, old_upper) = self.bounds(variable);
        if *lower <= old_lower && *upper >= old_upper {
            return Ok(());
        }
        let (lower, upper) = (old_lower.max(lower.clone()), old_upper.min(upper.clone()));
        if lower > upper || lower == Int::Sup || upper == Int::Inf {
            return self.wiped_out(variable);
        }
        let min = if lower >= Int::Small(LIMIT) { LIMIT } else { -INFINITY };
        let max = if upper <= Int::Small(-LIMIT) { -LIMIT } else { INFINITY };
        let known = lower == upper;
        let old = self.replace_wide(variable, Some(Box::new(WideBounds { lower, upper, epoch: self.epoch })));
        if old.as_ref().is_none_or(|old| old.epoch != self.epoch) {
            self.trail.push(Change::Wide(variable, old));
        }
        if known {
            self.fixed.push(variable);
        }
        self.wake_watchers(variable, if known { Event::Fixed } else { Event::Bounds });
        self.set_range(variable, min, max)
    }

    /// Skipping gaps can carry a machine bound to the limit, where it may meet a bound kept aside.
    pub(super) fn notice_known_at_limit(&mut self, variable: Variable) {
        if self.value(variable).is_some() && self.fixed.last() != Some(&variable) {
            self.fixed.push(variable);
            self.wake_watchers(variable, Event::Fixed);
        }
    }

    pub(super) fn replace_wide(
        &mut self,
        variable: Variable,
        bounds: Option<Box<WideBounds>>,
    ) -> Option<Box<WideBounds>> {
        self.held += bounds.as_ref().map_or(0, |bounds| bounds.bytes());
        let old = match bounds {
            Some(bounds) => self.wide.insert(variable, bounds),
            None => self.wide.remove(&variable),
        };
        self.held -= old.as_ref().map_or(0, |old| old.bytes());
        old
    }
}
