//! The tokens with an inner syntax: numbers and quoted text.

use std::borrow::Cow;

use dashu_base::BitTest;
use dashu_int::IBig;

use super::lexer::{Lexed, Lexer};
use crate::arithmetic::{MAX_RATIO_BITS, fraction};
use crate::term::Number;

/// Converting digits takes more than linear time.
const MAX_DIGITS: usize = 1 << 25;

impl<'a> Lexer<'a> {
    pub fn number(&mut self) -> Lexed<Number> {
        let start = self.offset;
        let radix = match (self.byte(0), self.byte(1)) {
            (Some(b'0'), Some(b'\'')) => return self.character_code(),
            (Some(b'0'), Some(b'x')) => 16,
            (Some(b'0'), Some(b'o')) => 8,
            (Some(b'0'), Some(b'b')) => 2,
            _ => 10,
        };
        if radix != 10 && self.has_digit(2, radix) {
            self.offset += 2;
            return self.integer(radix);
        }
        let whole = self.integer(10)?;
        if let Number::Int(radix @ 2..=36) = whole
            && self.byte(0) == Some(b'\'')
            && self.has_digit(1, radix as u32)
        {
            self.offset += 1;
            return self.integer(radix as u32);
        }
        if self.byte(0) == Some(b'r') && self.has_digit(1, 10) {
            return self.ratio(&whole, start);
        }
        let whole_end = self.offset;
        if self.byte(0) == Some(b'.') && self.has_digit(1, 10) {
            self.offset += 1;
            self.take_while(|digit| digit.is_ascii_digit());
            for (suffix, value) in [("Inf", f64::INFINITY), ("NaN", f64::NAN)] {
                if self.rest().starts_with(suffix) {
                    self.offset += suffix.len();
                    return Ok(Number::Float(value));
                }
            }
        }
        let marks = 1 + usize::from(matches!(self.byte(1), Some(b'+' | b'-')));
        if matches!(self.byte(0), Some(b'e' | b'E')) && self.has_digit(marks, 10) {
            self.offset += marks;
            self.take_while(|digit| digit.is_ascii_digit());
        }
        if self.offset == whole_end {
            return Ok(whole);
        }
        match self.text[start..self.offset].replace(['_', ' '], "").parse::<f64>() {
            Ok(value) if value.is_finite() => Ok(Number::Float(value)),
            _ => self.error("this number is too large for a float", start),
        }
    }

    /// The rest of `2r3`, from the `r` on.
    fn ratio(&mut self, numerator: &Number, start: usize) -> Lexed<Number> {
        self.offset += 1;
        let parts = [numerator.to_big(), self.integer(10)?.to_big()].map(Option::unwrap_or_default);
        if parts[1].is_zero() {
            return self.error("a rational number cannot have the denominator 0", start);
        }
        let fits = parts.iter().all(|part| part.bit_len() <= MAX_RATIO_BITS);
        match fits.then(|| fraction(&parts[0], &parts[1])) {
            Some(Ok(value)) => Ok(value),
            _ => self.error("this rational number passes the limit of 2^20 bits", start),
        }
    }

    fn has_digit(&self, ahead: usize, radix: u32) -> bool {
        self.byte(ahead).is_some_and(|byte| char::from(byte).is_digit(radix))
    }

    fn at_group_separator(&self, radix: u32) -> bool {
        match self.byte(0) {
            Some(b'_') => self.has_digit(1, radix),
            // Only before three digits, so that `f(2 3)` is still a missing comma.
            Some(b' ') => radix == 10 && (1..=4).all(|ahead| self.has_digit(ahead, 10) == (ahead < 4)),
            _ => false,
        }
    }

