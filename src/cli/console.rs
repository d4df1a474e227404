//! Standard output and standard error, kept in order between the answers and the program's own writing.

use std::io::{self, BufRead, BufWriter, Read, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use encoding_rs::{Decoder, Encoding, UTF_8};
use hornbook::{Diagnostic, Host};

use crate::failure::{Failure, render};
use crate::interrupt::Interrupt;

/// A longer line of input is handed over in pieces, so that the limits hold on one that never ends.
const PIECE_BYTES: u64 = 1 << 16;

/// Shared with the watchdog.
#[derive(Clone)]
pub struct Console(Arc<Mutex<Streams>>);

pub struct Streams {
    output: BufWriter<Stdout>,
    /// Kept until the next flush, since the running program cannot be told.
    fault: Option<io::Error>,
    output_mid_line: bool,
    error_mid_line: bool,
    silent: bool,
    /// A JSON object has been printed up to an item of its list of answers.
    json_is_open: bool,
}

impl Console {
    pub fn new() -> Console {
        Console(Arc::new(Mutex::new(Streams {
            output: BufWriter::with_capacity(1 << 16, io::stdout()),
            fault: None,
            output_mid_line: false,
            error_mid_line: false,
            silent: true,
            json_is_open: false,
        })))
    }

    /// What is printed under one lock is not cut short by the watchdog.
    pub fn lock(&self) -> MutexGuard<'_, Streams> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn print(&self, text: &str) {
        self.lock().print(text);
    }

    pub fn message(&self, text: &str) {
        self.lock().message(text);
    }

    pub fn flush(&self) -> Result<(), Failure> {
        let mut streams = self.lock();
        streams.flush();
        streams.fault.take().map_or(Ok(()), |error| Err(Failure::Output(error)))
    }

    /// Whether nothing has been written to standard output.
    pub fn is_silent(&self) -> bool {
        self.lock().silent
    }
}

impl Streams {
    pub fn print(&mut self, text: &str) {
        if text.is_empty() || self.fault.is_some() {
            return;
        }
        self.fault = self.output.write_all(text.as_bytes()).err();
        self.output_mid_line = !text.ends_with('\n');
        self.silent = false;
    }

    /// Ends the line of standard output, if one is begun.
    pub fn end_line(&mut self) {
        if self.output_mid_line {
            self.print("\n");
        }
    }

    pub fn open_json(&mut self) {
        self.print(r#"{"answers":["#);
        self.json_is_open = true;
    }

    /// Closes the object of answers, if it is open.
    pub fn close_json(&mut self, end: &str) {
        if std::mem::take(&mut self.json_is_open) {
            self.print(&format!("\n],\"end\":\"{end}\"}}\n"));
        }
    }

    /// Whole lines on standard error.
    pub fn message(&mut self, text: &str) {
        if !text.is_empty() && self.error_mid_line {
            self.print_error("\n");
        }
        self.print_error(text);
    }

    fn print_error(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.flush();
        // With standard error closed there is nowhere to say so.
        let _ = io::stderr().write_all(text.as_bytes());
        self.error_mid_line = !text.ends_with('\n');
    }

    fn flush(&mut self) {
        if self.fault.is_none() {
            self.fault = self.output.flush().err();
        }
    }
}

/// What the running program reaches.
pub struct Terminal {
    console: Console,
    interrupt: Interrupt,
    /// Standard output holds a document, so the program's own output goes to standard error.
    diverted: bool,
    has_read: bool,
    /// For input that began with a byte order mark.
    decoder: Option<Decoder>,
    /// The encodings that have been warned of.
    guesses: Vec<&'static Encoding>,
}

impl Terminal {
    pub fn new(console: Console, interrupt: Interrupt, diverted: bool) -> Terminal {
        Terminal { console, interrupt, diverted, has_read: false, decoder: None, guesses: Vec::new() }
    }

    /// A line cannot wait for the rest of the input, so each is read as a file would be.
    fn decode(&mut self, piece: &[u8]) -> String {
        if !std::mem::replace(&mut self.has_read, true) {
            self.decoder = Encoding::for_bom(piece).map(|(encoding, _)| encoding.new_decoder());
        }
        if let Some(decoder) = &mut self.decoder {
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(piece.len()).unwrap_or(0));
            _ = decoder.decode_to_string(piece, &mut text, false);
            return text;
        }
        let (text, encoding, _) = hornbook::decode(piece);
        if encoding != UTF_8 && !self.guesses.contains(&encoding) {
            self.guesses.push(encoding);
            let name = encoding.name();
            self.console
                .message(&format!("warning: a line of input is not UTF-8, so it is read as {name}\n"));
        }
        text.into_owned()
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

/// A line of standard input, or a part of a long one that ends between two characters.
fn read_piece() -> io::Result<Vec<u8>> {
    let (mut input, mut piece) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(PIECE_BYTES).read_until(b'\n', &mut piece)? as u64 == PIECE_BYTES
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
