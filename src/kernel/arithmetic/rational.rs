//! Rational numbers. Each result is in lowest terms, and one that is whole is an integer.

use std::borrow::Cow;

use dashu_base::{Abs, BitTest, DivRem, Sign, UnsignedAbs};

use super::effort::{charge, product, words};
use super::{ArithmeticError, Function, Outcome, float, integer};
use crate::term::{IBig, Number, RBig};

/// The bound on a numerator and on a denominator. Reducing takes quadratic time and cannot pause, so it is
/// lower than that on integers.
pub const MAX_RATIO_BITS: usize = 1 << 20;

fn of(number: &Number) -> Result<Cow<'_, RBig>, ArithmeticError> {
    match number {
        Number::Ratio(value) => Ok(Cow::Borrowed(value)),
        Number::Float(_) => Err(ArithmeticError::Type("rational", number.clone().into())),
        _ => Ok(Cow::Owned(integer::of(number)?.into_owned().into())),
    }
}

/// The numerator and the denominator.
pub(super) fn parts(value: &RBig) -> (&IBig, &IBig) {
    (value.numerator(), value.denominator().as_ibig())
}

fn bits(value: &RBig) -> usize {
    value.numerator().bit_len().max(value.denominator().bit_len())
}

fn afford(bits: usize) -> Result<(), ArithmeticError> {
    if bits > MAX_RATIO_BITS { Err(ArithmeticError::TooLarge) } else { Ok(()) }
}

fn bounded(value: RBig) -> Outcome {
    if !value.is_int() {
        afford(bits(&value))?;
    }
    Ok(value.into())
}

/// Call before an operation on the two that reduces its result.
fn charge_for(left: &RBig, right: &RBig) -> Result<(), ArithmeticError> {
    let (left, right) = (bits(left) / 64 + 1, bits(right) / 64 + 1);
    charge(4 * product(left, right) + left.min(right).pow(2))
}

/// The exact quotient of two integers.
pub fn fraction(numerator: &IBig, denominator: &IBig) -> Outcome {
    if denominator.is_zero() {
        return Err(ArithmeticError::ZeroDivisor);
    }
    // Long integers may have a short quotient, and their divisor is found in stages that can be stopped.
    let common = integer::divisor(numerator, denominator)? * denominator.signum();
    charge(integer::division(numerator, &common) + integer::division(denominator, &common))?;
    let (numerator, denominator) = (numerator / &common, denominator / &common);
    if denominator.is_one() {
        return Ok(numerator.into());
    }
    afford(numerator.bit_len().max(denominator.bit_len()))?;
    Ok(RBig::from_parts_signed(numerator, denominator).into())
}

/// One of the two is a ratio, and neither is a float.
pub(super) fn binary(function: Function, left: &Number, right: &Number) -> Outcome {
    if !matches!(function, Function::Add | Function::Subtract | Function::Multiply) {
        return integer::binary(function, left, right);
    }
    let (left, right) = (&*of(left)?, &*of(right)?);
    charge_for(left, right)?;
    bounded(match function {
        Function::Add => left + right,
        Function::Subtract => left - right,
        _ => left * right,
    })
}

pub(super) fn divide(arguments: &[Number]) -> Outcome {
    let (left, right) = (&*of(&arguments[0])?, &*of(&arguments[1])?);
    if right.is_zero() || (left.is_int() && right.is_int()) {
        return fraction(left.numerator(), right.numerator());
    }
    charge_for(left, right)?;
    bounded(left / right)
}

pub(super) fn numerator(arguments: &[Number]) -> Outcome {
    Ok(of(&arguments[0])?.numerator().clone().into())
}

pub(super) fn denominator(arguments: &[Number]) -> Outcome {
    Ok(of(&arguments[0])?.denominator().as_ibig().clone().into())
}

/// The integer that `rounding` gives.
pub(super) fn whole(value: &RBig, rounding: fn(f64) -> f64) -> Outcome {
    let (numerator, denominator) = parts(value);
    charge(integer::division(numerator, denominator))?;
    let (quotient, remainder) = numerator.div_rem(denominator);
    // Any rounding depends only on the sign, the last bit, and the fraction's side of a half.
    let side = (remainder.abs() << 1).cmp(denominator) as i8;
    let sign = if value.sign() == Sign::Negative { -1.0 } else { 1.0 };
    let small = sign * (f64::from(u8::from(quotient.bit(0))) + 0.5 + 0.25 * f64::from(side));
    Ok((quotient + (rounding(small) - small.trunc()) as i64).into())
}

/// The exact value of a float.
pub(super) fn exact(arguments: &[Number]) -> Outcome {
    match arguments[0] {
        Number::Float(value) if value.is_infinite() => Err(ArithmeticError::RationalOverflow),
        Number::Float(value) => RBig::try_from(value).map(Number::from).or(Err(ArithmeticError::Undefined)),
        _ => Ok(arguments[0].clone()),
    }
}

/// The first convergent of a float's continued fraction that rounds to that float.
pub(super) fn simplest(arguments: &[Number]) -> Outcome {
    let value = exact(arguments)?;
    let (Number::Float(_), Number::Ratio(value)) = (&arguments[0], &value) else { return Ok(value) };
    let (mut top, mut bottom) = (value.numerator().clone(), value.denominator().as_ibig().clone());
    let (mut before, mut last) = ((IBig::ZERO, IBig::ONE), (IBig::ONE, IBig::ZERO));
    loop {
        let (quotient, remainder) = top.div_rem(&bottom);
        let next = (&quotient * &last.0 + before.0, &quotient * &last.1 + before.1);
        if remainder.is_zero() || integer::ratio(&next.0, &next.1)? == arguments[0] {
            return fraction(&next.0, &next.1);
        }
        (top, bottom, before, last) = (bottom, remainder, last, next);
    }
}

