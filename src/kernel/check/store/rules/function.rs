//! The functions that are not linear: interval arithmetic, then value by value where the values are few.

use super::{Status, Strength, Truth, floor_divide};
use crate::check::builtins::constraints::apply;
use crate::check::store::Unknown;
use crate::check::store::domain::{BEYOND, Domain, Supported, clamp};
use crate::check::store::domains::{Domains, Narrowed};
use crate::term::IBig;

/// Up to this many pairs of arguments are tried one by one. Fewer, where bounds alone do well.
const FEW_PAIRS: u64 = 256;
const VERY_FEW_PAIRS: u64 = 16;

/// Stands for no bound. Divided by any finite bound it is still `BEYOND`.
const ENDLESS: i128 = 1 << 122;

type Interval = (i128, i128);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Multiply,
    Quotient,
    FloorDivide,
    Modulo,
    Remainder,
    Power,
    Abs,
    Sign,
    Min,
    Max,
    /// Worked out only when its arguments are known.
    Other,
}

#[derive(Clone, Copy)]
pub struct Operation {
    kind: Kind,
    name: &'static str,
    /// A function of one argument has it in both places.
    arity: usize,
}

impl Operation {
    pub fn new(name: &'static str, arity: usize) -> Operation {
        let kind = match name {
            "*" | "mul" => Kind::Multiply,
            "//" | "/" => Kind::Quotient,
            "div" | "floordiv" => Kind::FloorDivide,
            "mod" => Kind::Modulo,
            "rem" => Kind::Remainder,
            "^" | "**" | "pow" => Kind::Power,
            "abs" => Kind::Abs,
            "sign" => Kind::Sign,
            "min" => Kind::Min,
            "max" => Kind::Max,
            _ => Kind::Other,
        };
        Operation { kind, name, arity }
    }

    /// Whether it has a value for any first argument, if the second is in this domain.
    pub fn is_total(self, right: &Domain) -> bool {
        match self.kind {
            _ if self.divides() => !right.contains(0),
            Kind::Power => right.low >= 0,
            kind => kind != Kind::Other,
        }
    }

    fn divides(self) -> bool {
        matches!(self.kind, Kind::Quotient | Kind::FloorDivide | Kind::Modulo | Kind::Remainder)
    }

    /// The value, no further out than `ENDLESS`. `None` where there is none, and for `Other`.
    fn value(self, left: i128, right: i128) -> Option<i128> {
        let quotient = || floor_divide(left.abs(), right.abs()) * left.signum() * right.signum();
        let value = match self.kind {
            _ if right == 0 && self.divides() => return None,
            Kind::Multiply => left.saturating_mul(right),
            Kind::Quotient => quotient(),
            Kind::FloorDivide => floor_divide(left, right),
            Kind::Modulo => left - floor_divide(left, right) * right,
            Kind::Remainder => left - quotient() * right,
            Kind::Power if right < 0 && left.abs() != 1 => return None,
            // Past 128 only the parity of the exponent matters.
            Kind::Power => left.saturating_pow(right.abs().min(128 + (right & 1)) as u32),
            Kind::Abs => left.abs(),
            Kind::Sign => left.signum(),
            Kind::Min => left.min(right),
            Kind::Max => left.max(right),
            Kind::Other => return None,
        };
        Some(value.clamp(-ENDLESS, ENDLESS))
    }

    pub(super) fn narrow(
        self,
        places: [Unknown; 3],
        defined: Truth,
        domains: &mut Domains,
        strength: Strength,
    ) -> Narrowed<Status> {
        let [left, right, result] = places;
        if domains.is_known(left) && domains.is_known(right) {
            let value = self.exact_value(left, right, domains)?;
            defined.settle(value.is_some(), domains)?;
            return domains.assign(result, value.unwrap_or_default()).map(|()| Status::Holds);
        }
        if strength == Strength::Sure || self.kind == Kind::Other {
            return Ok(Status::Open);
        }
        if self.is_total(&domains[right]) {
            defined.settle(true, domains)?;
        }
        if defined.value(domains) == Some(true) {
            domains.charge(24);
            self.narrow_bounds(places, domains)?;
            self.keep_supported(places, domains)?;
        }
        Ok(Status::Open)
    }

