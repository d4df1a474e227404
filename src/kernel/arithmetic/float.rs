//! Floats: conversions, and the functions that both notations have under one name.

use std::f64::consts;

use dashu_base::BitTest;

use super::{ArithmeticError, Outcome, Row, days, integer, rational};
use crate::term::{IBig, Number};

pub(super) const ROWS: &[Row] = &[
    ("pi", 0, 0, |_| Ok(Number::Float(consts::PI))),
    ("e", 0, 0, |_| Ok(Number::Float(consts::E))),
    ("float", 1, 1, |x| unary(x, |value| value)),
    ("floor", 1, 1, |x| whole(x, libm::floor)),
    ("ceil", 1, 1, |x| whole(x, libm::ceil)),
    ("trunc", 1, 1, |x| whole(x, libm::trunc)),
    ("sqrt", 1, 1, |x| unary(x, libm::sqrt)),
    ("exp", 1, 1, |x| unary(x, exp)),
    ("log", 1, 1, |x| logarithm(&x[0], libm::log).map(Number::Float)),
    ("log2", 1, 1, |x| logarithm(&x[0], libm::log2).map(Number::Float)),
    ("log10", 1, 1, |x| logarithm(&x[0], libm::log10).map(Number::Float)),
    ("sin", 1, 1, |x| unary(x, libm::sin)),
    ("cos", 1, 1, |x| unary(x, libm::cos)),
    ("tan", 1, 1, |x| unary(x, libm::tan)),
    ("asin", 1, 1, |x| unary(x, libm::asin)),
    ("acos", 1, 1, |x| unary(x, libm::acos)),
    ("atan", 1, 1, |x| unary(x, libm::atan)),
    ("atan2", 2, 2, |x| binary(x, libm::atan2)),
    ("sinh", 1, 1, |x| unary(x, libm::sinh)),
    ("cosh", 1, 1, |x| unary(x, libm::cosh)),
    ("tanh", 1, 1, |x| unary(x, libm::tanh)),
    ("copysign", 2, 2, |x| binary(x, libm::copysign)),
    ("date", 3, 3, days::day_number),
];

/// `libm` is one bit off at 1, which is where people look.
fn exp(value: f64) -> f64 {
    if value == 1.0 { consts::E } else { libm::exp(value) }
}

pub(super) fn of(number: &Number) -> Result<f64, ArithmeticError> {
    match number {
        Number::Float(value) => Ok(*value),
        Number::Int(value) => Ok(*value as f64),
        Number::Big(value) => Some(value.to_f64().value())
            .filter(|value| value.is_finite())
            .ok_or(ArithmeticError::FloatOverflow),
        Number::Ratio(value) => {
            let (numerator, denominator) = rational::parts(value);
            of(&integer::ratio(numerator, denominator)?)
        }
    }
}

pub(super) fn is_zero(number: &Number) -> bool {
    matches!(number, Number::Int(0) | Number::Float(0.0))
}

/// Infinity and NaN pass through a function, but are never made by one.
pub(super) fn checked(result: f64, arguments: &[Number]) -> Outcome {
    let given =
        |test: fn(f64) -> bool| arguments.iter().any(|x| matches!(x, Number::Float(value) if test(*value)));
    if result.is_nan() && !given(f64::is_nan) {
        Err(ArithmeticError::Undefined)
    } else if result.is_infinite() && !given(f64::is_infinite) {
        Err(ArithmeticError::FloatOverflow)
    } else if result.is_nan() {
        // The sign of a NaN is not written, so a proof could not show it.
        Ok(Number::Float(f64::NAN))
    } else {
        Ok(Number::Float(result))
    }
}

pub(super) fn unary(arguments: &[Number], function: fn(f64) -> f64) -> Outcome {
    checked(function(of(&arguments[0])?), arguments)
}

pub(super) fn binary(arguments: &[Number], function: fn(f64, f64) -> f64) -> Outcome {
    checked(function(of(&arguments[0])?, of(&arguments[1])?), arguments)
}

pub(super) fn divide(arguments: &[Number]) -> Outcome {
    const EXACT: std::ops::RangeInclusive<i64> = -(1 << 53)..=1 << 53;
    match arguments {
        [_, divisor] if is_zero(divisor) => Err(ArithmeticError::ZeroDivisor),
        [Number::Int(left), Number::Int(right)] if EXACT.contains(left) && EXACT.contains(right) => {
            Ok(Number::Float(*left as f64 / *right as f64))
        }
        [Number::Float(_), _] | [_, Number::Float(_)] => binary(arguments, |left, right| left / right),
        [Number::Ratio(_), _] | [_, Number::Ratio(_)] => rational::divide(arguments),
        _ => integer::ratio(&*integer::of(&arguments[0])?, &*integer::of(&arguments[1])?),
    }
}

pub(super) fn power(arguments: &[Number]) -> Outcome {
    if is_zero(&arguments[0]) && integer::is_negative(&arguments[1]) {
        return Err(ArithmeticError::ZeroDivisor);
    }
    binary(arguments, libm::pow)
}

/// The integer that `rounding` gives.
pub(super) fn whole(arguments: &[Number], rounding: fn(f64) -> f64) -> Outcome {
    let value = match &arguments[0] {
        Number::Float(value) => rounding(*value),
        Number::Ratio(value) => return rational::whole(value, rounding),
        integer => return Ok(integer.clone()),
    };
    if !value.is_finite() {
        return Err(ArithmeticError::Undefined);
    }
    let (fraction, exponent) = libm::frexp(value);
    if exponent < 64 {
        return Ok(Number::Int(value as i64));
    }
    Ok(Number::from(IBig::from(libm::ldexp(fraction, 53) as i64) << (exponent - 53) as usize))
}

/// A logarithm of the absolute value, also of a number beyond the range of floats.
pub(super) fn magnitude(number: &Number, log: fn(f64) -> f64) -> f64 {
    match (of(number), number) {
        (Err(_), Number::Big(value)) => {
            let bits = value.bit_len();
            let fraction = libm::ldexp((&**value >> (bits - 64)).to_f64().value().abs(), -64);
            log(fraction) + log(2.0) * bits as f64
        }
        (nearest, Number::Ratio(value)) if !nearest.as_ref().is_ok_and(|nearest| nearest.is_normal()) => {
            let (numerator, denominator) = rational::parts(value);
            magnitude(&numerator.clone().into(), log) - magnitude(&denominator.clone().into(), log)
        }
        (value, _) => log(value.unwrap_or(f64::MAX).abs()),
    }
}

fn logarithm(number: &Number, log: fn(f64) -> f64) -> Result<f64, ArithmeticError> {
    if is_zero(number) || integer::is_negative(number) {
        return Err(ArithmeticError::Undefined);
    }
    Ok(magnitude(number, log))
}

pub(super) fn logarithm_in_base(number: &Number, base: &Number) -> Outcome {
    divide(&[Number::Float(logarithm(number, libm::log)?), Number::Float(logarithm(base, libm::log)?)])
}
