//! Numbers as people and spreadsheets write them, read exactly.

use super::text::narrow;
use crate::term::{IBig, Number, RBig, Term};

/// Bounds on the work that one cell can ask for.
const MAX_LENGTH: usize = 400;
const MAX_EXPONENT: u32 = 400;

const CURRENCIES: [&str; 27] = [
    "US$", "R$", "$", "€", "£", "¥", "₹", "₩", "₽", "₺", "₪", "zł", "Kč", "kr", "EUR", "USD", "GBP", "CHF",
    "JPY", "CNY", "INR", "CAD", "AUD", "SEK", "NOK", "DKK", "PLN",
];

/// A text that is a number under at least one decimal mark.
pub(super) struct Numeral {
    pub with_point: Option<Term>,
    pub with_comma: Option<Term>,
    pub currency: Option<&'static str>,
    /// It looks like `007`, `12E45`, `+4420794600` or `192.168.100.200`, and would lose that look as a number.
    pub is_code: bool,
}

impl Numeral {
    pub fn read(text: &str) -> Option<Numeral> {
        if text.len() > MAX_LENGTH || !text.chars().any(char::is_numeric) {
            return None;
        }
        let text: String = text.chars().map(narrow).collect();
        let (mut rest, mut signs, mut is_negative, mut currency) = (text.as_str(), 0, false, None);
        // A sign may stand inside or outside the currency, so each is looked for twice.
        for _ in 0..2 {
            let bracketed = rest.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
            if let Some(inner) = bracketed.or(rest.strip_prefix('-')).or(rest.strip_suffix('-')) {
                (rest, signs, is_negative) = (inner.trim(), signs + 1, true);
            } else if let Some(inner) = rest.strip_prefix('+') {
                (rest, signs) = (inner, signs + 1);
            }
            if currency.is_none()
                && let Some((sign, inner)) = without_currency(rest)
            {
                (currency, rest) = (Some(sign), inner.trim());
            }
        }
        let with_point = exact(rest, '.', is_negative);
        let with_comma =
            if rest.contains(['.', ',']) { exact(rest, ',', is_negative) } else { with_point.clone() };
        let is_code = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
            || (text.matches('.').count() == 3 && !text.contains(','))
            || (text.contains(['e', 'E']) && text.bytes().all(|byte| byte.is_ascii_alphanumeric()))
            || (text.starts_with('+') && rest.len() > 6 && !rest.contains(['.', ',']));
        let is_number = signs <= 1 && (with_point.is_some() || with_comma.is_some());
        is_number.then_some(Numeral { with_point, with_comma, currency, is_code })
    }

    /// The decimal mark, if only one makes it a number.
    pub fn mark(&self) -> Option<char> {
        match (&self.with_point, &self.with_comma) {
            (Some(_), None) => Some('.'),
            (None, Some(_)) => Some(','),
            _ => None,
        }
    }

    pub fn with(&self, mark: char) -> Option<&Term> {
        if mark == '.' { self.with_point.as_ref() } else { self.with_comma.as_ref() }
    }
}

fn without_currency(text: &str) -> Option<(&'static str, &str)> {
    if text.starts_with(|first: char| first.is_ascii_digit())
        && text.ends_with(|last: char| last.is_ascii_digit())
    {
        return None;
    }
    CURRENCIES.iter().find_map(|sign| {
        // `CAD12` is more likely a name than an amount.
        let is_word = sign.ends_with(char::is_alphabetic);
        let after = text.strip_prefix(sign).filter(|rest| !is_word || rest.starts_with(' '));
        let before = text.strip_suffix(sign).filter(|rest| !is_word || rest.ends_with(' '));
        Some((*sign, after.or(before)?))
    })
}

/// The value of digits with an optional fraction, exponent and separators of thousands.
fn exact(text: &str, mark: char, is_negative: bool) -> Option<Term> {
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<i32>().ok()?),
        None => (text, 0),
    };
    let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
    if mantissa.ends_with(mark) || !is_digits(fraction) || exponent.unsigned_abs() > MAX_EXPONENT {
        return None;
    }
    let digits = IBig::from_str_radix(&(ungrouped(whole)? + fraction), 10).ok()?;
    let digits = if is_negative { -digits } else { digits };
    let shift = exponent - fraction.len() as i32;
    let scale = IBig::from(10).pow(shift.unsigned_abs() as usize);
    Some(if shift < 0 {
        Number::from(RBig::from_parts_signed(digits, scale)).into()
    } else {
        (digits * scale).into()
    })
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of `1,234,567`, or of `12,34,567` as it is written in India.
fn ungrouped(whole: &str) -> Option<String> {
    let Some(separator) = whole.chars().find(|character| !character.is_ascii_digit()) else {
        return Some(whole.to_owned());
    };
    let groups: Vec<&str> = whole.split(separator).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    let all_have = |length| middle.iter().all(|group| group.len() == length);
    let is_grouped = matches!(separator, ',' | '.' | ' ' | '\'')
        && groups.iter().all(|group| is_digits(group))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && (all_have(3) || (all_have(2) && separator == ',' && first.len() < 3));
    is_grouped.then(|| groups.concat())
}

/// The decimal that a float is written as: 1999/100 for `19.99`.
pub fn decimal_of_float(value: f64) -> Option<Term> {
    exact(&format!("{:e}", value.abs()), '.', value < 0.0)
}
