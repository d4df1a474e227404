//! Tests being run, for the package and for the page.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{Typed, from_js, list, optional, to_js};
use super::playground::{PlaygroundHandle, started, within};
use super::{ProgramHandle, require_room, timed};
use crate::api::{Limits, Request, TestProgress, TestResult, TestRun, TestSummary};
use crate::playground::{RunRequest, TestBatch, TestSheet};
use crate::session::{Recorder, RunEvent};

#[wasm_bindgen]
impl ProgramHandle {
    pub fn test(&self, limits: &Ts<Limits>) -> Result<TestRunHandle, JsValue> {
        require_room()?;
        let recorder = Recorder::new(None, 0);
        let run = self.0.test(Request::new().limits(from_js(limits)?).host(recorder.clone()))?;
        Ok(TestRunHandle { run, recorder, has_ended: false })
    }
}

#[wasm_bindgen]
pub struct TestRunHandle {
    run: TestRun,
    recorder: Recorder,
    has_ended: bool,
}

#[wasm_bindgen]
impl TestRunHandle {
    /// The next result, or `undefined` if there is none yet.
    pub fn advance(&mut self, fuel: u32, ms: f64) -> Result<Option<Ts<TestResult>>, JsValue> {
        timed(ms, || {
            let progress = self.run.advance(fuel);
            self.has_ended = matches!(progress, TestProgress::Ended);
            optional(if let TestProgress::Result(result) = progress { Some(*result) } else { None })
        })
    }

    /// `undefined` until the run is over.
    pub fn summary(&self) -> Result<Option<Ts<TestSummary>>, JsValue> {
        optional(self.has_ended.then(|| self.run.summary().clone()))
    }

    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self) -> Result<Option<Vec<Ts<RunEvent>>>, JsValue> {
        let events = self.recorder.take_events();
        (!events.is_empty()).then(|| list(&events)).transpose()
    }
}

#[wasm_bindgen]
impl PlaygroundHandle {
    #[wasm_bindgen(unchecked_return_type = "Started<TestSheetHandle>")]
    pub fn test(&mut self, request: &Ts<RunRequest>) -> Result<JsValue, JsValue> {
        started(self.0.test(&from_js(request)?).map(TestSheetHandle))
    }
}

#[wasm_bindgen]
pub struct TestSheetHandle(TestSheet);

#[wasm_bindgen]
impl TestSheetHandle {
    pub fn advance(&mut self, ms: f64) -> Typed<TestBatch> {
        within(ms, || self.0.advance().then_some(()));
        to_js(&self.0.take_batch())
    }
}
