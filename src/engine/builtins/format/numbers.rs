//! The directives that write numbers.

use kernel::arithmetic::{in_decimal, take_work};
use kernel::term::{IBig, Number};
use kernel::{Notation, atom};

use crate::engine::builtins::numbers::expect_big;
use crate::engine::builtins::text::{make_room, push_integer};
use crate::engine::{Cell, Machine, Raise};

const DEFAULT_PRECISION: usize = 6;

/// Every digit of a float beyond this many is 0.
const MOST_FLOAT_DIGITS: usize = 1100;

pub(super) fn write(
    machine: &mut Machine,
    out: &mut String,
    directive: char,
    count: Option<usize>,
    expression: Cell,
) -> Result<(), Raise> {
    let number = machine.evaluate(Notation::Prolog, expression)?;
    if let ('d', None, Number::Int(value)) = (directive, count, &number) {
        push_integer(out, *value);
        return Ok(());
    }
    let cell = machine.heap.number(number.clone());
    make_room(machine, count.unwrap_or(0))?;
    let precision = count.unwrap_or(DEFAULT_PRECISION);
    let text = match (directive, number.to_big()) {
        ('f', Some(integer)) if precision == 0 => integer.to_string(),
        ('f', Some(integer)) => format!("{integer}.{}", "0".repeat(precision)),
        ('e', Some(integer)) if matches!(number, Number::Big(_)) => {
            let (mantissa, exponent) = scientific_integer(&integer, precision);
            format!("{mantissa}e{exponent:+03}")
        }
        ('g', Some(integer)) if matches!(number, Number::Big(_)) => {
            match scientific_integer(&integer, precision.max(1) - 1) {
                (_, exponent) if exponent < precision => integer.to_string(),
                (mantissa, exponent) => format!("{}e{exponent:+03}", trimmed(&mantissa)),
            }
        }
        ('e' | 'f' | 'g', _) if let Number::Ratio(value) = &number => {
            let text = in_decimal(value, directive, precision);
            machine.heap.note_work(take_work());
            text.map_err(|error| machine.heap.error_from(&error.formal()))?
        }
        ('e' | 'f' | 'g', _) => {
            let conversion = machine.heap.compound(atom!("float"), &[cell]);
            match machine.evaluate(Notation::Prolog, conversion)? {
                Number::Float(value) => float(value, directive, precision),
                _ => return Err(machine.heap.type_error("float", cell)),
            }
        }
        _ => {
            let integer = expect_big(&mut machine.heap, cell)?;
            match (directive, count) {
                ('d', _) => decimal(&integer, count.unwrap_or(0), None),
                ('D', _) => decimal(&integer, count.unwrap_or(0), Some((3, ','))),
                ('I', _) => decimal(&integer, 0, Some((count.unwrap_or(3).max(1), '_'))),
                ('r', Some(radix @ 2..=36)) => format!("{}", integer.in_radix(radix as _)),
                ('R', Some(radix @ 2..=36)) => format!("{:#}", integer.in_radix(radix as _)),
                _ => return Err(machine.heap.error("format", &["~r needs a radix from 2 to 36"], &[])),
            }
        }
    };
    out.push_str(&text);
    Ok(())
}

/// With a point before the last `decimals` digits, and a mark between groups of the others.
fn decimal(integer: &IBig, decimals: usize, grouping: Option<(usize, char)>) -> String {
    let signed = integer.to_string();
    let magnitude = signed.trim_start_matches('-');
    let digits = "0".repeat((decimals + 1).saturating_sub(magnitude.len())) + magnitude;
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    let mut text = signed[..signed.len() - magnitude.len()].to_owned();
    for (index, digit) in whole.char_indices() {
        let boundary = grouping.filter(|(size, _)| index > 0 && (whole.len() - index) % size == 0);
        text.extend(boundary.map(|(_, mark)| mark).into_iter().chain([digit]));
    }
    if decimals > 0 { text + "." + fraction } else { text }
}

/// As C's `printf` does.
fn float(value: f64, directive: char, precision: usize) -> String {
    if !value.is_finite() {
        return value.to_string().to_lowercase();
    }
    let exact = precision.min(MOST_FLOAT_DIGITS);
    let zeros = "0".repeat(precision - exact);
    match directive {
        'f' => format!("{value:.exact$}{zeros}"),
        'e' => {
            let (mantissa, exponent) = scientific(value, exact);
            format!("{mantissa}{zeros}e{exponent:+03}")
        }
        _ => shortest_form(value, exact.max(1)),
    }
}

fn scientific(value: f64, decimals: usize) -> (String, i32) {
    let text = format!("{value:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.to_owned(), exponent.parse().unwrap_or(0))
}

/// From the digits themselves, of which a float would keep only the first few. A half rounds up.
fn scientific_integer(integer: &IBig, decimals: usize) -> (String, usize) {
    let sign = if *integer < IBig::ZERO { "-" } else { "" };
    let mut digits = integer.to_string().into_bytes().split_off(sign.len());
    let mut exponent = digits.len() - 1;
    let rounds_up = digits.get(decimals + 1).is_some_and(|next| *next >= b'5');
    digits.resize(decimals + 1, b'0');
    if rounds_up {
        let nines = digits.iter().rev().take_while(|digit| **digit == b'9').count();
        digits[decimals + 1 - nines..].fill(b'0');
        if nines > decimals {
            (digits[0], exponent) = (b'1', exponent + 1);
        } else {
            digits[decimals - nines] += 1;
        }
    }
    let (digits, point) = (String::from_utf8_lossy(&digits), if decimals > 0 { "." } else { "" });
    (format!("{sign}{}{point}{}", &digits[..1], &digits[1..]), exponent)
}

fn trimmed(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}

/// To so many significant digits, with an exponent only if the number is very large or small.
fn shortest_form(value: f64, digits: usize) -> String {
    let (mantissa, exponent) = scientific(value, digits - 1);
    match usize::try_from(digits as i32 - 1 - exponent) {
        Ok(decimals) if exponent >= -4 => trimmed(&format!("{value:.decimals$}")).to_owned(),
        _ => format!("{}e{exponent:+03}", trimmed(&mantissa)),
    }
}
