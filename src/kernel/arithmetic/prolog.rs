//! The functions of Prolog.

use dashu_base::{BitTest, DivRem};
use dashu_int::UBig;

use super::effort::{charge, product, words};
use super::{ArithmeticError, Function, Outcome, Row, float, integer, rational};
use crate::term::{IBig, Number};

pub(super) fn named(name: &str, arity: usize) -> Option<Function> {
    Some(match (name, arity) {
        ("+", 2) => Function::Add,
        ("-", 2) => Function::Subtract,
        ("*", 2) => Function::Multiply,
        ("//", 2) => Function::Quotient,
        ("div", 2) => Function::FloorDivide,
        ("mod", 2) => Function::Modulo,
        ("rem", 2) => Function::Remainder,
        ("-", 1) => Function::Negate,
        ("abs", 1) => Function::Abs,
        ("min", 2) => Function::Min,
        ("max", 2) => Function::Max,
        ("<<", 2) => Function::ShiftLeft,
        (">>", 2) => Function::ShiftRight,
        ("/\\", 2) => Function::BitAnd,
        ("\\/", 2) => Function::BitOr,
        ("xor", 2) => Function::BitXor,
        _ => return None,
    })
}

pub(super) const ROWS: &[Row] = &[
    ("/", 2, 2, divide),
    ("**", 2, 2, power),
    ("^", 2, 2, power),
    ("+", 1, 1, |x| Ok(x[0].clone())),
    ("eval", 1, 1, |x| Ok(x[0].clone())),
    ("\\", 1, 1, integer::not),
    ("sign", 1, 1, sign),
    ("truncate", 1, 1, |x| float::whole(x, libm::trunc)),
    ("integer", 1, 1, |x| float::whole(x, libm::round)),
    ("round", 1, 1, |x| float::whole(x, libm::round)),
    ("ceiling", 1, 1, |x| float::whole(x, libm::ceil)),
    ("float_integer_part", 1, 1, integer_part),
    ("float_fractional_part", 1, 1, fractional_part),
    ("rdiv", 2, 2, rational::divide),
    ("rational", 1, 1, rational::exact),
    ("rationalize", 1, 1, rational::simplest),
    ("numerator", 1, 1, rational::numerator),
    ("denominator", 1, 1, rational::denominator),
    ("gcd", 2, 2, integer::gcd),
    ("lcm", 2, 2, integer::lcm),
    ("succ", 1, 1, |x| integer::binary(Function::Add, &x[0], &Number::Int(1))),
    ("plus", 2, 2, |x| Function::Add.apply(crate::Notation::Prolog, x)),
    ("msb", 1, 1, |x| count(at_least(1, &x[0])?.bit_len() - 1)),
    ("lsb", 1, 1, |x| count(at_least(1, &x[0])?.trailing_zeros().unwrap_or(0))),
    ("popcount", 1, 1, |x| count(at_least(0, &x[0])?.count_ones())),
    ("getbit", 2, 2, bit),
    ("powm", 3, 3, modular_power),
    ("log", 2, 2, |x| float::logarithm_in_base(&x[1], &x[0])),
    ("atan", 2, 2, angle),
    ("atan2", 2, 2, angle),
    ("cot", 1, 1, |x| nonzero(x, |value| 1.0 / libm::tan(value))),
    ("acot", 1, 1, |x| float::unary(x, |value| libm::atan(1.0 / value))),
    ("acoth", 1, 1, |x| nonzero(x, |value| libm::atanh(1.0 / value))),
    ("asinh", 1, 1, |x| float::unary(x, libm::asinh)),
    ("acosh", 1, 1, |x| float::unary(x, libm::acosh)),
    ("atanh", 1, 1, |x| float::unary(x, libm::atanh)),
    ("erf", 1, 1, |x| float::unary(x, libm::erf)),
    ("erfc", 1, 1, |x| float::unary(x, libm::erfc)),
    ("lgamma", 1, 1, |x| float::unary(x, libm::lgamma)),
    ("nexttoward", 2, 2, |x| float::binary(x, libm::nextafter)),
    ("inf", 0, 0, |_| Ok(Number::Float(f64::INFINITY))),
    ("infinite", 0, 0, |_| Ok(Number::Float(f64::INFINITY))),
    ("nan", 0, 0, |_| Ok(Number::Float(f64::NAN))),
    ("epsilon", 0, 0, |_| Ok(Number::Float(f64::EPSILON))),
    ("max_integer", 0, 0, |_| Ok(Number::Int(i64::MAX))),
    ("min_integer", 0, 0, |_| Ok(Number::Int(i64::MIN))),
    ("max_tagged_integer", 0, 0, |_| Ok(Number::Int((1 << 60) - 1))),
    ("min_tagged_integer", 0, 0, |_| Ok(Number::Int(-(1 << 60)))),
];

