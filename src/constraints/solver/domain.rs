//! Machine domains: bounds, with a bitset when they are close and a list of gaps when they are not.

use super::{Change, Culprit, Event, Solver, Variable};
use crate::constraints::int::{INFINITY, LIMIT};
use crate::constraints::ranges::Ranges;
use crate::constraints::{Conflict, Int, Narrowed, require};

const WIDTH: i64 = u128::BITS as i64;

/// A bound of `LIMIT` or more in size says only that the true bound is not a machine value. The other
/// bound on that side is then infinite, so `min == max` always means one known value.
#[derive(Clone, Copy)]
pub(super) struct Domain {
    pub min: i64,
    pub max: i64,
    /// Bit `i` stands for `min + i`. Unused unless the domain is narrow.
    bits: [u64; 2],
    /// How many values between the bounds are in gaps. Unused if the domain is narrow.
    missing: i64,
    /// When it was last trailed.
    epoch: u64,
}

/// The lowest `count` bits, for a count from 1 to 128.
#[inline]
fn low_bits(count: i64) -> u128 {
    u128::MAX >> (WIDTH - count)
}

impl Domain {
    pub fn between(min: i64, max: i64, epoch: u64) -> Domain {
        let mut domain = Domain { min, max, bits: [0; 2], missing: 0, epoch };
        if domain.is_narrow() {
            domain.set_bits(low_bits(max - min + 1));
        }
        domain
    }

    #[inline]
    fn is_narrow(&self) -> bool {
        self.max - self.min < WIDTH
    }

    #[inline]
    fn bits(&self) -> u128 {
        u128::from(self.bits[0]) | u128::from(self.bits[1]) << 64
    }

    #[inline]
    fn set_bits(&mut self, bits: u128) {
        self.bits = [bits as u64, (bits >> 64) as u64];
    }

    #[inline]
    fn has_bit(&self, place: i64) -> bool {
        self.bits[(place >> 6) as usize & 1] >> (place & 63) & 1 != 0
    }
}

impl Solver {
    #[inline]
    pub(in crate::constraints) fn min(&self, variable: Variable) -> i64 {
        self.domains[variable.index()].min
    }

    #[inline]
    pub(in crate::constraints) fn max(&self, variable: Variable) -> i64 {
        self.domains[variable.index()].max
    }

    /// The variable's one value, if it is a machine value.
    #[inline]
    pub fn machine_value(&self, variable: Variable) -> Option<i64> {
        let domain = &self.domains[variable.index()];
        (domain.min == domain.max).then_some(domain.min)
    }

    #[inline]
    pub(in crate::constraints) fn is_fixed(&self, variable: Variable) -> bool {
        self.machine_value(variable).is_some()
    }

    /// Whether all its values are machine values.
    #[inline]
    pub(in crate::constraints) fn is_bounded(&self, variable: Variable) -> bool {
        self.min(variable) > -LIMIT && self.max(variable) < LIMIT
    }

    /// The size of the machine domain, which is enormous unless the variable is bounded.
    #[inline]
    pub(in crate::constraints) fn size(&self, variable: Variable) -> u64 {
        let domain = &self.domains[variable.index()];
        if domain.is_narrow() {
            u64::from(domain.bits().count_ones())
        } else {
            (domain.max - domain.min + 1 - domain.missing) as u64
        }
    }

    #[inline]
    pub(in crate::constraints) fn contains(&self, variable: Variable, value: i64) -> bool {
        let domain = &self.domains[variable.index()];
        if value < domain.min || value > domain.max {
            return false;
        }
        if domain.is_narrow() {
            return domain.has_bit(value - domain.min);
        }
        self.gaps_from(variable, value).first().is_none_or(|gap| gap.0 > value)
    }

    /// `contains`, but true in the gaps of a wide domain. It has no branch to mispredict.
    #[inline]
    pub(super) fn may_contain(&self, variable: Variable, value: i64) -> bool {
        let domain = &self.domains[variable.index()];
        let place = value - domain.min;
        (place as u64 <= (domain.max - domain.min) as u64) & (!domain.is_narrow() | domain.has_bit(place))
    }

