//! Texts, and places in them.

use std::cell::OnceCell;

use sha2::{Digest, Sha256};

pub const MAX_SOURCE_BYTES: usize = 256 << 20;

/// A position is counted from the checkpoint before it. An index of lines would not do: it counts a column
/// from the start of its line, which is quadratic for the messages of a file that is all one line.
const CHECKPOINT_BYTES: usize = 1024;

/// Which text a span is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FileId {
    /// One of the program's sources, from 0.
    Source(u32),
    /// One of the goals asked, from 0.
    Goal(u32),
    Proof,
    Library,
    /// Text that a run reads, or that has no name.
    #[default]
    Input,
}

impl FileId {
    /// The source that this names, if it is one of the program's.
    pub fn among(self, sources: &[Source]) -> Option<&Source> {
        match self {
            FileId::Source(index) => sources.get(index as usize),
            _ => None,
        }
    }
}

/// A range of bytes in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// From 1.
    pub line: u32,
    /// From 1, in characters. A byte order mark is not one.
    pub column: u32,
    /// The length of the text before it, as JavaScript counts.
    pub utf16: u32,
}

impl Position {
    const START: Position = Position { line: 1, column: 1, utf16: 0 };

    fn after(mut self, text: &str) -> Position {
        for character in text.chars() {
            self.utf16 += character.len_utf16() as u32;
            match character {
                '\n' => (self.line, self.column) = (self.line + 1, 1),
                '\u{feff}' if self.column == 1 => {}
                _ => self.column += 1,
            }
        }
        self
    }
}

/// A text with a name: a file of a program, a goal or a proof.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Of the text in UTF-8, unless the file is stored in another way.
    digest: OnceCell<[u8; 32]>,
    checkpoints: OnceCell<Vec<Position>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source { name: name.into(), text: text.into(), digest: OnceCell::new(), checkpoints: OnceCell::new() }
    }

    /// Notes the bytes that the text was decoded from.
    pub fn stored_as(self, bytes: &[u8]) -> Source {
        if bytes == self.text.as_bytes() {
            return self;
        }
        Source { digest: OnceCell::from(<[u8; 32]>::from(Sha256::digest(bytes))), ..self }
    }

    /// The SHA-256 of the file.
    pub fn digest(&self) -> [u8; 32] {
        *self.digest.get_or_init(|| Sha256::digest(&self.text).into())
    }

    /// Lines are counted by line feeds, which a spreadsheet's "CSV (Macintosh)" lacks.
    pub fn end_lines_with_line_feeds(&mut self) {
        if !self.text.contains('\n') && self.text.contains('\r') {
            let digest = OnceCell::from(self.digest());
            *self = Source { digest, ..Source::new(&self.name, self.text.replace('\r', "\n")) };
        }
    }

    /// Without its folders.
    pub fn base_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or(&self.name)
    }

    /// Of a byte offset, in constant time.
    pub fn position(&self, offset: u32) -> Position {
        let offset = self.text.floor_char_boundary(offset as usize);
        let checkpoint = offset / CHECKPOINT_BYTES;
        let checkpoints = self.checkpoints.get_or_init(|| self.find_checkpoints());
        checkpoints[checkpoint].after(&self.text[self.offset_of(checkpoint)..offset])
    }

    fn offset_of(&self, checkpoint: usize) -> usize {
        self.text.floor_char_boundary(checkpoint * CHECKPOINT_BYTES)
    }

    fn find_checkpoints(&self) -> Vec<Position> {
        let mut checkpoints = vec![Position::START];
        for last in 0..self.text.len() / CHECKPOINT_BYTES {
            let between = &self.text[self.offset_of(last)..self.offset_of(last + 1)];
            checkpoints.push(checkpoints[last].after(between));
        }
        checkpoints
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_counts_lines_characters_and_code_units() {
        let source = Source::new("a", format!("\u{feff}p.\r\n{}q", "é😀".repeat(700)));
        assert_eq!(source.position(4), Position { line: 1, column: 2, utf16: 2 });
        assert_eq!(source.position(7 + 6 * 700), Position { line: 2, column: 1401, utf16: 5 + 3 * 700 });
        assert_eq!(source.position(u32::MAX).column, 1402);
        for (offset, _) in source.text.char_indices() {
            assert_eq!(source.position(offset as u32), Position::START.after(&source.text[..offset]));
        }
    }
}
