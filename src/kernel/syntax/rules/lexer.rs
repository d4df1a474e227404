//! Tokens, as ranges of the text. The lexer never fails: what it cannot read is a token too.

use std::ops::Range;

use crate::budget;
use crate::syntax::{FileId, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    /// With its prefix and quotes.
    Text,
    /// `(`, `[` or `{`.
    Open(u8),
    Close(u8),
    Comma,
    Ellipsis,
    /// An operator or other ASCII punctuation.
    Symbol,
    /// Only outside brackets, and never in a document.
    Newline,
    End,
    UnclosedText,
    /// A character that has no place outside quotes.
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    /// The whole source, up to the end of the part being read.
    pub text: &'a str,
    file: FileId,
    position: usize,
    /// Open brackets. Line ends count only at 0.
    depth: usize,
    document: bool,
}

const SYMBOLS: [&str; 22] = [
    "**=", "//=", "<<=", ">>=", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "%=",
    "&=", "|=", "^=", ":=", ":-",
];

pub(super) fn starts_name(character: char) -> bool {
    character == '_' || unicode_ident::is_xid_start(character)
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, range: Range<usize>, file: FileId) -> Lexer<'a> {
        Lexer { text: &text[..range.end], file, position: range.start, depth: 0, document: false }
    }

    /// Reads on as if inside brackets, where line ends are blanks.
    pub(crate) fn bracketed(self) -> Lexer<'a> {
        Lexer { depth: self.depth + 1, ..self }
    }

    pub fn document(text: &'a str, file: FileId) -> Lexer<'a> {
        Lexer { document: true, ..Lexer::new(text, 0..text.len(), file) }
    }

    pub fn restart(&mut self, position: usize) {
        (self.position, self.depth) = (position, 0);
    }

    pub fn file(&self) -> FileId {
        self.file
    }

    pub fn slice(&self, token: Token) -> &'a str {
        &self.text[token.start..token.end]
    }

    pub fn range(&self, start: usize, end: usize) -> Span {
        Span { file: self.file, start: start as u32, end: end as u32 }
    }

    pub fn span(&self, token: Token) -> Span {
        self.range(token.start, token.end)
    }

    pub(crate) fn starts_line(&self, token: Token) -> bool {
        self.text[..token.start].ends_with(['\n', '\r'])
    }

    fn byte(&self, offset: usize) -> u8 {
        self.text.as_bytes().get(self.position + offset).copied().unwrap_or(0)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn skip_blanks(&mut self) {
        loop {
            self.position += match self.byte(0) {
                b' ' | b'\t' | 0x0c => 1,
                b'\n' | b'\r' if self.document || self.depth > 0 => 1,
                b'#' => self.rest_of_line(),
                b'/' if self.document && self.byte(1) == b'/' => self.rest_of_line(),
                b'\\' if self.rest().starts_with("\\\r\n") => 3,
                b'\\' if matches!(self.byte(1), b'\n' | b'\r') => 2,
                0xef if self.rest().starts_with('\u{feff}') => 3,
                _ => return,
            };
        }
    }

    fn rest_of_line(&self) -> usize {
        self.rest().bytes().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count()
    }

    pub fn next(&mut self) -> Token {
        if budget::is_spent() {
            self.position = self.text.len();
        }
        self.skip_blanks();
        let start = self.position;
        let kind = match self.byte(0) {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.name(),
            b'0'..=b'9' => self.number(),
            b'.' if self.byte(1).is_ascii_digit() => self.number(),
            b'.' if self.rest().starts_with("...") => self.take(3, Kind::Ellipsis),
            b'\'' | b'"' => self.quoted(),
            b',' => self.take(1, Kind::Comma),
            bracket @ (b'(' | b'[' | b'{') => {
                self.depth += 1;
                self.take(1, Kind::Open(bracket))
            }
            bracket @ (b')' | b']' | b'}') => {
                self.depth = self.depth.saturating_sub(1);
                self.take(1, Kind::Close(bracket))
            }
            b'\n' | b'\r' => self.take(1, Kind::Newline),
            byte if byte.is_ascii_punctuation() => self.symbol(),
            _ => match self.rest().chars().next() {
                None => Kind::End,
                Some(character) if starts_name(character) => self.name(),
                Some(character) => self.take(character.len_utf8(), Kind::Stray),
            },
        };
        Token { kind, start, end: self.position }
    }

    fn take(&mut self, length: usize, kind: Kind) -> Kind {
        self.position += length;
        kind
    }

    fn symbol(&mut self) -> Kind {
        let rest = self.rest();
        let long =
            if self.document { None } else { SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) };
        self.take(long.map_or(1, |symbol| symbol.len()), Kind::Symbol)
    }

    fn name(&mut self) -> Kind {
        let start = self.position;
        while self.byte(0).is_ascii_alphanumeric() || self.byte(0) == b'_' {
            self.position += 1;
        }
        match self.byte(0) {
            b'\'' | b'"' if is_text_prefix(&self.text[start..self.position]) => self.quoted(),
            0x80.. => {
                let rest = self.rest();
                let length = rest.find(|next| !unicode_ident::is_xid_continue(next)).unwrap_or(rest.len());
                self.take(length, Kind::Name)
            }
            _ => Kind::Name,
        }
    }

    /// Takes everything that clings to the digits, so that `12abc` is one bad number.
    fn number(&mut self) -> Kind {
        let hexadecimal = self.byte(0) == b'0' && matches!(self.byte(1), b'x' | b'X');
        let mut previous = 0;
        loop {
            let byte = self.byte(0);
            let exponent_sign = matches!((previous, byte), (b'e' | b'E', b'+' | b'-')) && !hexadecimal;
            if !(byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.' || exponent_sign) {
                return Kind::Number;
            }
            previous = byte;
            self.position += 1;
        }
    }

    fn quoted(&mut self) -> Kind {
        let quote = self.byte(0);
        let tripled = |lexer: &Lexer<'_>| lexer.byte(1) == quote && lexer.byte(2) == quote;
        let width = if tripled(self) { 3 } else { 1 };
        self.position += width;
        while self.position < self.text.len() {
            self.position += match self.byte(0) {
                b'\\' if self.byte(1) == b'\r' && self.byte(2) == b'\n' => 3,
                b'\\' => 2,
                b'\n' | b'\r' if width == 1 => return Kind::UnclosedText,
                byte if byte == quote && (width == 1 || tripled(self)) => {
                    return self.take(width, Kind::Text);
                }
                _ => 1,
            };
        }
        self.position = self.text.len();
        Kind::UnclosedText
    }
}

/// Python's prefixes, and `s` for a string of the Prolog library.
fn is_text_prefix(name: &str) -> bool {
    ["f", "r", "u", "b", "s", "rf", "fr", "rb", "br"].iter().any(|prefix| name.eq_ignore_ascii_case(prefix))
}
