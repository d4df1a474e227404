//! Canonical text: reading it gives the term back.

use std::fmt::Write;

use smallvec::SmallVec;

use super::lexer::starts_name;
use super::names;
use crate::syntax::TooLong;
use crate::syntax::invisible::{has_invisible, marking_invisible};
use crate::term::{Atom, RBig, Term, decimal_text, ratio_text};

const SHOWN_BYTES: usize = 400;

/// What remains to be written after the term in hand.
enum Rest<'a> {
    /// Each after a comma, and then `)`.
    Arguments(&'a [Term]),
    /// One argument of a flattened `and` or `or`, after a comma.
    Operand(&'a Term),
    /// The rest of a list, and then `]`.
    Items(&'a Term),
    ListEnd,
}

/// Appends the term, until `out` is `limit` bytes long. `name` writes a variable.
pub fn write(
    out: &mut String,
    term: &Term,
    limit: usize,
    name: &mut dyn FnMut(&mut String, u32),
) -> Result<(), TooLong> {
    write_with(out, term, limit, name, ratio_text)
}

/// The same with `161r10` as `16.1`, which reads back as a float.
pub fn write_with_decimals(
    out: &mut String,
    term: &Term,
    limit: usize,
    name: &mut dyn FnMut(&mut String, u32),
) -> Result<(), TooLong> {
    write_with(out, term, limit, name, decimal_text)
}

fn write_with(
    out: &mut String,
    term: &Term,
    limit: usize,
    name: &mut dyn FnMut(&mut String, u32),
    ratio: fn(&RBig) -> String,
) -> Result<(), TooLong> {
    let floor = out.len();
    let mut pending: SmallVec<[Rest<'_>; 16]> = SmallVec::new();
    let mut current = Some(term);
    while out.len() <= limit {
        current = match current {
            Some(term) => open(out, term, &mut pending, limit, name, ratio)?,
            None => match pending.pop() {
                Some(rest) => resume(out, rest, &mut pending),
                None => return Ok(()),
            },
        };
    }
    out.truncate(out.floor_char_boundary(limit).max(floor));
    Err(TooLong)
}

/// Writes a term up to its first part, and returns that part.
fn open<'a>(
    out: &mut String,
    term: &'a Term,
    pending: &mut SmallVec<[Rest<'a>; 16]>,
    limit: usize,
    variable: &mut dyn FnMut(&mut String, u32),
    ratio: fn(&RBig) -> String,
) -> Result<Option<&'a Term>, TooLong> {
    match term {
        Term::Var(number) => variable(out, *number),
        Term::Atom(Atom::NIL) => out.push_str("[]"),
        Term::Atom(atom) => write_atom(out, &atom.text()),
        Term::Int(value) => write_integer(out, *value),
        Term::Big(value) => {
            // Each decimal digit holds less than four bits; converting millions of them takes seconds.
            if dashu_base::BitTest::bit_len(&**value) / 4 > (limit - out.len()).max(SHOWN_BYTES * 100) {
                return Err(TooLong);
            }
            let _ = write!(out, "{value}");
        }
        Term::Ratio(value) => out.push_str(&ratio(value)),
        Term::Float(value) => write_float(out, *value),
        Term::Str(text) => {
            out.push('s');
            write_atom(out, text);
        }
        Term::Compound(compound) => {
            let (name, arguments) = (compound.name(), compound.args());
            if let (Atom::DOT, [head, tail]) = (name, arguments) {
                out.push('[');
                pending.push(Rest::Items(tail));
                return Ok(Some(head));
            }
            let connective = arguments.len() > 1 && names::is_connective(name);
            if !is_plain(name.name()) || (connective && arguments.len() > 2) {
                out.push_str("struct(");
                write_atom(out, name.name());
                pending.push(Rest::Arguments(arguments));
                return Ok(None);
            }
            out.push_str(name.name());
            out.push('(');
            pending.push(Rest::Arguments(&arguments[1..]));
            let mut first = &arguments[0];
            while connective
                && let Some((inner, [left, right])) = first.callable()
                && inner == name
            {
                pending.push(Rest::Operand(right));
                first = left;
            }
            return Ok(Some(first));
        }
    }
    Ok(None)
}

fn resume<'a>(out: &mut String, rest: Rest<'a>, pending: &mut SmallVec<[Rest<'a>; 16]>) -> Option<&'a Term> {
    let (separator, next, after) = match rest {
        Rest::Arguments([]) => (")", None, None),
        Rest::Arguments([next, more @ ..]) => (", ", Some(next), Some(Rest::Arguments(more))),
        Rest::Operand(next) => (", ", Some(next), None),
        Rest::ListEnd | Rest::Items(Term::Atom(Atom::NIL)) => ("]", None, None),
        Rest::Items(tail) => match tail.as_cons() {
            Some((next, more)) => (", ", Some(next), Some(Rest::Items(more))),
            None => (", ...", Some(tail), Some(Rest::ListEnd)),
        },
    };
    out.push_str(separator);
    pending.extend(after);
    next
}

/// Whether `name(` reads as a call of this very name.
fn is_plain(name: &str) -> bool {
    let is_identifier = match name.as_bytes() {
        [b'a'..=b'z', rest @ ..] if rest.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_') => {
            true
        }
        _ => {
            name.starts_with(starts_name)
                && !names::is_variable(name)
                && name.chars().all(unicode_ident::is_xid_continue)
                && !has_invisible(name)
        }
    };
    is_identifier && name != "struct" && names::short_spelling(name).len() == name.len()
}

/// Appends the text in single quotes.
pub fn write_atom(out: &mut String, text: &str) {
    out.push('\'');
    for (character, is_invisible) in marking_invisible(text) {
        match character {
            '\'' | '\\' => out.extend(['\\', character]),
            ' '..='~' => out.push(character),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            '\0'..='\u{a0}' | '\u{ad}' => {
                let _ = write!(out, "\\x{:02x}", u32::from(character));
            }
            '\u{10000}'.. if is_invisible => {
                let _ = write!(out, "\\U{:08x}", u32::from(character));
            }
            _ if is_invisible => {
                let _ = write!(out, "\\u{:04x}", u32::from(character));
            }
            _ => out.push(character),
        }
    }
    out.push('\'');
}

fn write_integer(out: &mut String, value: i64) {
    let mut digits = [0; 20];
    let (mut rest, mut start) = (value.unsigned_abs(), digits.len());
    while rest > 0 || start == digits.len() {
        start -= 1;
        digits[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
    if value < 0 {
        out.push('-');
    }
    out.extend(digits[start..].iter().copied().map(char::from));
}

/// As Python's `repr`. Only the Prolog library can make a float that is not finite.
fn write_float(out: &mut String, value: f64) {
    let shortest = format!("{value:?}");
    let _ = match shortest.split_once('e') {
        _ if !value.is_finite() => write!(out, "float('{}')", shortest.to_lowercase()),
        None => write!(out, "{shortest}"),
        Some((digits, exponent)) => write!(out, "{digits}e{:+03}", exponent.parse().unwrap_or(0)),
    };
}

/// Appends the name of the variable at this place in a document: `A` to `Z`, then `A1`, ...
pub fn write_letter(out: &mut String, place: u32) {
    out.push(char::from(b'A' + (place % 26) as u8));
    if place >= 26 {
        write_integer(out, i64::from(place / 26));
    }
}

/// A term for a message: variables lettered, and cut short with `...` when long.
pub fn show(term: &Term) -> String {
    let mut text = String::new();
    let mut seen = indexmap::IndexSet::with_hasher(rustc_hash::FxBuildHasher);
    let mut letter = |out: &mut String, number| write_letter(out, seen.insert_full(number).0 as u32);
    if write(&mut text, term, SHOWN_BYTES, &mut letter).is_err() {
        text.push_str("...");
    }
    text
}