    fn exact_value(self, left: Unknown, right: Unknown, domains: &mut Domains) -> Narrowed<Option<IBig>> {
        if let (Some(left), Some(right)) = (domains[left].value(), domains[right].value())
            && let Some(value) = self.value(left.into(), right.into())
            && value.abs() < ENDLESS
        {
            return Ok(Some(value.into()));
        }
        domains.charge(40);
        let arguments =
            [left, right].into_iter().take(self.arity).filter_map(|unknown| domains.exact(unknown));
        Ok(apply(self.name, arguments.collect())?)
    }

    fn narrow_bounds(self, [left, right, result]: [Unknown; 3], domains: &mut Domains) -> Narrowed {
        if self.divides() {
            domains.remove(right, 0)?;
        }
        let [x, y, z] = [left, right, result].map(|unknown| interval(&domains[unknown]));
        let corners = || self.hull(&[x.0, x.1], &[y.0, y.1]);
        let (low, high) = match self.kind {
            Kind::Multiply => {
                for (own, other) in [(left, right), (right, left)] {
                    narrow_factor(own, other, result, domains)?;
                }
                corners()
            }
            Kind::Quotient | Kind::FloorDivide => {
                // The dividend is the quotient times the divisor, plus what is left over.
                let (low, high) = Operation { kind: Kind::Multiply, ..self }.hull(&[z.0, z.1], &[y.0, y.1]);
                let most = magnitude(y) - 1;
                let only_adds = y.0 > 0 && (self.kind == Kind::FloorDivide || x.0 >= 0 || z.0 > 0);
                if most < BEYOND.into() {
                    domains.bound(left, if only_adds { low } else { low - most }, high + most)?;
                }
                self.hull(&[x.0, x.1], &[y.0, y.1, nearest(-1, y), nearest(1, y)])
            }
            Kind::Modulo if x.0 < 0 || y.0 < 0 => ((y.0 + 1).min(0), (y.1 - 1).max(0)),
            Kind::Modulo | Kind::Remainder => {
                if x.0 >= 0 && y.0 > 0 && y.0 == y.1 {
                    narrow_dividend(left, y.0, z, domains)?;
                }
                let most = magnitude(y) - 1;
                (x.0.clamp(-most, 0), x.1.clamp(0, most))
            }
            Kind::Power if y.0 >= 0 => {
                self.narrow_power([left, right], [x, y, z], domains)?;
                let bases = [x.0, x.1, nearest(-1, x), nearest(0, x), nearest(1, x)];
                self.hull(&bases, &[y.0, y.1, nearest(y.0 + 1, y), nearest(y.1 - 1, y)])
            }
            Kind::Abs => {
                domains.at_least(result, 0)?;
                domains.restrict(left, &both_signs(&domains[result]))?;
                return domains.restrict(result, &both_signs(&domains[left]));
            }
            Kind::Min | Kind::Max => {
                let is_min = self.kind == Kind::Min;
                for (own, other) in [(left, y), (right, x)] {
                    let must_be_result = other.0 > z.1 || other.1 < z.0;
                    let low = if is_min || must_be_result { z.0 } else { -ENDLESS };
                    domains.bound(own, low, if !is_min || must_be_result { z.1 } else { ENDLESS })?;
                }
                corners()
            }
            Kind::Sign => corners(),
            Kind::Power | Kind::Other => return Ok(()),
        };
        domains.bound(result, low, high)
    }

    /// The least and the greatest value at these arguments, which must include the extremes.
    fn hull(self, lefts: &[i128], rights: &[i128]) -> Interval {
        let values =
            lefts.iter().flat_map(|&left| rights.iter().filter_map(move |&right| self.value(left, right)));
        values.fold((ENDLESS, -ENDLESS), |(low, high), value| (low.min(value), high.max(value)))
    }

    /// Roots and logarithms by bisection. The exponent is not negative.
    fn narrow_power(
        self,
        [base, exponent]: [Unknown; 2],
        [x, y, z]: [Interval; 3],
        domains: &mut Domains,
    ) -> Narrowed {
        let power = |base, exponent| self.value(base, exponent).unwrap_or(0);
        let most = magnitude(z);
        domains.charge(40);
        if y.0 > 0 && most < ENDLESS {
            let root = last_where((0, most.min(magnitude(x))), |base| power(base, y.0) <= most);
            domains.bound(base, -root, root)?;
        }
        if x.0 >= 0 && power(x.0, y.1) < z.0 && y.0 > 0 && y.1 < ENDLESS {
            domains.at_least(base, last_where((x.0, z.0), |base| power(base, y.1) < z.0) + 1)?;
        }
        if x.0 >= 2 && most < ENDLESS {
            domains.at_most(exponent, last_where((0, 64), |exponent| power(x.0, exponent) <= most))?;
        }
        Ok(())
    }