/// The base or the exponent is a ratio. The result is exact where the base is, and has a rational root.
pub(super) fn power(base: &Number, exponent: &Number) -> Outcome {
    let Number::Ratio(ratio) = exponent else {
        return whole_power(&*of(base)?, &*integer::of(exponent)?);
    };
    let (count, degree) = parts(ratio);
    if integer::is_negative(base) {
        if !degree.bit(0) {
            return Err(ArithmeticError::Undefined);
        }
        let negate = |value| Function::Negate.apply(crate::Notation::Prolog, &[value]);
        let size = power(&negate(base.clone())?, exponent)?;
        return if count.bit(0) { negate(size) } else { Ok(size) };
    }
    if let Ok(value) = of(base)
        && let Some(top) = exact_root(parts(&value).0, degree)?
        && let Some(bottom) = exact_root(parts(&value).1, degree)?
    {
        return whole_power(&*of(&fraction(&top, &bottom)?)?, count);
    }
    float::power(&[base.clone(), exponent.clone()])
}

fn whole_power(base: &RBig, count: &IBig) -> Outcome {
    let times = Number::from(IBig::from(count.unsigned_abs()));
    if base.is_int() {
        let power = integer::power(&base.numerator().clone().into(), &times)?;
        return if count.sign() == Sign::Negative { divide(&[Number::Int(1), power]) } else { Ok(power) };
    }
    let count = isize::try_from(count).map_err(|_| ArithmeticError::TooLarge)?;
    let least_bits = (bits(base) - 1).saturating_mul(count.unsigned_abs());
    afford(least_bits)?;
    charge(product(least_bits / 32, least_bits / 32))?;
    bounded(base.pow(count))
}

/// The root of an integer that is not negative, if that is an integer too. By Newton's method.
fn exact_root(value: &IBig, degree: &IBig) -> Result<Option<IBig>, ArithmeticError> {
    if value.bit_len() <= 1 {
        return Ok(Some(value.clone()));
    }
    let Some(degree) = usize::try_from(degree).ok().filter(|degree| *degree < value.bit_len()) else {
        return Ok(None);
    };
    // It starts just above the root, since from further off a high degree takes very many steps.
    let root_bits = float::magnitude(&value.clone().into(), libm::log2) / degree as f64;
    let shift = (root_bits as usize).saturating_sub(40);
    let mut root = IBig::from((libm::exp2(root_bits - shift as f64) * (1.0 + 1e-7)) as i64 + 1) << shift;
    loop {
        charge(2 * product(words(value), words(value)))?;
        let below = root.pow(degree - 1);
        let next = (&root * (degree - 1) + value / &below) / degree;
        if next >= root {
            return Ok((below * &root == *value).then_some(root));
        }
        root = next;
    }
}

/// As the directive `~f`, `~e` or `~g` of `format` writes it: every digit is exact, and a half rounds up.
pub fn in_decimal(value: &RBig, directive: char, precision: usize) -> Result<String, ArithmeticError> {
    let sign = if value.sign() == Sign::Negative { "-" } else { "" };
    let places = isize::try_from(precision).map_err(|_| ArithmeticError::TooLarge)?;
    if directive == 'f' {
        return Ok(format!("{sign}{}", with_point(&scaled_digits(value, places)?, precision)));
    }
    let places = if directive == 'g' { (places - 1).max(0) } else { places };
    let (top, bottom) = parts(value);
    let size = |part: &IBig| float::magnitude(&part.clone().into(), libm::log10);
    // The estimate errs low, and rounding may carry into one more digit.
    let mut exponent = libm::floor(size(top) - size(bottom) - 1e-6) as isize;
    let digits = loop {
        let digits = scaled_digits(value, places.saturating_sub(exponent))?;
        if digits.len() <= places as usize + 1 {
            break digits;
        }
        exponent += 1;
    };
    let is_plain = directive == 'g' && (-4..=places).contains(&exponent);
    let mut text = with_point(&digits, (if is_plain { places - exponent } else { places }) as usize);
    if directive == 'g' && text.contains('.') {
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }
    Ok(if is_plain { format!("{sign}{text}") } else { format!("{sign}{text}e{exponent:+03}") })
}

/// The digits of the integer nearest to the absolute value times `10 ^ places`.
fn scaled_digits(value: &RBig, places: isize) -> Result<String, ArithmeticError> {
    let scale = integer::power(&Number::Int(10), &IBig::from(places.unsigned_abs()).into())?;
    let (scale, (top, bottom)) = (&*integer::of(&scale)?, parts(value));
    charge(product(words(top) + words(scale), words(bottom) + words(scale)))?;
    let (top, bottom) =
        if places < 0 { (top.clone(), bottom * scale) } else { (top * scale, bottom.clone()) };
    Ok((((top.abs() << 1) + &bottom) / (bottom << 1)).to_string())
}

fn with_point(digits: &str, decimals: usize) -> String {
    let mut text = "0".repeat((decimals + 1).saturating_sub(digits.len())) + digits;
    if decimals > 0 {
        text.insert(text.len() - decimals, '.');
    }
    text
}
