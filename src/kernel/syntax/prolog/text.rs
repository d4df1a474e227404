//! The text of atomic terms.

use std::fmt::Write;

use super::characters::{is_alphanumeric, is_symbol, starts_name};
use crate::syntax::invisible::{has_invisible, marking_invisible};

/// An atom as `writeq` shows it.
pub fn write_atom(out: &mut String, name: &str) {
    if reads_unquoted(name) && !has_invisible(name) {
        out.push_str(name)
    } else {
        write_quoted(out, name, '\'')
    }
}

fn reads_unquoted(name: &str) -> bool {
    match name.chars().next() {
        Some(first) if starts_name(first) => name.chars().all(is_alphanumeric),
        Some(first) if is_symbol(first) => {
            name.chars().all(is_symbol) && name != "." && !name.starts_with("/*") && !name.starts_with("./*")
        }
        _ => matches!(name, "[]" | "{}" | "!" | ";"),
    }
}

pub(super) fn write_quoted(out: &mut String, text: &str, quote: char) {
    out.push(quote);
    for (character, is_invisible) in marking_invisible(text) {
        match character {
            '\\' => out.push_str("\\\\"),
            '\x07'..='\r' => out.extend(['\\', char::from(b"abtnvfr"[character as usize - 7])]),
            _ if character == quote => out.extend(['\\', quote]),
            _ if is_invisible => {
                let _ = write!(out, "\\x{:X}\\", character as u32);
            }
            _ => out.push(character),
        }
    }
    out.push(quote);
}

/// The shortest text that reads back as this float.
pub fn write_float(out: &mut String, value: f64) {
    if value.is_nan() {
        return out.push_str("1.5NaN");
    }
    if value.is_infinite() {
        return out.push_str(if value < 0.0 { "-1.0Inf" } else { "1.0Inf" });
    }
    let scientific = format!("{value:e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let exponent: i32 = exponent.parse().unwrap_or(0);
    let _ = if (-4..15).contains(&exponent) {
        write!(out, "{value:?}")
    } else {
        write!(out, "{digits}{}e{exponent:+}", if digits.contains('.') { "" } else { ".0" })
    };
}

/// The name of the variable at `position` in `A`, `B`, ... `Z`, `A1`, ...
pub fn write_letters(out: &mut String, position: u64) {
    out.push(char::from(b'A' + (position % 26) as u8));
    if position >= 26 {
        let _ = write!(out, "{}", position / 26);
    }
}
