//! Linear constraints over bounded variables, kept up to date as bounds move.
//!
//! A sum records how far it is from each of its limits, so a change of bounds costs one subtraction. It
//! is looked at term by term only when some term is wider than that distance.

use std::rc::Rc;

use super::{BYTES_PER_MENTION, Change, Culprit, Solver, Variable};
use crate::constraints::int::INFINITY;
use crate::constraints::propagators::Offset;
use crate::constraints::{Conflict, Narrowed, require};

#[derive(Clone, Copy)]
pub(in crate::constraints) struct SumTerm {
    pub variable: Variable,
    pub coefficient: i64,
    /// How far the term could vary when the sum was made.
    span: i64,
}

#[derive(Clone, Copy)]
pub(in crate::constraints) struct SumState {
    /// How far the total may rise above its least value.
    pub rise: i64,
    /// How far it may fall below its greatest value.
    pub fall: i64,
    /// No term can vary by more than this.
    span: i64,
    /// How many terms are not fixed, or less once the last two have been linked.
    open: i32,
    epoch: u64,
}

/// The terms add up to `limit`, or to at most that.
#[derive(Clone)]
pub(in crate::constraints) struct Sum {
    /// Widest first.
    pub terms: Rc<[SumTerm]>,
    pub limit: i64,
    pub is_equation: bool,
    pub state: SumState,
    pub(super) queued: bool,
}

/// Added to the `fall` of an inequality, so that it never runs out.
const NO_FLOOR: i64 = 2 * INFINITY;

impl Sum {
    /// How far the greatest value is above the limit.
    pub fn excess(&self) -> i64 {
        self.state.fall - if self.is_equation { 0 } else { NO_FLOOR }
    }
}

impl Solver {
    /// Each variable occurs once and is not fixed, and the sizes of the terms and the limit add up to a machine value.
    pub(in crate::constraints) fn add_sum(
        &mut self,
        terms: &[(i64, Variable)],
        limit: i64,
        is_equation: bool,
    ) -> Narrowed {
        let (mut least, mut greatest) = (0, 0);
        let mut measured: Rc<[SumTerm]> = (terms.iter())
            .map(|&(coefficient, variable)| {
                let ends = (coefficient * self.min(variable), coefficient * self.max(variable));
                least += ends.0.min(ends.1);
                greatest += ends.0.max(ends.1);
                SumTerm { variable, coefficient, span: (ends.0 - ends.1).abs() }
            })
            .collect();
        if !is_equation && greatest <= limit {
            return Ok(());
        }
        let (rise, fall) = (limit - least, greatest - limit + if is_equation { 0 } else { NO_FLOOR });
        require(rise >= 0 && fall >= 0)?;
        if let Some(terms) = Rc::get_mut(&mut measured) {
            terms.sort_unstable_by_key(|term| (-term.span, term.variable));
        }
        let id = self.sums.len() as u32;
        for term in measured.iter() {
            self.links[term.variable.index()].sums.push((id, term.coefficient));
        }
        self.held += BYTES_PER_MENTION * terms.len();
        let span = measured.first().map_or(0, |term| term.span);
        let state = SumState { rise, fall, span, open: terms.len() as i32, epoch: self.epoch };
        self.sums.push(Sum { terms: measured, limit, is_equation, state, queued: true });
        self.queues.sums.push_back(id);
        self.trail.push(Change::NewSum);
        Ok(())
    }

    #[inline]
    pub(super) fn update_sums(&mut self, variable: Variable, raised: i64, lowered: i64) -> Narrowed {
        let closed = i32::from(self.is_fixed(variable));
        for &(id, coefficient) in &self.links[variable.index()].sums {
            let sum = &mut self.sums[id as usize];
            let state = &mut sum.state;
            if state.epoch != self.epoch {
                self.trail.push(Change::Sum(id, *state));
                state.epoch = self.epoch;
            }
            let (up, down) = if coefficient > 0 { (raised, lowered) } else { (-lowered, -raised) };
            state.rise -= coefficient * up;
            state.fall -= coefficient * down;
            let slack = state.rise.min(state.fall);
            state.open -= closed;
            if slack < state.span || state.open == 2 && state.span > 1 && closed == 1 {
                if slack < 0 {
                    self.queues.culprit = Culprit::Sum(id);
                    return Err(Conflict);
                }
                if !sum.queued {
                    sum.queued = true;
                    self.queues.sums.push_back(id);
                }
            }
        }
        Ok(())
    }

    pub(super) fn propagate_sum(&mut self, id: u32) -> Narrowed {
        let terms = self.sums[id as usize].terms.clone();
        let narrowed = self.narrow_terms(id, &terms);
        self.sums[id as usize].queued = false;
        let span = narrowed.inspect_err(|_| self.blame(Culprit::Sum(id)))?;
        let sum = &mut self.sums[id as usize];
        if sum.state.epoch != self.epoch {
            self.trail.push(Change::Sum(id, sum.state));
            sum.state.epoch = self.epoch;
        }
        sum.state.span = span;
        if sum.state.rise.min(sum.state.fall) < span {
            sum.queued = true;
            self.queues.sums.push_back(id);
        } else if sum.state.open == 2 && sum.is_equation && span > 1 {
            sum.state.open = 0;
            self.link_last_two(&terms, self.sums[id as usize].limit);
        }
        Ok(())
    }

    /// Two variables left with unit coefficients determine each other, so their holes carry over too.
    fn link_last_two(&mut self, terms: &[SumTerm], limit: i64) {
        let mut open = terms.iter().filter(|term| !self.is_fixed(term.variable));
        if let (Some(left), Some(right)) = (open.next(), open.next())
            && left.coefficient.abs() == 1
            && right.coefficient.abs() == 1
        {
            let known =
                terms.iter().filter_map(|term| Some(term.coefficient * self.machine_value(term.variable)?));
            let offset = left.coefficient * (limit - known.sum::<i64>());
            let sign = -left.coefficient * right.coefficient;
            self.add_propagator(Offset { left: left.variable, right: right.variable, sign, offset });
        }
    }

    /// One pass over the terms. Gives a bound on how far any of them can still vary.
    fn narrow_terms(&mut self, id: u32, terms: &[SumTerm]) -> Result<i64, Conflict> {
        let mut widest = 0;
        let SumState { mut rise, mut fall, .. } = self.sums[id as usize].state;
        for &SumTerm { variable, coefficient, span } in terms {
            let slack = rise.min(fall);
            if span <= slack {
                return Ok(widest.max(span));
            }
            let (min, max, weight) = (self.min(variable), self.max(variable), coefficient.abs());
            let mut span = weight * (max - min);
            if span > slack {
                let steps = |room: i64| match room {
                    _ if room >= span => max - min,
                    _ if room < weight => 0,
                    _ if weight == 1 => room,
                    _ => room / weight,
                };
                let (above_min, below_max) = if coefficient > 0 { (rise, fall) } else { (fall, rise) };
                self.set_range(variable, max - steps(below_max), min + steps(above_min))?;
                span = weight * (self.max(variable) - self.min(variable));
                SumState { rise, fall, .. } = self.sums[id as usize].state;
            }
            widest = widest.max(span);
        }
        Ok(widest)
    }
}