    /// Digits, perhaps in groups as in `1_000_000` or `1 000 000`.
    fn integer(&mut self, radix: u32) -> Lexed<Number> {
        let start = self.offset;
        while self.has_digit(0, radix) || self.at_group_separator(radix) {
            self.offset += 1;
        }
        let digits = &self.text[start..self.offset];
        if let Ok(value) = i64::from_str_radix(digits, radix) {
            return Ok(Number::Int(value));
        }
        match (digits.len() <= MAX_DIGITS).then(|| IBig::from_str_radix(&digits.replace(' ', ""), radix)) {
            Some(Ok(value)) => Ok(value.into()),
            _ => self.error(format!("this integer passes the limit of {MAX_DIGITS} digits"), start),
        }
    }

    fn character_code(&mut self) -> Lexed<Number> {
        let start = self.offset;
        self.offset += 2;
        let character = match self.bump() {
            Some('\\') => self.escape()?,
            Some('\'') if self.byte(0) == Some(b'\'') => self.bump(),
            other => other,
        };
        match character {
            Some(character) => Ok(Number::Int(i64::from(character as u32))),
            None => self.error("expected a character after `0'`", start),
        }
    }

    /// The text up to the closing quote, the opening one having been read.
    pub fn quoted(&mut self, quote: char) -> Lexed<Cow<'a, str>> {
        let start = self.offset - 1;
        let is_plain = |character| character != quote && character != '\\' && character != '\n';
        let mut text = Cow::Borrowed(self.take_while(is_plain));
        let mut first_error = None;
        loop {
            match self.bump() {
                None => {
                    self.long_quote.get_or_insert(start);
                    return self.error("this quote is never closed", start);
                }
                Some('\\') => match self.escape() {
                    Ok(character) => text.to_mut().extend(character),
                    Err(error) => first_error = first_error.or(Some(error)),
                },
                Some('\n') => {
                    self.long_quote.get_or_insert(start);
                    if self.text[..self.offset].ends_with("\r\n") && text.ends_with('\r') {
                        text.to_mut().pop();
                    }
                    text.to_mut().push('\n');
                }
                Some(_) if self.rest().starts_with(quote) => text.to_mut().extend(self.bump()),
                Some(_) => return first_error.map_or(Ok(text), Err),
            }
            text.to_mut().push_str(self.take_while(is_plain));
        }
    }

    /// What follows a backslash. A continued line stands for no character.
    fn escape(&mut self) -> Lexed<Option<char>> {
        let start = self.offset - 1;
        let digits = match self.bump() {
            Some('a') => return Ok(Some('\x07')),
            Some('b') => return Ok(Some('\x08')),
            Some('e') => return Ok(Some('\x1b')),
            Some('f') => return Ok(Some('\x0c')),
            Some('n') => return Ok(Some('\n')),
            Some('r') => return Ok(Some('\r')),
            Some('s') => return Ok(Some(' ')),
            Some('t') => return Ok(Some('\t')),
            Some('v') => return Ok(Some('\x0b')),
            Some(same @ ('\\' | '\'' | '"' | '`')) => return Ok(Some(same)),
            Some('\n') => return Ok(None),
            Some('\r') => {
                self.offset += usize::from(self.byte(0) == Some(b'\n'));
                return Ok(None);
            }
            Some('c') => {
                self.take_while(char::is_whitespace);
                return Ok(None);
            }
            Some('x') => self.closed_code(16),
            Some('0'..='7') => {
                self.offset -= 1;
                self.closed_code(8)
            }
            Some('u') => self.fixed_code(4),
            Some('U') => self.fixed_code(8),
            _ => return self.error("unknown escape: write `\\\\` for a backslash", start),
        };
        match digits.and_then(char::from_u32) {
            None => self.error("this escape is not the code of a character", start),
            character => Ok(character),
        }
    }

    fn closed_code(&mut self, radix: u32) -> Option<u32> {
        let digits = self.take_while(|digit| digit.is_digit(radix));
        self.offset += usize::from(self.byte(0) == Some(b'\\'));
        u32::from_str_radix(digits, radix).ok()
    }

    fn fixed_code(&mut self, length: usize) -> Option<u32> {
        let digits = self.rest().get(..length).filter(|_| (0..length).all(|at| self.has_digit(at, 16)))?;
        self.offset += length;
        u32::from_str_radix(digits, 16).ok()
    }
}
