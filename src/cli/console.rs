//! Standard output and standard error, kept in order between the answers and the program's own writing.

use std::cell::RefCell;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::rc::Rc;

use hornbook::{Diagnostic, Host};

use crate::failure::{Failure, render};
use crate::interrupt::Interrupt;

#[derive(Clone)]
pub struct Console(Rc<RefCell<Streams>>);

struct Streams {
    output: BufWriter<StdoutLock<'static>>,
    /// Kept until the next flush, since the running program cannot be told.
    fault: Option<io::Error>,
    output_mid_line: bool,
    error_mid_line: bool,
    silent: bool,
}

impl Console {
    pub fn new() -> Console {
        let output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let streams =
            Streams { output, fault: None, output_mid_line: false, error_mid_line: false, silent: true };
        Console(Rc::new(RefCell::new(streams)))
    }

    pub fn print(&self, text: &str) {
        let streams = &mut *self.0.borrow_mut();
        if text.is_empty() || streams.fault.is_some() {
            return;
        }
        streams.fault = streams.output.write_all(text.as_bytes()).err();
        streams.output_mid_line = !text.ends_with('\n');
        streams.silent = false;
    }

    /// Ends the line of standard output, if one is begun.
    pub fn end_line(&self) {
        if self.0.borrow().output_mid_line {
            self.print("\n");
        }
    }

    /// Whole lines on standard error.
    pub fn message(&self, text: &str) {
        if !text.is_empty() && self.0.borrow().error_mid_line {
            self.print_error("\n");
        }
        self.print_error(text);
    }

    fn print_error(&self, text: &str) {
        let streams = &mut *self.0.borrow_mut();
        if text.is_empty() {
            return;
        }
        streams.flush();
        // With standard error closed there is nowhere to say so.
        let _ = io::stderr().write_all(text.as_bytes());
        streams.error_mid_line = !text.ends_with('\n');
    }

    pub fn flush(&self) -> Result<(), Failure> {
        let streams = &mut *self.0.borrow_mut();
        streams.flush();
        streams.fault.take().map_or(Ok(()), |error| Err(Failure::Output(error)))
    }

    /// Whether nothing has been written to standard output.
    pub fn is_silent(&self) -> bool {
        self.0.borrow().silent
    }
}

impl Streams {
    fn flush(&mut self) {
        if self.fault.is_none() {
            self.fault = self.output.flush().err();
        }
    }
}

/// What the running program reaches.
pub struct Terminal {
    pub console: Console,
    pub interrupt: Interrupt,
    /// Standard output holds a document, so the program's own output goes to standard error.
    pub diverted: bool,
}

impl Host for Terminal {
    fn output(&mut self, text: &str) {
        if self.diverted { self.console.print_error(text) } else { self.console.print(text) }
    }

    fn error_output(&mut self, text: &str) {
        self.console.print_error(text);
    }

    fn input(&mut self) -> Option<String> {
        self.console.0.borrow_mut().flush();
        let mut line = Vec::new();
        self.interrupt
            .while_waiting(|| io::BufRead::read_until(&mut io::stdin().lock(), b'\n', &mut line))
            .ok()?;
        (!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned())
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.console.message(&render(&warning));
    }
}