    fn keep_supported(self, places: [Unknown; 3], domains: &mut Domains) -> Narrowed {
        let [left, right, result] = places.map(|unknown| &domains[unknown]);
        let is_same = places[0] == places[1];
        let pairs = left.size().saturating_mul(if is_same { 1 } else { right.size() });
        let is_monotonic = matches!(self.kind, Kind::Multiply | Kind::Min | Kind::Max | Kind::Power);
        let most = if is_monotonic && !result.is_small() { VERY_FEW_PAIRS } else { FEW_PAIRS };
        if pairs > most || !left.is_finite() || !right.is_finite() || self.kind == Kind::Abs {
            return Ok(());
        }
        let mut kept = [left, right, result].map(Supported::among);
        for x in left.values() {
            let rights = if is_same { &Domain::single(x) } else { right };
            for y in rights.values() {
                if let Some(z) = self.value(x.into(), y.into()).map(clamp).filter(|&z| result.contains(z)) {
                    kept[0].add(x);
                    kept[1].add(y);
                    kept[2].add(z);
                }
            }
        }
        domains.charge(3 * pairs as usize);
        places.into_iter().zip(kept).try_for_each(|(unknown, kept)| domains.restrict(unknown, &kept.domain()))
    }
}

fn interval(domain: &Domain) -> Interval {
    let low = if domain.low == -BEYOND { -ENDLESS } else { domain.low.into() };
    (low, if domain.high == BEYOND { ENDLESS } else { domain.high.into() })
}

fn magnitude((low, high): Interval) -> i128 {
    low.abs().max(high.abs())
}

fn nearest(value: i128, (low, high): Interval) -> i128 {
    value.clamp(low, high)
}

fn both_signs(domain: &Domain) -> Domain {
    if domain.low > -64 && domain.high < 64 {
        let bits = domain.window(-64);
        return Domain::of_bits(-64, bits | bits.reverse_bits() << 1);
    }
    Domain::of_ranges(domain.ranges().flat_map(|(low, high)| [(low, high), (-high, -low)]).collect())
}

/// The test is true up to some place and false after it. Gives the low end if it is never true.
fn last_where((mut low, mut high): Interval, holds: impl Fn(i128) -> bool) -> i128 {
    if holds(high) {
        return high;
    }
    while low + 1 < high {
        let middle = low + (high - low) / 2;
        if holds(middle) { low = middle } else { high = middle }
    }
    low
}

fn narrow_factor(own: Unknown, other: Unknown, product: Unknown, domains: &mut Domains) -> Narrowed {
    if !domains[product].contains(0) {
        domains.remove(other, 0)?;
    }
    if domains[other].contains(0) {
        return Ok(());
    }
    let (y, z) = (interval(&domains[other]), interval(&domains[product]));
    let (mut low, mut high) = (ENDLESS, -ENDLESS);
    let ends = if y.0 > 0 || y.1 < 0 { &[y.0, y.1][..] } else { &[-1, 1] };
    for &divisor in ends {
        for dividend in [z.0, z.1] {
            low = low.min(-floor_divide(-dividend, divisor));
            high = high.max(floor_divide(dividend, divisor));
        }
    }
    domains.bound(own, low, high)
}

/// Moves the bounds of a dividend that is not negative to where the remainder is within its own.
fn narrow_dividend(
    dividend: Unknown,
    divisor: i128,
    (least, most): Interval,
    domains: &mut Domains,
) -> Narrowed {
    let (least, most) = (least.max(0), most.min(divisor - 1));
    let (low, high) = interval(&domains[dividend]);
    let [first, last] = [low, high].map(|end| floor_divide(end, divisor) * divisor);
    domains.at_least(dividend, first + least + if low - first > most { divisor } else { 0 })?;
    domains.at_most(dividend, last + most - if high - last < least { divisor } else { 0 })
}
