//! Unbounded integers. Large ones are borrowed, never copied.

use std::borrow::Cow;

use dashu_base::{BitTest, DivRem, FloatEncoding, Gcd, PartialEuclid, Sign, UnsignedAbs};
use dashu_int::UBig;

use super::effort::{charge, product, words};
use super::{ArithmeticError, Function, MAX_INTEGER_BITS, Outcome, float};
use crate::term::{IBig, Number};

/// Euclid's algorithm takes quadratic time, so it goes in stages that each take off so many bits.
const BITS_PER_STAGE: usize = 1 << 16;

pub(super) fn of(number: &Number) -> Result<Cow<'_, IBig>, ArithmeticError> {
    match number {
        Number::Int(value) => Ok(Cow::Owned(IBig::from(*value))),
        Number::Big(value) => Ok(Cow::Borrowed(value)),
        Number::Ratio(_) | Number::Float(_) => Err(ArithmeticError::Type("integer", number.clone().into())),
    }
}

pub(super) fn is_negative(number: &Number) -> bool {
    match number {
        Number::Int(value) => *value < 0,
        Number::Big(value) => value.sign() == Sign::Negative,
        Number::Ratio(value) => value.sign() == Sign::Negative,
        Number::Float(value) => *value < 0.0,
    }
}

fn afford(bits: usize) -> Result<(), ArithmeticError> {
    if bits > MAX_INTEGER_BITS { Err(ArithmeticError::TooLarge) } else { Ok(()) }
}

fn bounded(value: IBig) -> Outcome {
    afford(value.bit_len())?;
    Ok(value.into())
}

pub(super) fn binary(function: Function, left: &Number, right: &Number) -> Outcome {
    if let (Number::Int(left), Number::Int(right)) = (left, right) {
        let small = match function {
            Function::Add => left.checked_add(*right),
            Function::Subtract => left.checked_sub(*right),
            Function::Multiply => left.checked_mul(*right),
            _ => None,
        };
        if let Some(value) = small {
            return Ok(Number::Int(value));
        }
    }
    let (left, right) = (&*of(left)?, &*of(right)?);
    charge(match function {
        Function::Multiply => product(words(left), words(right)),
        Function::Quotient | Function::Remainder | Function::Modulo | Function::FloorDivide => {
            division(left, right)
        }
        _ => words(left) + words(right),
    })?;
    bounded(match function {
        Function::Add => left + right,
        Function::Subtract => left - right,
        Function::Multiply => {
            afford((left.bit_len() + right.bit_len()).saturating_sub(1))?;
            left * right
        }
        Function::BitAnd => left & right,
        Function::BitOr => left | right,
        Function::BitXor => left ^ right,
        Function::ShiftLeft => shift(left, right)?,
        Function::ShiftRight => shift(left, &-right)?,
        _ if right.is_zero() => return Err(ArithmeticError::ZeroDivisor),
        Function::Quotient => left / right,
        Function::Remainder => left % right,
        Function::Modulo => modulo(left, right),
        _ => {
            let (quotient, remainder) = left.div_rem(right);
            if remainder.is_zero() || remainder.sign() == right.sign() {
                quotient
            } else {
                quotient - IBig::ONE
            }
        }
    })
}

/// The work of dividing.
pub(super) fn division(left: &IBig, right: &IBig) -> usize {
    words(left) + product(words(left).saturating_sub(words(right)), words(right))
}

pub(super) fn modulo(left: &IBig, right: &IBig) -> IBig {
    let remainder = left % right;
    if remainder.is_zero() || remainder.sign() == right.sign() { remainder } else { remainder + right }
}

/// To the left by a positive count, to the right by a negative one.
fn shift(value: &IBig, count: &IBig) -> Result<IBig, ArithmeticError> {
    let distance = usize::try_from(count.unsigned_abs()).unwrap_or(usize::MAX);
    if count.sign() == Sign::Negative || value.is_zero() {
        return Ok(value >> distance.min(value.bit_len() + 1));
    }
    afford(value.bit_len().saturating_add(distance))?;
    charge(distance / 64)?;
    Ok(value << distance)
}

