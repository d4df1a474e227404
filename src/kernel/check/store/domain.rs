//! A set of integers: a bit set if its span is small, otherwise ranges.
//!
//! `BEYOND` stands for every integer from there up, and `-BEYOND` for every one from there down. So all
//! bounds are machine integers, and a set that holds either is not finite, even if it holds nothing else.

use std::rc::Rc;

pub const BEYOND: i64 = 1 << 60;
const BITS: i64 = u128::BITS as i64;

/// Both ends are included.
pub type Range = (i64, i64);

/// The value that stands for this integer.
pub fn clamp(value: i128) -> i64 {
    value.clamp((-BEYOND).into(), BEYOND.into()) as i64
}

/// The places of the bits that are set.
pub fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// The bits of a range, counted from `base`.
fn mask(base: i64, (low, high): Range) -> u128 {
    let (first, last) = ((low - base).max(0), (high - base).min(BITS - 1));
    if first > last { 0 } else { (u128::MAX << first) & (u128::MAX >> (BITS - 1 - last)) }
}

#[derive(Clone, Debug)]
pub struct Domain {
    pub low: i64,
    pub high: i64,
    /// The members from `low` on, if the span is small. Otherwise zero.
    bits: u128,
    /// The members of a wide set with holes. The ranges may reach past its bounds.
    parts: Option<Rc<Vec<Range>>>,
}

impl Domain {
    pub const ALL: Domain = Domain { low: -BEYOND, high: BEYOND, bits: 0, parts: None };
    const EMPTY: Domain = Domain { low: 1, high: 0, bits: 0, parts: None };

    pub fn between(low: i64, high: i64) -> Domain {
        if high - low < BITS {
            return Domain::of_bits(low, mask(low, (low, high)));
        }
        Domain { low, high, bits: 0, parts: None }
    }

    pub fn single(value: i64) -> Domain {
        Domain { low: value, high: value, bits: 1, parts: None }
    }

    pub fn of_bits(base: i64, bits: u128) -> Domain {
        if bits == 0 {
            return Domain::EMPTY;
        }
        let (first, last) = (i64::from(bits.trailing_zeros()), i64::from(bits.ilog2()));
        Domain { low: base + first, high: base + last, bits: bits >> first, parts: None }
    }

    /// The ranges may overlap, be empty, and come in any order.
    pub fn of_ranges(mut ranges: Vec<Range>) -> Domain {
        ranges.retain(|(low, high)| low <= high);
        ranges.sort_unstable();
        ranges.dedup_by(|later, earlier| {
            let touches = later.0 <= earlier.1 + 1;
            if touches {
                earlier.1 = earlier.1.max(later.1);
            }
            touches
        });
        match ranges[..] {
            [] => Domain::EMPTY,
            [(low, high)] => Domain::between(low, high),
            [(low, _), .., (_, high)] if high - low < BITS => {
                Domain::of_bits(low, ranges.iter().fold(0, |bits, &range| bits | mask(low, range)))
            }
            [(low, _), .., (_, high)] => {
                ranges.shrink_to_fit();
                Domain { low, high, bits: 0, parts: Some(Rc::new(ranges)) }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    pub fn is_small(&self) -> bool {
        self.high - self.low < BITS
    }

    pub fn is_finite(&self) -> bool {
        -BEYOND < self.low && self.high < BEYOND
    }

    pub fn value(&self) -> Option<i64> {
        (self.low == self.high && self.is_finite()).then_some(self.low)
    }

    pub fn size(&self) -> u64 {
        if self.is_small() {
            return self.bits.count_ones().into();
        }
        if self.parts.is_none() {
            return self.high.abs_diff(self.low) + 1;
        }
        self.ranges().map(|(low, high)| high.abs_diff(low) + 1).sum()
    }

    /// How many ranges it keeps on the heap.
    pub fn heap_ranges(&self) -> usize {
        self.parts.as_ref().map_or(0, |parts| parts.len())
    }

    pub fn contains(&self, value: i64) -> bool {
        if value < self.low || self.high < value {
            false
        } else if self.is_small() {
            self.bits >> (value - self.low) & 1 == 1
        } else {
            self.parts
                .as_ref()
                .is_none_or(|parts| parts[parts.partition_point(|part| part.1 < value)].0 <= value)
        }
    }

    fn parts_meeting(&self, low: i64, high: i64) -> &[Range] {
        let Some(parts) = &self.parts else { return &[] };
        let rest = &parts[parts.partition_point(|part| part.1 < low)..];
        &rest[..rest.partition_point(|part| part.0 <= high)]
    }

    /// Increasing and apart.
    pub fn ranges(&self) -> impl Iterator<Item = Range> {
        let mut whole = (!self.is_small() && self.parts.is_none()).then_some((self.low, self.high));
        let mut parts =
            if self.parts.is_some() { self.parts_meeting(self.low, self.high) } else { &[] }.iter();
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            if bits == 0 {
                let part = whole.take().or_else(|| parts.next().copied())?;
                return Some((part.0.max(self.low), part.1.min(self.high)));
            }
            let start = bits.trailing_zeros();
            let (low, length) = (self.low + i64::from(start), (bits >> start).trailing_ones());
            bits &= bits.wrapping_add(1 << start);
            Some((low, low + i64::from(length) - 1))
        })
    }

    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.ranges().flat_map(|(low, high)| low..=high)
    }

