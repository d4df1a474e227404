//! Cutting a step into the texts of its terms, when it is laid out as the writer does it.
//!
//! This only saves work: each text still goes to the notation's reader, and so does the whole record
//! if the layout is any other or a text does not read.

use std::ops::Range;

use smallvec::SmallVec;

use crate::Notation;

type Pieces = SmallVec<[Range<usize>; 8]>;

/// Ranges of the document.
pub struct StepLine {
    pub goal: Range<usize>,
    pub justification: Range<usize>,
    pub bindings: Pieces,
    pub uses: Pieces,
    pub whole: Range<usize>,
}

struct Scanner<'a> {
    bytes: &'a [u8],
    offset: usize,
    is_prolog: bool,
}

impl StepLine {
    /// The step on the line that starts after `offset`.
    pub fn after(text: &str, offset: usize, notation: Notation) -> Option<StepLine> {
        let mut scanner = Scanner { bytes: text.as_bytes(), offset, is_prolog: notation == Notation::Prolog };
        let (opening, middle, closing) =
            if scanner.is_prolog { (", [", "], [", "]).") } else { (", {", "}, [", "])") };
        scanner.skip("\nstep(")?;
        let goal = scanner.piece()?;
        scanner.skip(", ")?;
        let justification = scanner.piece()?;
        scanner.skip(opening)?;
        let bindings = scanner.pieces(middle)?;
        let uses = scanner.pieces(closing)?;
        let whole = offset + 1..scanner.offset;
        scanner.skip("\n").map(|()| StepLine { goal, justification, bindings, uses, whole })
    }
}

impl Scanner<'_> {
    fn skip(&mut self, expected: &str) -> Option<()> {
        self.bytes[self.offset..].starts_with(expected.as_bytes()).then(|| self.offset += expected.len())
    }

    fn pieces(&mut self, closing: &str) -> Option<Pieces> {
        let mut pieces = Pieces::new();
        while self.skip(closing).is_none() {
            if !pieces.is_empty() {
                self.skip(", ")?;
            }
            pieces.push(self.piece()?);
        }
        Some(pieces)
    }

    /// Up to a comma or closing bracket that is outside all brackets and quotes. Gives up at anything
    /// that might start a comment or end a clause.
    fn piece(&mut self) -> Option<Range<usize>> {
        let (start, mut depth) = (self.offset, 0_usize);
        loop {
            match *self.bytes.get(self.offset)? {
                b',' | b')' | b']' | b'}' if depth == 0 => {
                    return (self.bytes[self.offset - 1] != b'.').then_some(start..self.offset);
                }
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth -= 1,
                quote @ (b'\'' | b'"') => self.skip_to(quote)?,
                b'\n' | b'\r' | b'%' | b'`' => return None,
                b'#' | b'/' if !self.is_prolog => return None,
                b'*' if self.bytes[self.offset - 1] == b'/' => return None,
                b' ' if self.bytes[self.offset - 1] == b'.' => return None,
                _ => {}
            }
            self.offset += 1;
        }
    }

    fn skip_to(&mut self, quote: u8) -> Option<()> {
        loop {
            self.offset += 1;
            match *self.bytes.get(self.offset)? {
                b'\n' => return None,
                b'\\' => self.offset += 1,
                byte if byte == quote => return Some(()),
                _ => {}
            }
        }
    }
}