/// Whether every power of it is 0, 1 or -1.
pub(super) fn is_trivial_base(base: &Number) -> bool {
    matches!(base, Number::Int(-1..=1))
}

/// The exponent is not negative, unless the base is trivial.
pub(super) fn power(base: &Number, exponent: &Number) -> Outcome {
    if let (Number::Int(base), Number::Int(count @ 0..64)) = (base, exponent)
        && let Some(value) = base.checked_pow(*count as u32)
    {
        return Ok(Number::Int(value));
    }
    let count = of(exponent)?;
    match base {
        _ if count.is_zero() => Ok(Number::Int(1)),
        Number::Int(0) if is_negative(exponent) => Err(ArithmeticError::ZeroDivisor),
        Number::Int(-1) if !count.bit(0) => Ok(Number::Int(1)),
        _ if is_trivial_base(base) => Ok(base.clone()),
        _ => {
            let count = usize::try_from(&*count).map_err(|_| ArithmeticError::TooLarge)?;
            let bits = (float::magnitude(base, libm::log2) * count as f64) as usize;
            afford(bits)?;
            charge(product(bits / 64, bits / 64))?;
            bounded(of(base)?.pow(count))
        }
    }
}

pub(super) fn not(arguments: &[Number]) -> Outcome {
    bounded(!&*of(&arguments[0])?)
}

pub(super) fn divisor(left: &IBig, right: &IBig) -> Result<IBig, ArithmeticError> {
    if left.is_zero() && right.is_zero() {
        return Ok(IBig::ZERO);
    }
    let (longer, shorter) = (words(left).max(words(right)), words(left).min(words(right)));
    if shorter * 64 <= 2 * BITS_PER_STAGE {
        charge(product(longer, shorter) + shorter * shorter)?;
        return Ok(left.gcd(right).into());
    }
    let (left, right) = (left.unsigned_abs(), right.unsigned_abs());
    let (mut larger, mut smaller) = if left > right { (left, right) } else { (right, left) };
    while smaller.bit_len() > 2 * BITS_PER_STAGE && larger != smaller {
        charge((larger.bit_len() / 64).saturating_mul(BITS_PER_STAGE / 64))?;
        let bound = UBig::ONE << (smaller.bit_len() - BITS_PER_STAGE);
        (larger, smaller) = larger.partial_euclid(smaller, &bound);
    }
    Ok(larger.gcd(smaller).into())
}

pub(super) fn gcd(arguments: &[Number]) -> Outcome {
    arguments.iter().try_fold(IBig::ZERO, |found, next| divisor(&found, &*of(next)?)).map(Number::from)
}

pub(super) fn lcm(arguments: &[Number]) -> Outcome {
    arguments.iter().try_fold(Number::Int(1), |found, next| {
        let (found, next) = (of(&found)?, of(next)?);
        if found.is_zero() || next.is_zero() {
            return Ok(Number::Int(0));
        }
        let missing = IBig::from((&*next / divisor(&found, &next)?).unsigned_abs());
        binary(Function::Multiply, &found.into_owned().into(), &missing.into())
    })
}

/// The float nearest to the exact quotient, even when the integers are too large for floats.
pub(super) fn ratio(left: &IBig, right: &IBig) -> Outcome {
    if right.is_zero() {
        return Err(ArithmeticError::ZeroDivisor);
    }
    let (top, bottom) = (left.unsigned_abs(), right.unsigned_abs());
    charge(words(left) + words(right))?;
    // A quotient of 62 or 63 bits, whose last bit says whether anything was left over, rounds correctly.
    let scale = 62 + bottom.bit_len() as isize - top.bit_len() as isize;
    let (quotient, remainder) = (top << scale.max(0) as usize).div_rem(bottom << (-scale).max(0) as usize);
    let sticky = i64::try_from(quotient).unwrap_or(i64::MAX) | i64::from(!remainder.is_zero());
    // Rounding to 53 bits and then scaling would round a result that is not normal twice.
    let size = f64::encode(sticky, -scale.clamp(-2000, 2000) as i16).value();
    float::checked(if left.sign() == right.sign() { size } else { -size }, &[])
}