    /// The members among the 128 integers from `base`, as bits.
    pub fn window(&self, base: i64) -> u128 {
        if self.is_small() {
            let distance = self.low.abs_diff(base).min(BITS as u64) as u32;
            let shift = if self.low < base { u128::unbounded_shr } else { u128::unbounded_shl };
            return shift(self.bits, distance);
        }
        let parts =
            self.parts_meeting(base, base + BITS).iter().fold(0, |bits, &part| bits | mask(base, part));
        mask(base, (self.low, self.high)) & if self.parts.is_some() { parts } else { u128::MAX }
    }

    pub fn within(&self, low: i64, high: i64) -> Domain {
        let (low, high) = (low.max(self.low), high.min(self.high));
        if high - low < BITS {
            return Domain::of_bits(low, self.window(low) & mask(low, (low, high)));
        }
        match *self.parts_meeting(low, high) {
            [] if self.parts.is_none() => Domain::between(low, high),
            [] => Domain::EMPTY,
            [only] => Domain::between(low.max(only.0), high.min(only.1)),
            [first, .., last] => {
                let (low, high) = (low.max(first.0), high.min(last.1));
                if high - low < BITS {
                    return Domain::of_bits(low, self.window(low) & mask(low, (low, high)));
                }
                Domain { low, high, bits: 0, parts: self.parts.clone() }
            }
        }
    }

    pub fn intersection(&self, other: &Domain) -> Domain {
        for (one, other) in [(self, other), (other, self)] {
            if one.is_small() {
                return Domain::of_bits(one.low, one.bits & other.window(one.low));
            }
            if one.parts.is_none() {
                return other.within(one.low, one.high);
            }
        }
        let mut common = Vec::new();
        for (low, high) in self.within(other.low, other.high).ranges() {
            common.extend(
                other.parts_meeting(low, high).iter().map(|part| (low.max(part.0), high.min(part.1))),
            );
        }
        Domain::of_ranges(common)
    }

    /// The value is a member, and finite.
    pub fn without(&self, value: i64) -> Domain {
        if self.is_small() {
            return Domain::of_bits(self.low, self.bits & !(1 << (value - self.low)));
        }
        let sides = |(low, high): Range| [(low, high.min(value - 1)), (low.max(value + 1), high)];
        Domain::of_ranges(self.ranges().flat_map(sides).collect())
    }

    /// Right only for a set that has all or none of the integers that each `BEYOND` stands for.
    pub fn complement(&self) -> Domain {
        let lows = std::iter::once(-BEYOND).chain(self.ranges().map(|range| range.1 + 1));
        let highs = self.ranges().map(|range| range.0 - 1).chain([BEYOND]);
        Domain::of_ranges(lows.zip(highs).collect())
    }

    /// Each member, negated or not, plus the offset. The set is finite.
    pub fn image(&self, negate: bool, offset: i128) -> Domain {
        let moved = |(low, high): Range| {
            let (low, high) = if negate { (-high, -low) } else { (low, high) };
            (clamp(offset + i128::from(low)), clamp(offset + i128::from(high)))
        };
        let (low, high) = moved((self.low, self.high));
        if !self.is_small() || high - low != self.high - self.low {
            return Domain::of_ranges(self.ranges().map(moved).collect());
        }
        Domain::of_bits(
            low,
            if negate { self.bits.reverse_bits() >> self.bits.leading_zeros() } else { self.bits },
        )
    }
}

/// Gathers the members of a domain for which a rule has found support. It may keep others too.
pub struct Supported {
    /// Where the bits begin, if the domain is small.
    base: Option<i64>,
    bits: u128,
    ranges: Vec<Range>,
}

impl Supported {
    pub fn among(domain: &Domain) -> Supported {
        Supported { base: domain.is_small().then_some(domain.low), bits: 0, ranges: Vec::new() }
    }

    /// The value is a member.
    pub fn add(&mut self, value: i64) {
        match self.base {
            Some(base) => self.bits |= 1 << (value - base),
            None => self.ranges.push((value, value)),
        }
    }

    pub fn add_all(&mut self, values: &Domain) {
        const MANY: usize = 1 << 16;
        match self.base {
            Some(base) => self.bits |= values.window(base),
            None if self.ranges.len() > MANY => self.ranges.push((values.low, values.high)),
            None => self.ranges.extend(values.ranges()),
        }
    }

    pub fn domain(self) -> Domain {
        match self.base {
            Some(base) => Domain::of_bits(base, self.bits),
            None => Domain::of_ranges(self.ranges),
        }
    }
}
