//! A host that keeps what a program writes, until someone collects it between two slices.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;

use super::{Diagnostic, Host};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Written {
    pub stream: Stream,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum RunEvent {
    Output(Written),
    Warning { warning: Diagnostic },
}

/// Its clones share what it keeps.
#[derive(Clone)]
pub struct Recorder(Rc<RefCell<Record>>);

struct Record {
    events: Vec<RunEvent>,
    /// Written since the events were last taken.
    bytes: usize,
    most_bytes: usize,
    input: Option<String>,
    /// When the sleep under way was last looked at.
    asleep_at_ms: Option<f64>,
}

impl Recorder {
    /// `input` is all of standard input. Between two collections, output past `most_bytes` is dropped.
    pub fn new(input: Option<String>, most_bytes: usize) -> Recorder {
        Recorder(Rc::new(RefCell::new(Record {
            events: Vec::new(),
            bytes: 0,
            most_bytes,
            input,
            asleep_at_ms: None,
        })))
    }

    /// For a new question.
    pub fn begin_again(&self) {
        let mut record = self.0.borrow_mut();
        (record.events, record.bytes, record.asleep_at_ms) = (Vec::new(), 0, None);
    }

    pub fn take_events(&self) -> Vec<RunEvent> {
        let mut record = self.0.borrow_mut();
        record.bytes = 0;
        std::mem::take(&mut record.events)
    }

    /// It never blocks, so while this holds the caller should let some time pass between slices.
    pub fn is_asleep(&self) -> bool {
        self.0.borrow().asleep_at_ms.is_some()
    }

    fn write(&self, stream: Stream, text: &str) {
        let mut record = self.0.borrow_mut();
        let Some(room) = record.most_bytes.checked_sub(record.bytes) else { return };
        record.bytes = record.bytes.saturating_add(text.len());
        let kept = text.floor_char_boundary(room);
        record.append(stream, &text[..kept]);
        if kept < text.len() {
            record.append(Stream::Stderr, "\n[some output is left out]\n");
        }
    }
}

impl Record {
    fn append(&mut self, stream: Stream, text: &str) {
        match self.events.last_mut() {
            Some(RunEvent::Output(last)) if last.stream == stream => last.text += text,
            _ => self.events.push(RunEvent::Output(Written { stream, text: text.to_owned() })),
        }
    }
}

impl Host for Recorder {
    fn output(&mut self, text: &str) {
        self.write(Stream::Stdout, text);
    }

    fn error_output(&mut self, text: &str) {
        self.write(Stream::Stderr, text);
    }

    fn input(&mut self) -> Option<String> {
        self.0.borrow_mut().input.take()
    }

    fn wait(&mut self, ms: f64) -> f64 {
        let now_ms = self.now_ms();
        let mut record = self.0.borrow_mut();
        let passed = record.asleep_at_ms.map_or(0.0, |then| (now_ms - then).max(0.0));
        record.asleep_at_ms = (passed < ms).then_some(now_ms);
        passed
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.0.borrow_mut().events.push(RunEvent::Warning { warning });
    }
}
