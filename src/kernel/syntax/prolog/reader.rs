//! Reading text term by term, and going on after an error.

use std::cell::RefCell;

use super::Operators;
use super::lexer::{Kind, Lexer};
use super::parser::{Parser, Workspace};
use crate::budget;
use crate::syntax::{Diagnostic, FileId, Parsed, Span};
use crate::term::{Atom, Compound, Lease, Number, Term};

/// What `"text"` reads as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum DoubleQuotes {
    #[default]
    String,
    Codes,
    Chars,
    Atom,
}

impl DoubleQuotes {
    /// The meaning of a value of the `double_quotes` flag.
    pub fn named(name: &str) -> Option<DoubleQuotes> {
        match name {
            "string" => Some(DoubleQuotes::String),
            "codes" => Some(DoubleQuotes::Codes),
            "chars" => Some(DoubleQuotes::Chars),
            "atom" => Some(DoubleQuotes::Atom),
            _ => None,
        }
    }

    pub fn term(self, text: &str) -> Term {
        match self {
            DoubleQuotes::String => Term::string(text),
            DoubleQuotes::Codes | DoubleQuotes::Chars
                if !budget::affords(text.len().saturating_mul(Compound::BYTES)) =>
            {
                Term::NIL
            }
            DoubleQuotes::Codes => Term::list(text.chars().map(|code| Term::Int(i64::from(code as u32)))),
            DoubleQuotes::Chars => {
                Term::list(text.chars().map(|one| Term::atom(one.encode_utf8(&mut [0; 4]))))
            }
            DoubleQuotes::Atom => Term::atom(text),
        }
    }
}

/// Where the arguments of the compounds of one term stand. It is valid while that term lives.
#[derive(Clone, Debug, Default)]
pub struct Places {
    /// By the compound's address, then by position. List cells are left out.
    arguments: Vec<(usize, Span)>,
    everywhere: Option<Span>,
}

impl Places {
    /// For a term that was made from the text at `span`, and not read.
    pub fn everywhere(span: Span) -> Places {
        Places { arguments: Vec::new(), everywhere: Some(span) }
    }

    pub fn argument(&self, parent: &Term, position: usize) -> Option<Span> {
        if self.everywhere.is_some() {
            return self.everywhere;
        }
        let Term::Compound(node) = parent else { return None };
        let first = self.arguments.partition_point(|(address, _)| *address < node.address());
        let (address, span) = self.arguments.get(first + position)?;
        (*address == node.address()).then_some(*span)
    }
}

/// Reads the terms of a text, each ended by a dot.
pub struct Reader<'a> {
    lexer: Lexer<'a>,
    workspace: Workspace<'a>,
    pub double_quotes: DoubleQuotes,
    /// Whether the end of the text may stand for the last dot.
    pub optional_dot: bool,
}

impl<'a> Reader<'a> {
    /// Spans will name `file`.
    pub fn new(text: &'a str, file: FileId) -> Reader<'a> {
        Reader {
            lexer: Lexer::new(text, file),
            workspace: Workspace::default(),
            double_quotes: DoubleQuotes::default(),
            optional_dot: false,
        }
    }

    /// A reader that can also answer `places`.
    pub(crate) fn with_places(mut self) -> Reader<'a> {
        self.workspace.places = Some(Vec::new());
        self
    }

