//! Numbers, and their exact comparison.

use std::cmp::Ordering;
use std::rc::Rc;

use dashu_int::IBig;

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    /// An integer that does not fit `Int`. Build it with `Number::from`.
    Big(Rc<IBig>),
    Float(f64),
}

impl Number {
    /// The value of an integer of either size.
    pub fn to_big(&self) -> Option<IBig> {
        match self {
            Number::Int(value) => Some(IBig::from(*value)),
            Number::Big(value) => Some(IBig::clone(value)),
            Number::Float(_) => None,
        }
    }

    pub fn is_nan(&self) -> bool {
        matches!(self, Number::Float(value) if value.is_nan())
    }

    /// The standard order of terms: by value, a float before an equal integer, and NaN first.
    pub fn standard_order(&self, other: &Number) -> Ordering {
        other.is_nan().cmp(&self.is_nan()).then_with(|| match (self, other) {
            (Number::Float(left), Number::Float(right)) => left.total_cmp(right),
            (Number::Float(_), _) => self.compare(other).then(Ordering::Less),
            (_, Number::Float(_)) => self.compare(other).then(Ordering::Greater),
            _ => self.compare(other),
        })
    }

    /// Compares by value, without rounding an integer to a float. NaN is less than every number.
    pub fn compare(&self, other: &Number) -> Ordering {
        match (self, other) {
            (Number::Int(left), Number::Int(right)) => left.cmp(right),
            (Number::Big(left), Number::Big(right)) => left.cmp(right),
            (Number::Big(left), Number::Int(_)) => IBig::cmp(left, &IBig::ZERO),
            (Number::Float(left), Number::Float(right)) => {
                left.partial_cmp(right).unwrap_or_else(|| right.is_nan().cmp(&left.is_nan()))
            }
            (Number::Float(left), Number::Int(right)) => compare_float(*left, &IBig::from(*right)),
            (Number::Float(left), Number::Big(right)) => compare_float(*left, right),
            (Number::Int(_), Number::Big(_)) | (_, Number::Float(_)) => other.compare(self).reverse(),
        }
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

impl From<IBig> for Number {
    fn from(value: IBig) -> Number {
        i64::try_from(&value).map_or_else(|_| Number::Big(Rc::new(value)), Number::Int)
    }
}
