//! Messages with their place worked out, so that they outlive the sources they point into.

use std::cell::OnceCell;
use std::fmt;

use kernel::syntax::{self, Source, Span};
use serde::Serialize;

/// An error or a warning about a program or a goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    Error,
    Warning,
}

/// A place in a source, with the part of its line around it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
}

impl Diagnostic {
    pub(crate) fn new(diagnostic: syntax::Diagnostic, location: Option<Location>) -> Diagnostic {
        let severity = match diagnostic.severity {
            syntax::Severity::Error => Severity::Error,
            syntax::Severity::Warning => Severity::Warning,
        };
        Diagnostic { severity, message: diagnostic.message, help: diagnostic.help, location }
    }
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

const CHECKPOINT_BYTES: usize = 1024;
const EXCERPT_CHARACTERS: usize = 60;

#[derive(Clone, Copy)]
struct Cursor {
    offset: usize,
    line: u32,
    column: u32,
}

impl Cursor {
    fn moved_to(mut self, offset: usize, text: &str) -> Cursor {
        for character in text[self.offset..offset].chars() {
            match character {
                '\n' => (self.line, self.column) = (self.line + 1, 1),
                '\u{feff}' if self.column == 1 => {}
                _ => self.column += 1,
            }
        }
        Cursor { offset, ..self }
    }
}

/// Finds places in constant time each, so that a large file may have any number of messages.
#[derive(Default)]
pub(crate) struct Locator {
    checkpoints: OnceCell<Vec<Vec<Cursor>>>,
}

impl Locator {
    /// `sources` must be the same in every call.
    pub fn locate(&self, sources: &[Source], diagnostic: syntax::Diagnostic) -> Diagnostic {
        let location = diagnostic.span.and_then(|span| self.location(sources, span));
        Diagnostic::new(diagnostic, location)
    }

    pub fn location(&self, sources: &[Source], span: Span) -> Option<Location> {
        let Source { name, text } = sources.get(span.file as usize)?;
        let all = self.checkpoints.get_or_init(|| sources.iter().map(|it| checkpoints(&it.text)).collect());
        let start = text.floor_char_boundary(span.start as usize);
        let end = text.floor_char_boundary(span.end as usize).max(start);
        let Cursor { line, column, .. } =
            all[span.file as usize][start / CHECKPOINT_BYTES].moved_to(start, text);
        let (marked, after) = match excerpt(text[start..end].chars()) {
            whole if whole.len() == end - start => (whole, excerpt(text[end..].chars())),
            part => (part, String::new()),
        };
        let before = excerpt(text[..start].chars().rev()).chars().rev().collect();
        Some(Location { file: name.clone(), line, column, before, marked, after })
    }
}

fn checkpoints(text: &str) -> Vec<Cursor> {
    let mut cursor = Cursor { offset: 0, line: 1, column: 1 };
    let offsets = (0..=text.len()).step_by(CHECKPOINT_BYTES);
    offsets
        .map(|offset| {
            cursor = cursor.moved_to(text.floor_char_boundary(offset), text);
            cursor
        })
        .collect()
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
        let span = Span { file: 0, start, end: start + marked.len() as u32 };
        Locator::default().location(&[Source { name: "a.pl".into(), text: text.into() }], span).unwrap()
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