/// Of an exact number and an equal float, the float. NaN wins over everything.
pub(super) fn extreme(function: Function, left: &Number, right: &Number) -> Number {
    let order = if function == Function::Min { right.compare(left) } else { left.compare(right) };
    let left_wins = match (left, right) {
        (Number::Float(value), _) if value.is_nan() => true,
        (_, Number::Float(value)) if value.is_nan() => false,
        _ => order.is_gt() || (order.is_eq() && matches!(left, Number::Float(_))),
    };
    if left_wins { left } else { right }.clone()
}

/// An integer where the division of integers is exact.
pub(super) fn divide(arguments: &[Number]) -> Outcome {
    match (integer::of(&arguments[0]), integer::of(&arguments[1])) {
        (Ok(left), Ok(right)) if !right.is_zero() => {
            charge(integer::division(&left, &right))?;
            let (quotient, remainder) = (&*left).div_rem(&*right);
            if remainder.is_zero() { Ok(quotient.into()) } else { float::divide(arguments) }
        }
        (Ok(_), Ok(_)) => Err(ArithmeticError::ZeroDivisor),
        _ if arguments.iter().all(float::is_zero) => Err(ArithmeticError::Undefined),
        _ => float::divide(arguments),
    }
}

fn power(arguments: &[Number]) -> Outcome {
    match arguments {
        [base, exponent @ Number::Ratio(_)] => rational::power(base, exponent),
        [Number::Float(_), _] | [_, Number::Float(_)] => float::power(arguments),
        [base @ Number::Ratio(_), exponent] => rational::power(base, exponent),
        [base, exponent] if integer::is_negative(exponent) && !integer::is_trivial_base(base) => {
            float::power(arguments)
        }
        _ => integer::power(&arguments[0], &arguments[1]),
    }
}

fn sign(arguments: &[Number]) -> Outcome {
    Ok(match &arguments[0] {
        Number::Float(value) => Number::Float(if *value == 0.0 { *value } else { value.signum() }),
        Number::Ratio(value) => value.numerator().signum().into(),
        value => integer::of(value)?.signum().into(),
    })
}

fn integer_part(arguments: &[Number]) -> Outcome {
    if let [Number::Float(_)] = arguments {
        float::unary(arguments, libm::trunc)
    } else {
        float::whole(arguments, libm::trunc)
    }
}

fn fractional_part(arguments: &[Number]) -> Outcome {
    if let [Number::Float(value)] = arguments {
        Ok(Number::Float(libm::modf(*value).0))
    } else {
        Function::Subtract.apply(crate::Notation::Prolog, &[arguments[0].clone(), integer_part(arguments)?])
    }
}

fn angle(arguments: &[Number]) -> Outcome {
    if let [Number::Int(0), Number::Int(0)] = arguments {
        return Err(ArithmeticError::Undefined);
    }
    float::binary(arguments, libm::atan2)
}

fn nonzero(arguments: &[Number], function: fn(f64) -> f64) -> Outcome {
    if float::is_zero(&arguments[0]) {
        Err(ArithmeticError::Undefined)
    } else {
        float::unary(arguments, function)
    }
}

fn count(value: usize) -> Outcome {
    Ok(Number::Int(value as i64))
}

fn at_least(least: u8, number: &Number) -> Result<UBig, ArithmeticError> {
    let kind = if least == 0 { "not_less_than_zero" } else { "not_less_than_one" };
    let value = integer::of(number)?;
    charge(words(&value))?;
    let value = UBig::try_from(value.into_owned()).ok();
    value
        .filter(|value| *value >= UBig::from(least))
        .ok_or_else(|| ArithmeticError::Type(kind, number.clone().into()))
}

fn bit(arguments: &[Number]) -> Outcome {
    let (value, place) = (at_least(0, &arguments[0])?, at_least(0, &arguments[1])?);
    count(usize::try_from(place).is_ok_and(|place| value.bit(place)).into())
}

fn modular_power(arguments: &[Number]) -> Outcome {
    let (base, exponent, modulus) =
        (at_least(0, &arguments[0])?, at_least(0, &arguments[1])?, at_least(1, &arguments[2])?);
    // One call cannot be paused, so its work is bounded as well as its result.
    if (modulus.bit_len() as u64).pow(2).saturating_mul(exponent.bit_len() as u64) > 1 << 44 {
        return Err(ArithmeticError::TooLarge);
    }
    let base = base % &modulus;
    let (length, mut power) = (modulus.bit_len() / 64 + 1, UBig::ONE % &modulus);
    for place in (0..exponent.bit_len()).rev() {
        // In batches, since one step with a short modulus is too slight to count.
        if place % 64 == 0 {
            charge(64 * (8 + 3 * product(length, length)))?;
        }
        power = power.sqr() % &modulus;
        if exponent.bit(place) {
            power = power * &base % &modulus;
        }
    }
    Ok(IBig::from(power).into())
}
