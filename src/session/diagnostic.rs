//! Messages with their place worked out, so that they outlive the sources they point into.

use std::fmt;
use std::ops::Range;

use kernel::Notation;
use kernel::syntax::{self, FileId, Position, Source, Span};
use serde::Serialize;

const EXCERPT_CHARACTERS: usize = 60;

/// An error or a warning about a program or a goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// An edit that an editor can offer: a place, and the text to put there.
    #[serde(skip)]
    pub(crate) fix: Option<Box<(Location, String)>>,
    /// The notation that the program should be read in instead.
    #[serde(skip)]
    pub(crate) meant_notation: Option<Notation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum Severity {
    Error,
    Warning,
}

/// A place in a source, with the part of its line around it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Location {
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// The line up to the place. Like the next two, it is cut with `...` when long.
    pub before: String,
    /// The text at fault, as far as it is on this line.
    pub marked: String,
    /// The rest of the line.
    pub after: String,
    #[serde(skip)]
    pub(crate) span: Span,
    /// Where an editor in a browser has it.
    #[serde(skip)]
    pub(crate) utf16: Range<u32>,
}

/// `file:line:column: severity: message`.
impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Location { file, line, column, .. }) = &self.location {
            write!(out, "{file}:{line}:{column}: ")?;
        }
        let severity = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        write!(out, "{severity}: {}", self.message)
    }
}

impl Diagnostic {
    /// `text_of` gives the text that a span is in.
    pub(crate) fn locate<'a>(
        diagnostic: syntax::Diagnostic,
        text_of: impl Fn(FileId) -> Option<&'a Source>,
    ) -> Diagnostic {
        let location = |span: Span| Some(Location::new(text_of(span.file)?, span));
        let severity = match diagnostic.severity {
            syntax::Severity::Error => Severity::Error,
            syntax::Severity::Warning => Severity::Warning,
        };
        Diagnostic {
            severity,
            message: diagnostic.message,
            help: diagnostic.help,
            location: diagnostic.span.and_then(location),
            fix: diagnostic.fix.and_then(|fix| Some(Box::new((location(fix.span)?, fix.replacement)))),
            meant_notation: None,
        }
    }

    pub(crate) fn unplaced(diagnostic: syntax::Diagnostic) -> Diagnostic {
        Diagnostic::locate(diagnostic, |_| None)
    }
}

impl Location {
    pub(crate) fn new(source: &Source, span: Span) -> Location {
        let text = &source.text;
        let start = text.floor_char_boundary(span.start as usize);
        let end = text.floor_char_boundary(span.end as usize).max(start);
        let Position { line, column, utf16 } = source.position(start as u32);
        let (marked, after) = match excerpt(text[start..end].chars()) {
            whole if whole.len() == end - start => (whole, excerpt(text[end..].chars())),
            part => (part, String::new()),
        };
        let before = excerpt(text[..start].chars().rev()).chars().rev().collect();
        let utf16 = utf16..source.position(end as u32).utf16;
        Location { file: source.name.clone(), line, column, before, marked, after, span, utf16 }
    }
}

fn excerpt(characters: impl Iterator<Item = char>) -> String {
    let mut line = characters.take_while(|character| !matches!(character, '\n' | '\r' | '\u{feff}'));
    let mut shown: String = line.by_ref().take(EXCERPT_CHARACTERS).collect();
    if shown.chars().count() == EXCERPT_CHARACTERS && line.next().is_some() {
        shown.push_str("...");
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(text: &str, marked: &str) -> Location {
        let start = text.find(marked).unwrap() as u32;
        let span = Span { file: FileId::Source(0), start, end: start + marked.len() as u32 };
        Location::new(&Source::new("a.pl", text), span)
    }

    #[test]
    fn columns_count_characters_after_a_byte_order_mark() {
        let found = place("\u{feff}café(x y).\r\n", "y");
        assert_eq!((found.line, found.column), (1, 8));
        assert_eq!([found.before, found.marked, found.after], ["café(x ", "y", ")."]);
    }

    #[test]
    fn a_long_line_is_cut_on_both_sides() {
        let text = format!("{}{}here{}", "p.\n".repeat(1000), "é".repeat(5000), "b".repeat(5000));
        let found = place(&text, "here");
        assert_eq!((found.line, found.column), (1001, 5001));
        assert_eq!(found.before, format!("...{}", "é".repeat(60)));
        assert_eq!(found.after, format!("{}...", "b".repeat(60)));
    }

    #[test]
    fn a_span_of_several_lines_shows_the_first() {
        let found = place("a :- b,\n  c.", "b,\n  c");
        assert_eq!([found.before, found.marked, found.after], ["a :- ", "b,", ""]);
    }
}