    /// A reader whose new atoms last only as long as the leases that it adds to `leases`.
    pub fn leasing(mut self, leases: &'a RefCell<Vec<Lease>>) -> Reader<'a> {
        self.lexer.leases = Some(leases);
        self
    }

    /// How many bytes have been read: just past the last dot.
    pub fn offset(&self) -> usize {
        self.lexer.offset
    }

    /// Goes back or forward to a character boundary between terms.
    pub fn seek(&mut self, offset: usize) {
        self.lexer.offset = self.lexer.text.floor_char_boundary(offset);
    }

    /// The next term, or `None` at the end. After an error the reader stands past the faulty term.
    pub fn read(&mut self, operators: &Operators) -> Option<Result<Parsed, Diagnostic>> {
        self.lexer.long_quote = None;
        let start = self.lexer;
        let parser = Parser::new(&mut self.lexer, &mut self.workspace, operators, self.double_quotes);
        match parser.and_then(|parser| parser.clause(self.optional_dot)) {
            Ok(parsed) => parsed.map(Ok),
            Err(error) => Some(Err(self.recover(start, *error))),
        }
    }

    /// The one term of the text, whose final dot is optional.
    pub fn read_whole(mut self, operators: &Operators) -> Result<Parsed, Diagnostic> {
        self.optional_dot = true;
        let start = self.lexer.span(0, 0);
        let parsed =
            self.read(operators).unwrap_or_else(|| Err(Diagnostic::error("expected a term", start)))?;
        match self.lexer.token().map_err(|error| *error)? {
            token if token.kind == Kind::EndOfText => Ok(parsed),
            token => Err(Diagnostic::error("expected nothing after the final dot", token.span)),
        }
    }

    /// The named variables that occur once in the last term read.
    pub fn singletons(&self) -> impl Iterator<Item = (Atom, Span)> {
        let named = self.workspace.named.iter();
        named.filter(|(_, seen)| !seen.repeated).map(|(name, seen)| (self.lexer.atom(name), seen.span))
    }

    /// The places within the last term read.
    pub fn places(&self) -> Places {
        let mut arguments = self.workspace.places.clone().unwrap_or_default();
        arguments.sort_by_key(|(address, _)| *address);
        Places { arguments, everywhere: None }
    }

    /// Whether a whole term, up to its dot, lies ahead. A stream asks this before it waits for more text.
    pub fn has_whole_term(&self) -> bool {
        self.end_of_term().is_some()
    }

    /// The offset just past the next dot that ends a term.
    pub fn end_of_term(&self) -> Option<usize> {
        let mut ahead = self.lexer;
        loop {
            match ahead.token().map(|token| token.kind) {
                Ok(Kind::End) => return Some(ahead.offset),
                Ok(Kind::EndOfText) => return None,
                _ => {}
            }
        }
    }

    /// Skips the faulty term. A quote that ran over its line is taken to be the real fault.
    fn recover(&mut self, start: Lexer<'a>, error: Diagnostic) -> Diagnostic {
        let at = error.span.map_or(0, |span| span.start as usize);
        let unclosed = self.lexer.long_quote.filter(|quote| *quote <= at);
        self.lexer = start;
        if let Some(missing) = error.fix.as_ref().filter(|fix| fix.replacement == "." && unclosed.is_none()) {
            self.lexer.offset = missing.span.end as usize;
            return error;
        }
        loop {
            let token = self.lexer.token().map(|token| token.kind);
            if let Some(quote) = self.lexer.long_quote.take() {
                self.lexer.offset = quote;
                self.lexer.skip_line();
                if self.lexer.text[quote..self.lexer.offset].trim_end().ends_with('.') {
                    break;
                }
            } else if matches!(token, Ok(Kind::End | Kind::EndOfText)) {
                break;
            }
        }
        unclosed.map_or(error, |quote| {
            Diagnostic::error("this quote is not closed on its line", self.lexer.span(quote, quote + 1))
                .with_help("a quote inside quoted text is written twice, as in 'it''s'")
        })
    }
}

/// The one term of a text, whose final dot is optional.
pub fn read_term(
    text: &str,
    operators: &Operators,
    double_quotes: DoubleQuotes,
) -> Result<Parsed, Diagnostic> {
    Reader { double_quotes, ..Reader::new(text, FileId::Input) }.read_whole(operators)
}

/// The number that `number_codes/2` reads: layout, an optional sign, then a numeral and nothing else.
pub fn read_number(text: &str) -> Option<Number> {
    let mut lexer = Lexer::new(text, FileId::Input);
    lexer.skip_layout().ok()?;
    let negative = lexer.byte(0)? == b'-';
    lexer.offset += usize::from(negative || lexer.byte(0)? == b'+');
    lexer.byte(0).filter(u8::is_ascii_digit)?;
    let number = lexer.number().ok().filter(|_| lexer.rest().is_empty())?;
    Some(if negative { negated(number) } else { number })
}

pub(super) fn negated(literal: Number) -> Number {
    match literal {
        Number::Int(value) => Number::Int(-value),
        Number::Big(value) => (-&*value).into(),
        Number::Ratio(value) => (-&*value).into(),
        Number::Float(value) if value.is_nan() => literal,
        Number::Float(value) => Number::Float(-value),
    }
}
