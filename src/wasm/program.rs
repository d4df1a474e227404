//! A loaded program, and the work that it starts.

use std::rc::Rc;

use kernel::syntax::Notation;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::convert::{self, from_js, to_js};
use super::host::Recorder;
use super::query::{QueryHandle, TaskHandle};
use super::{require_room, timed};
use crate::api::{Keep, Limits, Program, Request, Source, WhyNot};

#[derive(Deserialize)]
struct File {
    name: String,
    text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Loading {
    sources: Vec<File>,
    files: Vec<File>,
    syntax: Option<Notation>,
    memory_mb: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asking {
    goals: Vec<String>,
    max_answers: Option<u64>,
    strict: Option<bool>,
    show_contradiction: Option<bool>,
    input: Option<String>,
    inferences: Option<u64>,
    depth: Option<u64>,
    iterations: Option<u64>,
    memory_mb: Option<u64>,
}

fn with_memory(memory_mb: Option<u64>) -> Limits {
    let default = Limits::default();
    Limits { memory_mb: memory_mb.unwrap_or(default.memory_mb), ..default }
}

impl Asking {
    fn limits(&self) -> Limits {
        let Asking { inferences, depth, iterations, memory_mb, .. } = *self;
        Limits { inferences, depth, iterations, ..with_memory(memory_mb) }
    }

    fn request(&self) -> Request {
        let request = Request::new().limits(self.limits()).max_answers(self.max_answers);
        let request = request.show_contradiction(self.show_contradiction == Some(true));
        self.goals.iter().fold(request.strict(self.strict == Some(true)), Request::goal)
    }
}

#[wasm_bindgen]
pub struct ProgramHandle(Program);

#[wasm_bindgen]
impl ProgramHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(loading: JsValue, ms: f64) -> Result<ProgramHandle, JsValue> {
        let Loading { sources, files, syntax, memory_mb } = from_js(loading)?;
        let [sources, files]: [Vec<_>; 2] = [sources, files]
            .map(|list| list.into_iter().map(|file| Source::new(file.name, file.text)).collect());
        timed(ms, || {
            Ok(ProgramHandle(Program::from_sources_within(sources, syntax, &files, with_memory(memory_mb))?))
        })
    }

    pub fn syntax(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.notation())
    }

    pub fn warnings(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.warnings())
    }

    /// `keep` is `count`, `answers` or `proofs`.
    pub fn start(&self, asking: JsValue, keep: &str) -> Result<QueryHandle, JsValue> {
        let asking: Asking = from_js(asking)?;
        let keep = match keep {
            "count" => Keep::Count,
            "proofs" => Keep::Proofs,
            _ => Keep::Answers,
        };
        let events = Rc::default();
        let request = asking.request().host(Recorder { events: Rc::clone(&events), input: asking.input });
        Ok(QueryHandle::new(self.0.start(request, keep)?, keep, events))
    }

    pub fn check(&self, document: String, asking: JsValue) -> Result<TaskHandle, JsValue> {
        let task = self.0.start_check(document, from_js::<Asking>(asking)?.request())?;
        Ok(TaskHandle::new(task.map(|report| convert::report(&report))))
    }

    #[wasm_bindgen(js_name = whyNot)]
    pub fn why_not(&self, goal: &str, asking: JsValue) -> Result<ExplanationHandle, JsValue> {
        require_room()?;
        Ok(ExplanationHandle(Some(self.0.start_why_not(goal, from_js::<Asking>(asking)?.limits())?)))
    }
}

#[wasm_bindgen]
pub struct ExplanationHandle(Option<WhyNot>);

#[wasm_bindgen]
impl ExplanationHandle {
    /// The explanation, or `undefined` if there is more to do.
    pub fn advance(&mut self, fuel: u32) -> Result<JsValue, JsValue> {
        to_js(&self.0.as_mut().and_then(|search| search.advance(fuel)))
    }

    #[wasm_bindgen(js_name = giveUp)]
    pub fn give_up(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.take().map(WhyNot::give_up))
    }
}
