//! Work in progress, which JavaScript advances a slice at a time.

use js_sys::{Array, Uint8Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::convert::{self, Typed, from_js, list, optional, to_js};
use super::program::Asking;
use super::timed;
use crate::api::{self, Keep, Progress, Query, Statistics};
use crate::session::{Recorder, RunEvent};

/// Why a search is over.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Exhausted,
    MaxAnswers,
    Contradiction,
    Halted,
}

#[wasm_bindgen]
pub struct QueryHandle {
    pub(super) query: Query,
    pub(super) keep: Keep,
    pub(super) recorder: Recorder,
}

#[wasm_bindgen]
impl QueryHandle {
    /// Goes on to the next goal of a session. False if that has to start afresh.
    pub fn ask(&mut self, asking: &Ts<Asking>, keep: &Ts<Keep>) -> Result<bool, JsValue> {
        let (mut asking, keep) = (from_js(asking)?, from_js(keep)?);
        if !self.query.takes_goals() {
            return Ok(false);
        }
        let recorder = Recorder::new(asking.input.take(), usize::MAX);
        self.query.ask(asking.request()?.host(recorder.clone()), keep)?;
        (self.keep, self.recorder) = (keep, recorder);
        Ok(true)
    }

    /// An answer, or `undefined` if the fuel ran out or the search has ended.
    #[wasm_bindgen(unchecked_return_type = "object | undefined")]
    pub fn advance(&mut self, fuel: u32, ms: f64) -> Result<JsValue, JsValue> {
        let slice = if self.keep == Keep::Answers { Query::advance } else { Query::skip_answers };
        timed(ms, || match slice(&mut self.query, fuel)? {
            Progress::Answer(answer) => convert::answer(&answer),
            Progress::Paused | Progress::Ended => Ok(JsValue::UNDEFINED),
        })
    }

    /// `undefined` while there may be work left, and after an error.
    pub fn ending(&self) -> Result<Option<Ts<Ending>>, JsValue> {
        optional(match self.query.ending() {
            Some(api::Ending::Exhausted) => Some(Ending::Exhausted),
            Some(api::Ending::MaxAnswers) => Some(Ending::MaxAnswers),
            Some(api::Ending::Contradiction) => Some(Ending::Contradiction),
            Some(api::Ending::Halted(_)) => Some(Ending::Halted),
            Some(api::Ending::Failed) | None => None,
        })
    }

    /// What the program has written or been warned of since the last call, or `undefined` if nothing.
    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self) -> Result<Option<Vec<Ts<RunEvent>>>, JsValue> {
        let events = self.recorder.take_events();
        (!events.is_empty()).then(|| list(&events)).transpose()
    }

    /// The program is in `sleep/1`, so there is nothing to do for a while.
    #[wasm_bindgen(js_name = isAsleep)]
    pub fn is_asleep(&self) -> bool {
        self.recorder.is_asleep()
    }

    #[wasm_bindgen(js_name = writtenFiles, unchecked_return_type = "[string, Uint8Array][]")]
    pub fn written_files(&self) -> Array {
        let pair = |(name, content): (&str, &[u8])| Array::of2(&name.into(), &Uint8Array::from(content));
        self.query.written_files().map(pair).collect()
    }

    pub fn statistics(&self) -> Typed<Statistics> {
        to_js(&self.query.statistics())
    }

    /// The proof of the answers found so far.
    pub fn document(&self, ms: f64) -> Result<String, JsValue> {
        timed(ms, || Ok(self.query.document()?))
    }
}
