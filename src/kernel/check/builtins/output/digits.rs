//! The directives of `format` that write numbers.

use super::Page;
use crate::arithmetic::in_decimal;
use crate::check::builtins::{Answer, Doubt};
use crate::term::{IBig, Number};

const DEFAULT_PRECISION: usize = 6;
/// Beyond this many, the digits of a float are not worked out.
const MOST_PRECISION: usize = 1000;

pub fn write(page: &mut Page, letter: char, count: Option<usize>, number: &Number) -> Answer<()> {
    page.afford(count.unwrap_or(0))?;
    let precision = count.unwrap_or(DEFAULT_PRECISION);
    let integer = || number.to_big().ok_or(Doubt::Argument);
    let text = match (letter, number) {
        ('d', _) => decimal(&integer()?, count.unwrap_or(0), usize::MAX, ""),
        ('D', _) => decimal(&integer()?, count.unwrap_or(0), 3, ","),
        ('I', _) => decimal(&integer()?, 0, count.unwrap_or(3).max(1), "_"),
        ('r' | 'R', _) => {
            let radix = count.filter(|radix| (2..=36).contains(radix)).ok_or(Doubt::Argument)?;
            let text = integer()?.in_radix(radix as _).to_string();
            if letter == 'R' { text.to_uppercase() } else { text }
        }
        ('f', Number::Int(_) | Number::Big(_)) => {
            format!("{}{}{}", integer()?, if precision == 0 { "" } else { "." }, "0".repeat(precision))
        }
        (_, Number::Ratio(value)) => in_decimal(value, letter, precision).or(Err(Doubt::Undecided))?,
        (_, Number::Int(value)) if precision <= MOST_PRECISION => float(*value as f64, letter, precision),
        (_, Number::Float(value)) if value.is_finite() && precision <= MOST_PRECISION => {
            float(*value, letter, precision)
        }
        _ => {
            page.approximate();
            return page.repeat('0', precision);
        }
    };
    page.push(&text)
}

/// With a point before the last `decimals` digits, and `mark` between groups of the others.
fn decimal(integer: &IBig, decimals: usize, group: usize, mark: &str) -> String {
    let (signed, sign) = (integer.to_string(), if *integer < IBig::ZERO { "-" } else { "" });
    let digits = "0".repeat((decimals + 1 + sign.len()).saturating_sub(signed.len())) + &signed[sign.len()..];
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    let groups: Vec<_> = whole.as_bytes().rchunks(group).rev().map(String::from_utf8_lossy).collect();
    [sign, &groups.join(mark), if decimals == 0 { "" } else { "." }, fraction].concat()
}

/// As C's `printf` does.
fn float(value: f64, letter: char, precision: usize) -> String {
    if letter == 'f' {
        return format!("{value:.precision$}");
    }
    let decimals = if letter == 'e' { precision } else { precision.saturating_sub(1) };
    let scientific = format!("{value:.decimals$e}");
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let exponent: isize = exponent.parse().unwrap_or(0);
    match decimals.checked_add_signed(-exponent) {
        _ if letter == 'e' => format!("{mantissa}e{exponent:+03}"),
        Some(decimals) if exponent >= -4 => without_zeros(&format!("{value:.decimals$}")).to_owned(),
        _ => format!("{}e{exponent:+03}", without_zeros(mantissa)),
    }
}

fn without_zeros(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}
