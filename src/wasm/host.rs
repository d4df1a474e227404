//! Keeps what a program writes until JavaScript collects it, after the slice.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;

use crate::api::{Diagnostic, Host};

#[derive(Serialize)]
#[serde(untagged)]
pub enum Event {
    Output { stream: &'static str, text: String },
    Warning { warning: Diagnostic },
}

pub struct Recorder {
    pub events: Rc<RefCell<Vec<Event>>>,
    pub input: Option<String>,
}

impl Recorder {
    fn record(&mut self, stream: &'static str, more: &str) {
        let mut events = self.events.borrow_mut();
        match events.last_mut() {
            Some(Event::Output { stream: last, text }) if *last == stream => text.push_str(more),
            _ => events.push(Event::Output { stream, text: more.into() }),
        }
    }
}

impl Host for Recorder {
    fn output(&mut self, text: &str) {
        self.record("stdout", text);
    }

    fn error_output(&mut self, text: &str) {
        self.record("stderr", text);
    }

    fn input(&mut self) -> Option<String> {
        self.input.take()
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.events.borrow_mut().push(Event::Warning { warning });
    }
}
