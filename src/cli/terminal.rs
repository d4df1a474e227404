//! What a running program reaches from the command line.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};
use hornbook::{Diagnostic, Host};

use crate::console::Console;
use crate::failure::render;
use crate::interrupt::Interrupt;

/// A longer line of input is handed over in pieces, so that the limits hold on one that never ends.
const PIECE_BYTES: u64 = 1 << 16;

pub struct Terminal {
    console: Console,
    interrupt: Interrupt,
    /// Standard output holds a document, so the program's own output goes to standard error.
    diverted: bool,
    has_read: bool,
    /// For input that began with the byte order mark of UTF-16, whose lines cannot be told apart as bytes.
    wide_decoder: Option<Decoder>,
    warned_of: Vec<String>,
}

impl Terminal {
    pub fn new(console: Console, interrupt: Interrupt, diverted: bool) -> Terminal {
        Terminal { console, interrupt, diverted, has_read: false, wide_decoder: None, warned_of: Vec::new() }
    }

    /// A line cannot wait for the rest of the input, so each is read as a file would be.
    fn decode(&mut self, piece: &[u8]) -> String {
        if !std::mem::replace(&mut self.has_read, true) {
            let marked = Encoding::for_bom(piece).filter(|(encoding, _)| *encoding != UTF_8);
            self.wide_decoder = marked.map(|(encoding, _)| encoding.new_decoder());
        }
        let (mut text, mut has_lost_bytes) = (String::with_capacity(piece.len()), false);
        if let Some(decoder) = &mut self.wide_decoder {
            text.reserve(decoder.max_utf8_buffer_length(piece.len()).unwrap_or(0));
            (_, _, has_lost_bytes) = decoder.decode_to_string(piece, &mut text, false);
        } else {
            for line in piece.split_inclusive(|byte| *byte == b'\n') {
                let (decoded, encoding, is_malformed) = hornbook::decode(line);
                text += &decoded;
                has_lost_bytes |= is_malformed;
                if encoding != UTF_8 {
                    self.warn_once(format!(
                        "a line of input is not UTF-8, so it is read as {}",
                        encoding.name()
                    ));
                }
            }
        }
        if has_lost_bytes {
            self.warn_once(
                "some bytes of the input are no text in its encoding, and are read as U+FFFD".into(),
            );
        }
        text
    }

    fn warn_once(&mut self, warning: String) {
        if !self.warned_of.contains(&warning) {
            self.console.message(&format!("warning: {warning}\n"));
            self.warned_of.push(warning);
        }
    }
}

impl Host for Terminal {
    fn output(&mut self, text: &str) {
        if self.diverted { self.console.lock().print_error(text) } else { self.console.print(text) }
    }

    fn error_output(&mut self, text: &str) {
        self.console.lock().print_error(text);
    }

    fn input(&mut self) -> Option<String> {
        self.console.lock().flush();
        let piece = self.interrupt.while_waiting(read_piece).ok()?;
        (!piece.is_empty()).then(|| self.decode(&piece))
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.console.message(&render(&warning));
    }
}

/// The whole lines of standard input that have come, or a part of a long one that ends between two characters.
fn read_piece() -> io::Result<Vec<u8>> {
    let (mut input, mut piece) = (io::stdin().lock(), Vec::new());
    let arrived = input.fill_buf()?;
    if let Some(last) = arrived.iter().rposition(|byte| *byte == b'\n') {
        piece.extend_from_slice(&arrived[..=last]);
        input.consume(piece.len());
    } else if !arrived.is_empty()
        && input.by_ref().take(PIECE_BYTES).read_until(b'\n', &mut piece)? as u64 == PIECE_BYTES
        && !piece.ends_with(b"\n")
    {
        for _ in 1..char::MAX.len_utf8() {
            let Some(&continuation @ 0x80..=0xbf) = input.fill_buf()?.first() else { break };
            piece.push(continuation);
            input.consume(1);
        }
    }
    Ok(piece)
}
