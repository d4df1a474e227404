//! The text of an input stream. Standard input comes in pieces, and a run waits whenever it needs more.
//!
//! A native says what it needs before it takes anything, so that it can simply be called again. Each piece
//! is compared with that need as it comes, so a long read looks at its text only once.

use super::files::Encoding;
use super::streams::Position;
use crate::engine::Raise;

/// What a read needs, unless the text ends first.
pub(super) enum Need {
    Characters(usize),
    OneOf(String),
}

impl Need {
    /// What is still needed after this text.
    fn after(self, text: &str) -> Option<Need> {
        match self {
            Need::Characters(count) => {
                let missing = count - text.chars().take(count).count();
                (missing > 0).then_some(Need::Characters(missing))
            }
            Need::OneOf(wanted) if text.contains(|character| wanted.contains(character)) => None,
            unmet => Some(unmet),
        }
    }
}

pub struct Input {
    text: String,
    position: usize,
    pub(super) passed: Position,
    /// How many bytes of the next character have been read as bytes.
    split: usize,
    /// Whether its text was all there at the start, and is all kept.
    is_whole: bool,
    /// Whether all of the text has come.
    complete: bool,
    /// Whether the end has been read.
    past_end: bool,
    /// How often it has been.
    pub(super) ends_read: u32,
    awaited: Option<Need>,
}

impl Input {
    pub(super) fn from_host() -> Input {
        Input {
            text: String::new(),
            position: 0,
            passed: Position::default(),
            split: 0,
            is_whole: false,
            complete: false,
            past_end: false,
            ends_read: 0,
            awaited: None,
        }
    }

    pub(super) fn from_text(text: String) -> Input {
        Input { text, is_whole: true, complete: true, ..Input::from_host() }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub(super) fn is_complete(&self) -> bool {
        self.complete
    }

    /// False for a position that is not in the text.
    pub(super) fn move_to(&mut self, position: Position) -> bool {
        let is_inside = self.text.is_char_boundary(position.bytes);
        if is_inside {
            (self.position, self.passed, self.split, self.past_end) = (position.bytes, position, 0, false);
            self.ends_read = 0;
        }
        is_inside
    }

    /// The next byte of the text in this encoding.
    pub(super) fn peek_byte(&self, encoding: Encoding) -> Option<u8> {
        let next = self.peek()?;
        match u8::try_from(next) {
            Ok(byte) if encoding.is_one_byte() => (self.split == 0).then_some(byte),
            _ => encoding.encode(next.encode_utf8(&mut [0; 4])).get(self.split).copied(),
        }
    }

    pub(super) fn skip_byte(&mut self, encoding: Encoding) {
        self.split += 1;
        if self.peek_byte(encoding).is_none() {
            self.next();
        }
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(super) fn end_state(&self) -> &'static str {
        match self.complete && self.rest().is_empty() {
            true if self.past_end => "past",
            true => "at",
            false => "not",
        }
    }

    /// What has come and has not been read.
    pub(super) fn rest(&self) -> &str {
        &self.text[self.position..]
    }

    /// Reading nothing is reading the end.
    pub(super) fn consume(&mut self, bytes: usize) {
        self.past_end = self.rest().is_empty();
        self.ends_read = self.ends_read.saturating_add((self.past_end && self.complete).into());
        self.passed.pass(&self.text[self.position..][..bytes], bytes);
        self.position += bytes;
        self.split = 0;
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub(super) fn next(&mut self) -> Option<char> {
        let character = self.peek();
        self.consume(character.map_or(0, char::len_utf8));
        character
    }

    /// Takes so many bytes, which may be none without that being a read of the end.
    pub(super) fn take(&mut self, bytes: usize) -> String {
        let text = self.rest()[..bytes].to_owned();
        if bytes > 0 {
            self.consume(bytes);
        }
        text
    }

    /// Makes the run wait, unless what has come is enough.
    pub(super) fn require(&mut self, need: Need) -> Result<(), Raise> {
        if self.complete {
            return Ok(());
        }
        match need.after(self.rest()) {
            Some(unmet) => self.await_more(unmet),
            None => Ok(()),
        }
    }

    /// Makes the run wait for text that has not come yet, if there can be any.
    pub(super) fn await_more(&mut self, need: Need) -> Result<(), Raise> {
        if self.complete {
            return Ok(());
        }
        self.awaited = Some(need);
        Err(Raise::Wait)
    }

    pub fn is_awaited(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn awaits_term(&self) -> bool {
        matches!(&self.awaited, Some(Need::OneOf(wanted)) if wanted == ".")
    }

    /// For a new question: drops what was not read, and undoes its end.
    pub fn begin_again(&mut self) {
        *self = Input::from_host();
    }

    pub fn stop_waiting(&mut self) {
        self.awaited = None;
    }

    /// Adds a piece, or with `None` ends the text.
    pub fn add(&mut self, piece: Option<&str>) {
        let Some(piece) = piece else {
            (self.complete, self.awaited) = (true, None);
            return;
        };
        self.text.drain(..std::mem::take(&mut self.position));
        self.text.push_str(piece);
        self.awaited = self.awaited.take().and_then(|need| need.after(piece));
    }
}
