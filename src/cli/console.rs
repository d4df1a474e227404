//! Standard output and standard error, kept in order between the answers and the program's own writing.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::failure::Failure;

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

    /// The user has pressed Enter on it.
    pub fn note_line_ended(&mut self) {
        self.output_mid_line = false;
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

    pub fn print_error(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.flush();
        // With standard error closed there is nowhere to say so.
        let _ = io::stderr().write_all(text.as_bytes());
        self.error_mid_line = !text.ends_with('\n');
    }

    pub fn flush(&mut self) {
        if self.fault.is_none() {
            self.fault = self.output.flush().err();
        }
    }
}