    /// The gaps that end at the value or later.
    fn gaps_from(&self, variable: Variable, value: i64) -> &[(i64, i64)] {
        let gaps = &self.links[variable.index()].gaps;
        &gaps[gaps.partition_point(|gap| gap.1 < value)..]
    }

    /// The domain as a bitset whose bit 0 is the minimum, if it is narrow.
    #[inline]
    pub(in crate::constraints) fn bitset(&self, variable: Variable) -> Option<u128> {
        let domain = &self.domains[variable.index()];
        domain.is_narrow().then(|| domain.bits())
    }

    pub(in crate::constraints) fn ranges(&self, variable: Variable) -> Ranges {
        let domain = &self.domains[variable.index()];
        let mut ranges = Ranges::default();
        let mut start = domain.min;
        if domain.is_narrow() {
            let mut bits = domain.bits();
            while bits != 0 {
                let run = bits.trailing_ones();
                ranges.push(start, start + i64::from(run) - 1);
                bits = bits.unbounded_shr(run);
                let gap = bits.trailing_zeros();
                bits = bits.unbounded_shr(gap);
                start += i64::from(run + gap);
            }
            return ranges;
        }
        for gap in self.gaps_from(variable, start).iter().take_while(|gap| gap.0 < domain.max) {
            ranges.push(start, gap.0 - 1);
            start = gap.1 + 1;
        }
        ranges.push(start, domain.max);
        // This cannot stop here, but the solver stays exhausted.
        let _ = self.visit(self.links[variable.index()].gaps.len());
        ranges
    }

    /// The domain, after trailing it.
    #[inline]
    fn edit(&mut self, variable: Variable) -> &mut Domain {
        let domain = &mut self.domains[variable.index()];
        if domain.epoch != self.epoch {
            self.trail.push(Change::Domain(variable, *domain));
            domain.epoch = self.epoch;
        }
        domain
    }

    #[inline]
    pub(super) fn wiped_out(&mut self, variable: Variable) -> Narrowed {
        self.queues.culprit = Culprit::Variable(variable);
        Err(Conflict)
    }

    #[inline]
    pub(in crate::constraints) fn set_min(&mut self, variable: Variable, min: i64) -> Narrowed {
        if min <= self.min(variable) { Ok(()) } else { self.narrow(variable, min, INFINITY) }
    }

    #[inline]
    pub(in crate::constraints) fn set_max(&mut self, variable: Variable, max: i64) -> Narrowed {
        if max >= self.max(variable) { Ok(()) } else { self.narrow(variable, -INFINITY, max) }
    }

    #[inline]
    pub(in crate::constraints) fn assign(&mut self, variable: Variable, value: i64) -> Narrowed {
        self.set_range(variable, value, value)
    }

    /// For an unbounded variable, a new bound must be a machine value, or `LIMIT` in size.
    #[inline]
    pub(in crate::constraints) fn set_range(&mut self, variable: Variable, min: i64, max: i64) -> Narrowed {
        let domain = &self.domains[variable.index()];
        if min <= domain.min && max >= domain.max { Ok(()) } else { self.narrow(variable, min, max) }
    }

    fn narrow(&mut self, variable: Variable, min: i64, max: i64) -> Narrowed {
        let old = &self.domains[variable.index()];
        let (min, max) = (min.max(old.min), max.min(old.max));
        if min > max {
            return self.wiped_out(variable);
        }
        if !old.is_narrow() {
            return self.narrow_past_gaps(variable, min, max);
        }
        if old.bits[1] == 0 {
            let bits = old.bits[0] >> (min - old.min) & u64::MAX >> (63 - (max - min));
            return self.replace_word(variable, min, bits);
        }
        self.replace_bits(variable, min, old.bits() >> (min - old.min) & low_bits(max - min + 1))
    }

