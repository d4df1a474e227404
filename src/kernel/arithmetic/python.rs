//! The functions of the rule language, with Python's meaning.

use std::f64::consts;

use dashu_base::{BitTest, SquareRoot};

use super::effort::{charge, product, words};
use super::{ArithmeticError, Function, Outcome, Row, float, integer, rational};
use crate::Notation;
use crate::term::{IBig, Number};

const MANY: usize = usize::MAX;

pub(super) fn named(name: &str, arity: usize) -> Option<Function> {
    Some(match (name, arity) {
        ("add", 2) => Function::Add,
        ("sub", 2) => Function::Subtract,
        ("mul", 2) => Function::Multiply,
        ("floordiv", 2) => Function::FloorDivide,
        ("mod", 2) => Function::Modulo,
        ("neg", 1) => Function::Negate,
        ("abs", 1) => Function::Abs,
        ("min", 2) => Function::Min,
        ("max", 2) => Function::Max,
        ("shl", 2) => Function::ShiftLeft,
        ("shr", 2) => Function::ShiftRight,
        ("and", 2) => Function::BitAnd,
        ("or", 2) => Function::BitOr,
        ("xor", 2) => Function::BitXor,
        _ => return None,
    })
}

pub(super) const ROWS: &[Row] = &[
    ("div", 2, 2, float::divide),
    ("pow", 2, 2, power),
    ("pos", 1, 1, |x| Ok(x[0].clone())),
    ("not", 1, 1, integer::not),
    ("min", 3, MANY, |x| Ok(extreme(Function::Min, x))),
    ("max", 3, MANY, |x| Ok(extreme(Function::Max, x))),
    ("round", 1, 1, |x| float::whole(x, libm::rint)),
    ("round", 2, 2, round_to_places),
    ("int", 1, 1, |x| float::whole(x, libm::trunc)),
    ("isqrt", 1, 1, integer_root),
    ("log", 2, 2, |x| float::logarithm_in_base(&x[0], &x[1])),
    ("hypot", 1, MANY, hypotenuse),
    ("degrees", 1, 1, |x| float::unary(x, |angle| angle * (180.0 / consts::PI))),
    ("radians", 1, 1, |x| float::unary(x, |angle| angle * (consts::PI / 180.0))),
    ("fmod", 2, 2, |x| float::binary(x, libm::fmod)),
    ("gcd", 1, MANY, integer::gcd),
    ("lcm", 1, MANY, integer::lcm),
    ("tau", 0, 0, |_| Ok(Number::Float(consts::TAU))),
];

/// Of equal values, the first.
pub(super) fn extreme(function: Function, arguments: &[Number]) -> Number {
    let beats = |next: &Number, best: &Number| match function {
        Function::Min => next.compare(best).is_lt(),
        _ => next.compare(best).is_gt(),
    };
    arguments.iter().fold(&arguments[0], |best, next| if beats(next, best) { next } else { best }).clone()
}

/// `floordiv` or `mod`. The quotient is worked out from the exact remainder, so that the two agree.
pub(super) fn divide_floats(function: Function, arguments: &[Number]) -> Outcome {
    let (left, right) = (float::of(&arguments[0])?, float::of(&arguments[1])?);
    if right == 0.0 {
        return Err(ArithmeticError::ZeroDivisor);
    }
    let remainder = libm::fmod(left, right);
    let overshot = remainder != 0.0 && (remainder < 0.0) != (right < 0.0);
    let result = if function == Function::Modulo {
        if overshot { remainder + right } else { remainder.copysign(right) }
    } else {
        let quotient = (left - remainder) / right - f64::from(u8::from(overshot));
        let below = libm::floor(quotient);
        (if quotient - below > 0.5 { below + 1.0 } else { below }).copysign(left / right)
    };
    float::checked(result, arguments)
}

/// `floordiv` or `mod`, exactly.
pub(super) fn divide_ratios(function: Function, arguments: &[Number]) -> Outcome {
    let quotient = float::whole(&[rational::divide(arguments)?], libm::floor)?;
    if function == Function::FloorDivide {
        return Ok(quotient);
    }
    let multiple = Function::Multiply.apply(Notation::Rules, &[quotient, arguments[1].clone()])?;
    Function::Subtract.apply(Notation::Rules, &[arguments[0].clone(), multiple])
}

fn power(arguments: &[Number]) -> Outcome {
    match arguments {
        [base @ (Number::Int(_) | Number::Big(_)), exponent @ (Number::Int(_) | Number::Big(_))]
            if !integer::is_negative(exponent) =>
        {
            integer::power(base, exponent)
        }
        [base @ Number::Ratio(_), exponent @ (Number::Int(_) | Number::Big(_))] => {
            rational::power(base, exponent)
        }
        _ => float::power(arguments),
    }
}

fn integer_root(arguments: &[Number]) -> Outcome {
    let value = integer::of(&arguments[0])?;
    charge(product(words(&value), words(&value)))?;
    Ok(IBig::from(value.as_ubig().ok_or(ArithmeticError::Undefined)?.sqrt()).into())
}

fn hypotenuse(arguments: &[Number]) -> Outcome {
    let length = arguments.iter().try_fold(0.0, |length, side| Ok(libm::hypot(length, float::of(side)?)))?;
    float::checked(length, arguments)
}

fn round_to_places(arguments: &[Number]) -> Outcome {
    let places = integer::of(&arguments[1])?;
    let distance = usize::try_from(dashu_base::UnsignedAbs::unsigned_abs(&*places)).unwrap_or(usize::MAX);
    match (&arguments[0], integer::is_negative(&arguments[1])) {
        (Number::Float(value), false) => {
            // Formatting rounds the exact binary value, half to even.
            let text = format!("{value:.*}", distance.min(400));
            Ok(Number::Float(text.parse().unwrap_or(*value)))
        }
        (Number::Float(value), true) => {
            // In tenths, with any fraction kept as one tenth, so that it still breaks a tie.
            let tenths =
                &*integer::of(&float::whole(arguments, libm::floor)?)? * 10 + i32::from(value.fract() != 0.0);
            let rounded = Number::from(round_integer(&tenths, distance.saturating_add(1)) / 10);
            Ok(Number::Float(float::of(&rounded)?.copysign(*value)))
        }
        (value @ Number::Ratio(_), _) => {
            let scale = rational::power(&Number::Int(10), &arguments[1])?;
            let scaled = Function::Multiply.apply(Notation::Rules, &[value.clone(), scale.clone()])?;
            rational::divide(&[float::whole(&[scaled], libm::rint)?, scale])
        }
        (value, false) => Ok(value.clone()),
        (value, true) => {
            let value = integer::of(value)?;
            charge(product(words(&value), distance / 19))?;
            Ok(round_integer(&value, distance).into())
        }
    }
}

/// The nearest multiple of `10 ^ zeros`, half to even.
fn round_integer(value: &IBig, zeros: usize) -> IBig {
    if zeros > value.bit_len() / 3 + 1 {
        return IBig::ZERO;
    }
    let unit = IBig::from(10).pow(zeros);
    let excess = integer::modulo(value, &unit);
    let below = value - &excess;
    let order = (excess * IBig::from(2)).cmp(&unit);
    if order.is_gt() || (order.is_eq() && (&below / &unit).bit(0)) { below + unit } else { below }
}
