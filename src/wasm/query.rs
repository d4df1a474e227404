//! Work in progress, which JavaScript advances a slice at a time.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::convert::{self, object, to_js};
use super::host::Event;
use super::timed;
use crate::api::{Ending, Keep, Progress, Query, Task};

#[wasm_bindgen]
pub struct QueryHandle {
    query: Query,
    keep: Keep,
    events: Rc<RefCell<Vec<Event>>>,
}

impl QueryHandle {
    pub(super) fn new(query: Query, keep: Keep, events: Rc<RefCell<Vec<Event>>>) -> QueryHandle {
        QueryHandle { query, keep, events }
    }
}

#[wasm_bindgen]
impl QueryHandle {
    /// An answer; or `undefined` if the fuel ran out; or at the end, the name of the ending.
    pub fn advance(&mut self, fuel: u32, ms: f64) -> Result<JsValue, JsValue> {
        let slice = if self.keep == Keep::Answers { Query::advance } else { Query::skip_answers };
        timed(ms, || match slice(&mut self.query, fuel)? {
            Progress::Answer(answer) => convert::answer(&answer),
            Progress::Paused | Progress::Ended => Ok(self.query.ending().map(Ending::name).into()),
        })
    }

    /// What the program has written or been warned of since the last call, or `undefined` if nothing.
    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self) -> Result<JsValue, JsValue> {
        let events = self.events.take();
        if events.is_empty() { Ok(JsValue::UNDEFINED) } else { to_js(&events) }
    }

    pub fn statistics(&self) -> Result<JsValue, JsValue> {
        to_js(&self.query.statistics())
    }

    pub fn prove(&self, ms: f64) -> Result<TaskHandle, JsValue> {
        let task = timed(ms, || Ok(self.query.prove()?))?;
        Ok(TaskHandle::new(task.map(|proof| {
            let steps = proof.report.steps() as f64;
            let report = convert::report(&proof.report)?;
            Ok(object([("document", proof.document.into()), ("steps", steps.into()), ("report", report)]))
        })))
    }
}

#[wasm_bindgen]
pub struct TaskHandle(Task<Result<JsValue, JsValue>>);

impl TaskHandle {
    pub(super) fn new(task: Task<Result<JsValue, JsValue>>) -> TaskHandle {
        TaskHandle(task)
    }
}

#[wasm_bindgen]
impl TaskHandle {
    /// The result, or `undefined` if there is more to do.
    pub fn advance(&mut self, fuel: u32, ms: f64) -> Result<JsValue, JsValue> {
        timed(ms, || self.0.advance(fuel)?.unwrap_or(Ok(JsValue::UNDEFINED)))
    }
}