    #[inline(never)]
    fn narrow_past_gaps(&mut self, variable: Variable, mut min: i64, mut max: i64) -> Narrowed {
        let old = self.domains[variable.index()];
        let mut gaps = self.gaps_from(variable, old.min);
        gaps = &gaps[..gaps.partition_point(|gap| gap.0 < old.max)];
        let mut missing = old.missing;
        while let [(low, high), rest @ ..] = gaps
            && *low <= min
        {
            (min, missing, gaps) = (min.max(high + 1), missing - (high - low + 1), rest);
        }
        while let [rest @ .., (low, high)] = gaps
            && *high >= max
        {
            (max, missing, gaps) = (max.min(low - 1), missing - (high - low + 1), rest);
        }
        if min > max {
            return self.wiped_out(variable);
        }
        let mut new = Domain { missing, ..Domain::between(min, max, self.epoch) };
        if new.is_narrow() {
            let absent =
                gaps.iter().fold(0, |bits, (low, high)| bits | low_bits(high - low + 1) << (low - min));
            new.set_bits(new.bits() & !absent);
        }
        *self.edit(variable) = new;
        if min == LIMIT || max == -LIMIT {
            self.notice_known_at_limit(variable);
        }
        self.bounds_changed(variable, min - old.min, old.max - max)
    }

    /// `replace_bits` for the common case of one word.
    #[inline]
    fn replace_word(&mut self, variable: Variable, base: i64, bits: u64) -> Narrowed {
        if bits == 0 {
            return self.wiped_out(variable);
        }
        let skipped = bits.trailing_zeros();
        self.replace(
            variable,
            base + i64::from(skipped),
            base + i64::from(bits.ilog2()),
            [bits >> skipped, 0],
        )
    }

    /// Replaces a narrow domain by a proper subset, whose bit 0 is `base`.
    fn replace_bits(&mut self, variable: Variable, base: i64, bits: u128) -> Narrowed {
        if let Ok(word) = u64::try_from(bits) {
            return self.replace_word(variable, base, word);
        }
        let skipped = bits.trailing_zeros();
        let words = [(bits >> skipped) as u64, (bits >> skipped >> 64) as u64];
        self.replace(variable, base + i64::from(skipped), base + i64::from(bits.ilog2()), words)
    }

    #[inline]
    fn replace(&mut self, variable: Variable, min: i64, max: i64, bits: [u64; 2]) -> Narrowed {
        let domain = self.edit(variable);
        let (raised, lowered) = (min - domain.min, domain.max - max);
        (domain.min, domain.max, domain.bits) = (min, max, bits);
        if raised == 0 && lowered == 0 {
            self.wake_watchers(variable, Event::Domain);
            return Ok(());
        }
        self.bounds_changed(variable, raised, lowered)
    }

    #[inline]
    fn bounds_changed(&mut self, variable: Variable, raised: i64, lowered: i64) -> Narrowed {
        if self.is_fixed(variable) {
            self.fixed.push(variable);
            self.wake_watchers(variable, Event::Fixed);
        } else {
            self.wake_watchers(variable, Event::Bounds);
        }
        self.update_sums(variable, raised, lowered)
    }

    /// Keeps the values `base + i` of a narrow domain for which bit `i` of the mask is set.
    #[inline]
    pub(in crate::constraints) fn keep_bits(
        &mut self,
        variable: Variable,
        base: i64,
        mask: u128,
    ) -> Narrowed {
        let domain = &self.domains[variable.index()];
        let aligned = match domain.min - base {
            shift @ 0..WIDTH => mask >> shift,
            shift @ -127..0 => mask << -shift,
            _ => 0,
        };
        let kept = domain.bits() & aligned;
        if kept == domain.bits() { Ok(()) } else { self.replace_bits(variable, domain.min, kept) }
    }

    /// Removes a value: a machine value, unless the variable is bounded.
    #[inline]
    pub(in crate::constraints) fn remove(&mut self, variable: Variable, value: i64) -> Narrowed {
        let domain = &self.domains[variable.index()];
        if value < domain.min
            || value > domain.max
            || domain.is_narrow() && !domain.has_bit(value - domain.min)
        {
            return Ok(());
        }
        self.remove_candidate(variable, value)
    }

