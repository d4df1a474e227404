//! The values of number and text tokens.

use std::borrow::Cow;
use std::ops::Range;

use super::lexer::{Lexer, Token};
use crate::arithmetic::MAX_INTEGER_BITS;
use crate::syntax::Diagnostic;
use crate::syntax::prolog::read_number;
use crate::term::{IBig, Term};

pub(super) fn number(lexer: &Lexer<'_>, token: Token, negative: bool) -> Result<Term, Diagnostic> {
    let text = lexer.slice(token);
    if let Ok(value) = text.parse::<i64>() {
        return Ok(Term::Int(if negative { -value } else { value }));
    }
    let error = |message: &str| Diagnostic::error(message, lexer.span(token));
    let malformed = || error("this is not a number").with_help("put text in quotes to make it an atom");
    if text.contains("__") || text.ends_with('_') {
        return Err(malformed());
    }
    // Like `s'text'`, a value that only the Prolog library makes, and that a proof must be able to show.
    if text.contains('r') {
        let ratio = read_number(&format!("{}{text}", if negative { "-" } else { "" }));
        return ratio.map(Term::from).ok_or_else(malformed);
    }
    let digits = text.replace('_', "").to_ascii_lowercase();
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x", rest)) => (16, rest),
        Some(("0o", rest)) => (8, rest),
        Some(("0b", rest)) => (2, rest),
        _ => (10, digits.as_str()),
    };
    if radix == 10 && digits.contains(['.', 'e']) {
        let value: f64 = digits.parse().map_err(|_| malformed())?;
        if !value.is_finite() {
            return Err(error("this number is too large for a float").with_help("floats end near 1.8e+308"));
        }
        return Ok(Term::Float(if negative { -value } else { value }));
    }
    if digits.len().saturating_sub(1) as f64 * libm::log2(f64::from(radix)) > MAX_INTEGER_BITS as f64 {
        return Err(error("this integer passes the limit of 2^26 bits"));
    }
    let value = IBig::from_str_radix(digits, radix).map_err(|_| malformed())?;
    Ok(Term::from(if negative { -value } else { value }))
}

/// A text token, taken apart.
pub(super) struct Quoted {
    /// Between the quotes.
    pub content: Range<usize>,
    pub raw: bool,
    pub formatted: bool,
    /// `s'...'`: a string of the Prolog library, not an atom.
    pub string: bool,
}

impl Quoted {
    pub fn new(lexer: &Lexer<'_>, token: Token) -> Result<Quoted, Diagnostic> {
        let text = lexer.slice(token).as_bytes();
        let (prefix, quoted) =
            text.split_at(text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
        let has = |letter: u8| prefix.iter().any(|byte| byte.eq_ignore_ascii_case(&letter));
        if has(b'b') {
            return Err(super::mistakes::unsupported("A bytes literal", lexer.span(token)));
        }
        let width = if quoted.len() >= 6 && quoted[1] == quoted[0] { 3 } else { 1 };
        let content = token.start + prefix.len() + width..token.end - width;
        Ok(Quoted { content, raw: has(b'r'), formatted: has(b'f'), string: has(b's') })
    }

    /// A part of the content with its escapes resolved and its line ends made `\n`.
    pub fn decode<'a>(&self, lexer: &Lexer<'a>, part: Range<usize>) -> Result<Cow<'a, str>, Diagnostic> {
        let mut rest = &lexer.text[part.clone()];
        let special =
            |text: &str| text.bytes().position(|byte| byte == b'\r' || (byte == b'\\' && !self.raw));
        if special(rest).is_none() {
            return Ok(Cow::Borrowed(rest));
        }
        let mut decoded = String::new();
        while let Some(offset) = special(rest) {
            decoded.push_str(&rest[..offset]);
            rest = &rest[offset..];
            let (character, length) = escape(rest).ok_or_else(|| {
                let start = part.end - rest.len();
                Diagnostic::error("this escape does not name a character", lexer.range(start, start + 2))
                    .with_help(r"write \xe9, \u00e9 or \U000000e9 for a code point, and \\ for a backslash")
            })?;
            decoded.extend(character);
            rest = &rest[length..];
        }
        Ok(Cow::Owned(decoded + rest))
    }

    pub fn term(&self, text: &str) -> Term {
        if self.string { Term::string(text) } else { super::names::intern(text).into() }
    }
}

/// What the escape or carriage return at the start of `text` stands for, and its length.
fn escape(text: &str) -> Option<(Option<char>, usize)> {
    let code = |digits: Range<usize>, radix| {
        let written = text.get(digits.clone()).filter(|written| !written.starts_with('+'))?;
        Some((Some(char::from_u32(u32::from_str_radix(written, radix).ok()?)?), digits.end))
    };
    let simple = match text.as_bytes() {
        [b'\r', b'\n', ..] => '\n',
        [b'\r', ..] => return Some((Some('\n'), 1)),
        [_, b'\r', b'\n', ..] => return Some((None, 3)),
        [_, b'\n' | b'\r', ..] => return Some((None, 2)),
        [_, b'x', ..] => return code(2..4, 16),
        [_, b'u', ..] => return code(2..6, 16),
        [_, b'U', ..] => return code(2..10, 16),
        [_, b'N', ..] => return None,
        [_, b'0'..=b'7', more @ ..] => {
            return code(
                1..2 + more.iter().take(2).take_while(|byte| matches!(byte, b'0'..=b'7')).count(),
                8,
            );
        }
        [_, same @ (b'\\' | b'\'' | b'"'), ..] => char::from(*same),
        [_, b'a', ..] => '\x07',
        [_, b'b', ..] => '\x08',
        [_, b'f', ..] => '\x0c',
        [_, b'n', ..] => '\n',
        [_, b'r', ..] => '\r',
        [_, b't', ..] => '\t',
        [_, b'v', ..] => '\x0b',
        // As in Python, an unknown escape keeps its backslash.
        _ => return Some((Some('\\'), 1)),
    };
    Some((Some(simple), 2))
}
