//! Numbers, and their comparison.

use std::cmp::Ordering;
use std::rc::Rc;

use dashu_base::Sign;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    /// An integer that does not fit `Int`. Build it with `Number::from`.
    Big(Rc<IBig>),
    /// A rational number that is no integer. Build it with `Number::from`.
    Ratio(Rc<RBig>),
    Float(f64),
}

impl Number {
    /// The value of an integer of either size.
    pub fn to_big(&self) -> Option<IBig> {
        match self {
            Number::Int(value) => Some(IBig::from(*value)),
            Number::Big(value) => Some(IBig::clone(value)),
            Number::Ratio(_) | Number::Float(_) => None,
        }
    }

    pub fn is_nan(&self) -> bool {
        matches!(self, Number::Float(value) if value.is_nan())
    }

    /// The standard order of terms: by value, a float before an equal integer or ratio, and NaN first.
    pub fn standard_order(&self, other: &Number) -> Ordering {
        other.is_nan().cmp(&self.is_nan()).then_with(|| match (self, other) {
            (Number::Float(left), Number::Float(right)) => left.total_cmp(right),
            (Number::Float(_), _) => self.compare_exactly(other).then(Ordering::Less),
            (_, Number::Float(_)) => self.compare_exactly(other).then(Ordering::Greater),
            _ => self.compare_exactly(other),
        })
    }

    /// As arithmetic compares. Beside a float, a ratio is first rounded to the nearest float, so that an amount of
    /// 19.99 equals the literal. NaN is less than every number.
    pub fn compare(&self, other: &Number) -> Ordering {
        match (self, other) {
            (Number::Ratio(ratio), Number::Float(float)) if nearest_is(ratio, *float) => Ordering::Equal,
            (Number::Float(float), Number::Ratio(ratio)) if nearest_is(ratio, *float) => Ordering::Equal,
            _ => self.compare_exactly(other),
        }
    }

    fn compare_exactly(&self, other: &Number) -> Ordering {
        match (self, other) {
            (Number::Int(left), Number::Int(right)) => left.cmp(right),
            (Number::Big(left), Number::Big(right)) => left.cmp(right),
            (Number::Big(left), Number::Int(_)) => IBig::cmp(left, &IBig::ZERO),
            (Number::Float(left), Number::Float(right)) => {
                left.partial_cmp(right).unwrap_or_else(|| right.is_nan().cmp(&left.is_nan()))
            }
            (Number::Float(left), Number::Int(right)) => compare_float(*left, &IBig::from(*right)),
            (Number::Float(left), Number::Big(right)) => compare_float(*left, right),
            (Number::Ratio(left), _) => compare_ratio(left, other),
            (Number::Int(_), Number::Big(_)) | (_, Number::Ratio(_) | Number::Float(_)) => {
                other.compare_exactly(self).reverse()
            }
        }
    }
}

#[inline(never)]
fn nearest_is(ratio: &RBig, float: f64) -> bool {
    float.is_finite() && ratio.to_f64().value() == float
}

#[inline(never)]
fn compare_ratio(ratio: &RBig, other: &Number) -> Ordering {
    match other {
        Number::Int(other) => ratio.cmp(&RBig::from(*other)),
        Number::Big(other) => ratio.cmp(&RBig::from(IBig::clone(other))),
        Number::Ratio(other) if *ratio == **other => Ordering::Equal,
        Number::Ratio(other) => ratio.cmp(other),
        Number::Float(other) => match RBig::try_from(*other) {
            Ok(exact) => ratio.cmp(&exact),
            Err(_) if *other > 0.0 => Ordering::Less,
            Err(_) => Ordering::Greater,
        },
    }
}

fn compare_float(float: f64, integer: &IBig) -> Ordering {
    if !float.is_finite() {
        return if float > 0.0 { Ordering::Greater } else { Ordering::Less };
    }
    let whole = float.trunc();
    let (fraction, exponent) = libm::frexp(whole);
    let mantissa = IBig::from(libm::ldexp(fraction, 53) as i64);
    let shift = (exponent - 53).unsigned_abs() as usize;
    let exact = if exponent >= 53 { mantissa << shift } else { mantissa >> shift };
    exact.cmp(integer).then(float.partial_cmp(&whole).unwrap_or(Ordering::Equal))
}

/// As it is read: `2r3`.
pub fn ratio_text(ratio: &RBig) -> String {
    format!("{}r{}", ratio.numerator(), ratio.denominator())
}

/// As a person reads it: `16.1`. One whose digits never end, or are very many, stays as `2r3`.
pub fn decimal_text(ratio: &RBig) -> String {
    const MOST_PLACES: usize = 400;
    let twos = ratio.denominator().trailing_zeros().unwrap_or(0);
    let (mut rest, mut fives) = (ratio.denominator() >> twos, 0);
    while fives < MOST_PLACES && &rest % 5_u8 == 0 {
        (rest, fives) = (rest / 5_u8, fives + 1);
    }
    let places = twos.max(fives);
    if !rest.is_one() || places > MOST_PLACES {
        return ratio_text(ratio);
    }
    let (sign, size) = ratio.numerator().clone().into_parts();
    let digits = (size * UBig::from(10_u8).pow(places) / ratio.denominator()).to_string();
    let digits = format!("{digits:0>width$}", width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{}{whole}.{fraction}", if sign == Sign::Negative { "-" } else { "" })
}

/// How many machine words its two parts have.
pub fn ratio_words(ratio: &RBig) -> usize {
    ratio.numerator().as_sign_words().1.len() + ratio.denominator().as_words().len()
}

impl From<RBig> for Number {
    fn from(value: RBig) -> Number {
        if value.is_int() { value.into_parts().0.into() } else { Number::Ratio(Rc::new(value)) }
    }
}

impl From<IBig> for Number {
    fn from(value: IBig) -> Number {
        i64::try_from(&value).map_or_else(|_| Number::Big(Rc::new(value)), Number::Int)
    }
}
