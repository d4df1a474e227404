//! Text to tokens.

use std::borrow::Cow;
use std::cell::RefCell;

use super::characters::{
    CURLY_DOUBLE_QUOTES, CURLY_SINGLE_QUOTES, is_alphanumeric, is_symbol, lookalike, starts_name,
    starts_variable,
};
use crate::budget;
use crate::syntax::{Diagnostic, FileId, Span};
use crate::term::{Atom, Lease, Number};

pub(super) type Lexed<T> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    Name(Atom),
    Variable,
    Number(Number),
    DoubleQuoted(Cow<'a, str>),
    BackQuoted(Cow<'a, str>),
    /// One of `( ) [ ] { } , |`.
    Punctuation(u8),
    /// The dot that ends a clause.
    End,
    EndOfText,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub offset: usize,
    pub file: FileId,
    /// Where the first quoted text that runs over a line starts: the likely cause of a later error.
    pub long_quote: Option<usize>,
    /// If set, new atoms are not kept for good, and their leases go here.
    pub leases: Option<&'a RefCell<Vec<Lease>>>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, file: FileId) -> Lexer<'a> {
        Lexer { text, offset: 0, file, long_quote: None, leases: None }
    }

    pub fn atom(&self, name: &str) -> Atom {
        let Some(leases) = self.leases else { return Atom::new(name) };
        let (atom, lease) = Atom::lease(name);
        leases.borrow_mut().extend(lease);
        atom
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn byte(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.offset + ahead).copied()
    }

    pub fn bump(&mut self) -> Option<char> {
        let character = self.rest().chars().next()?;
        self.offset += character.len_utf8();
        Some(character)
    }

    pub fn take_while(&mut self, accept: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|character| !accept(character)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        Span { file: self.file, start: start as u32, end: end as u32 }
    }

    pub fn error<T>(&self, message: impl Into<String>, start: usize) -> Lexed<T> {
        Err(Box::new(Diagnostic::error(message, self.span(start, self.offset))))
    }

    /// The next token. An error always consumes some text, so that reading can go on.
    pub(crate) fn token(&mut self) -> Lexed<Token<'a>> {
        if budget::is_spent() {
            self.offset = self.text.len();
        }
        self.skip_layout()?;
        let start = self.offset;
        let kind = match self.bump() {
            None => Kind::EndOfText,
            Some(mark @ ('(' | ')' | '[' | ']' | '{' | '}' | ',' | '|')) => Kind::Punctuation(mark as u8),
            Some('0'..='9') => {
                self.offset = start;
                Kind::Number(self.number()?)
            }
            Some('\'') => {
                let name = self.quoted('\'')?;
                Kind::Name(self.atom(&name))
            }
            Some('"') => Kind::DoubleQuoted(self.quoted('"')?),
            Some('`') => Kind::BackQuoted(self.quoted('`')?),
            Some('.')
                if self.rest().chars().next().is_none_or(|next| next == '%' || next.is_whitespace()) =>
            {
                Kind::End
            }
            Some('!' | ';') => self.name(start),
            Some(first) if starts_variable(first) => {
                self.take_while(is_alphanumeric);
                Kind::Variable
            }
            Some(first) if starts_name(first) => {
                self.take_while(is_alphanumeric);
                self.name(start)
            }
            Some('.') if self.rest().starts_with("/*") => Kind::End,
            Some(first) if is_symbol(first) => {
                self.take_while(is_symbol);
                self.name(start)
            }
            Some(other) => return Err(Box::new(self.stray(other, start))),
        };
        Ok(Token { kind, span: self.span(start, self.offset) })
    }

    fn name(&self, start: usize) -> Kind<'a> {
        Kind::Name(self.atom(&self.text[start..self.offset]))
    }

    pub(crate) fn skip_layout(&mut self) -> Lexed<()> {
        loop {
            match self.byte(0) {
                Some(b' ' | b'\t'..=b'\r' | 0x1a) => self.offset += 1,
                Some(b'%') => self.skip_line(),
                Some(b'#') if self.offset == 0 && self.text.starts_with("#!/") => self.skip_line(),
                Some(b'/') if self.byte(1) == Some(b'*') => {
                    let start = self.offset;
                    let Some(length) = self.rest()[2..].find("*/") else {
                        self.offset = self.text.len();
                        let message = "this comment is never closed with `*/`";
                        return Err(Box::new(Diagnostic::error(message, self.span(start, start + 2))));
                    };
                    self.offset += length + 4;
                }
                Some(0x80..) => {
                    let is_blank = |next: char| next.is_whitespace() && lookalike(next).is_none();
                    if self.take_while(|next| next == '\u{feff}' || is_blank(next)).is_empty() {
                        return Ok(());
                    }
                }
                _ => return Ok(()),
            }
        }
    }

    pub(crate) fn skip_line(&mut self) {
        self.take_while(|character| character != '\n' && character != '\r');
    }

    fn stray(&mut self, character: char, start: usize) -> Diagnostic {
        let Some((name, meant)) = lookalike(character) else {
            let message = format!("the character U+{:04X} can only stand inside quotes", character as u32);
            return Diagnostic::error(message, self.span(start, self.offset));
        };
        let mut replacement = meant.to_owned();
        // One fix mends both quotes of a pair.
        for pair in [CURLY_SINGLE_QUOTES, CURLY_DOUBLE_QUOTES].iter().filter(|pair| pair.contains(&character))
        {
            let mut ahead = *self;
            let inside = ahead.take_while(|next| next != '\n' && !pair.contains(&next));
            if ahead.bump().is_some_and(|closer| closer != '\n') {
                replacement = format!("{meant}{inside}{meant}");
                *self = ahead;
            }
        }
        let span = self.span(start, self.offset);
        let help = match meant {
            "" => "delete it".to_owned(),
            " " => "replace it with an ordinary space".to_owned(),
            _ => format!("write {meant} instead"),
        };
        Diagnostic::error(format!("a pasted {name} (U+{:04X}) is not Prolog", character as u32), span)
            .with_help(help)
            .with_fix(span, replacement)
    }
}