    fn remove_candidate(&mut self, variable: Variable, value: i64) -> Narrowed {
        let domain = &self.domains[variable.index()];
        if !domain.is_narrow() {
            return self.remove_range(variable, value, value);
        }
        let place = value - domain.min;
        if value == domain.min || value == domain.max {
            return match domain.bits {
                [word, 0] => self.replace_word(variable, domain.min, word & !(1 << place)),
                _ => self.replace_bits(variable, domain.min, domain.bits() & !(1 << place)),
            };
        }
        self.edit(variable).bits[(place >> 6) as usize & 1] &= !(1 << (place & 63));
        self.wake_watchers(variable, Event::Domain);
        Ok(())
    }

    /// Removes machine values. An infinite end takes everything on its side.
    pub(in crate::constraints) fn remove_range(
        &mut self,
        variable: Variable,
        low: i64,
        high: i64,
    ) -> Narrowed {
        let domain = self.domains[variable.index()];
        if low > high || high < domain.min || low > domain.max {
            return Ok(());
        }
        match (low <= domain.min, high >= domain.max) {
            (true, true) => return self.wiped_out(variable),
            (true, false) => return self.set_lower(variable, &Int::Small(high + 1)),
            (false, true) => return self.set_upper(variable, &Int::Small(low - 1)),
            (false, false) => {}
        }
        if domain.is_narrow() {
            return self.keep_bits(variable, domain.min, !(low_bits(high - low + 1) << (low - domain.min)));
        }
        let mut start = low;
        while start <= high {
            let gaps = &mut self.links[variable.index()].gaps;
            let place = gaps.partition_point(|gap| gap.1 < start);
            let next = gaps.get(place).copied().unwrap_or((INFINITY, INFINITY));
            // A new gap moves those after it.
            let visits = 1 + (gaps.len() - place) / 32;
            if start < next.0 {
                let end = high.min(next.0 - 1);
                gaps.insert(place, (start, end));
                self.trail.push(Change::Gap(variable, place));
                self.edit(variable).missing += end - start + 1;
                self.wake_watchers(variable, Event::Domain);
                self.afford(0)?;
            }
            self.visit(visits)?;
            start = next.1 + 1;
        }
        Ok(())
    }

    /// Keeps only the values that the ranges cover.
    pub(in crate::constraints) fn restrict(&mut self, variable: Variable, allowed: &Ranges) -> Narrowed {
        let parts = allowed.parts();
        require(!parts.is_empty())?;
        self.set_range(variable, parts[0].0, parts[parts.len() - 1].1)?;
        allowed.gaps().try_for_each(|(low, high)| self.remove_range(variable, low, high))
    }

    /// Whether `left` may equal `right + offset`.
    pub(in crate::constraints) fn overlap(&self, left: Variable, right: Variable, offset: i64) -> bool {
        let shift = self.min(right) + offset - self.min(left);
        match (self.bitset(left), self.bitset(right)) {
            (Some(left), Some(right)) => match shift {
                0..WIDTH => left >> shift & right != 0,
                -127..0 => right >> -shift & left != 0,
                _ => false,
            },
            _ => self.ranges(left).meets(&self.ranges(right).mapped(1, offset)),
        }
    }

    /// Keeps the values of `target` that are `sign * x + offset` for some value `x` of `source`.
    pub(in crate::constraints) fn keep_image(
        &mut self,
        target: Variable,
        source: Variable,
        sign: i64,
        offset: i64,
    ) -> Narrowed {
        let (min, max) = (self.min(source), self.max(source));
        match (self.bitset(target), self.bitset(source)) {
            (Some(_), Some(bits)) if sign > 0 => self.keep_bits(target, min + offset, bits),
            (Some(_), Some(bits)) => {
                self.keep_bits(target, offset - max, bits.reverse_bits() >> (WIDTH - 1 - (max - min)))
            }
            _ => self.restrict(target, &self.ranges(source).mapped(sign, offset)),
        }
    }
}
