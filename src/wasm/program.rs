//! A loaded program, and the work that it starts.

use kernel::Notation;
use kernel::given::{Bound, FunctionName, Rows, SourceFile};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::convert::{Syntax, Typed, from_js, list, to_js};
use super::given::{Revising, bind, given};
use super::query::QueryHandle;
use super::timed;
use crate::api::{Diagnostic, Error, Keep, Limits, Program, Request, Source};
use crate::session::Recorder;

#[derive(Deserialize, Tsify)]
pub struct Loading {
    sources: Vec<SourceFile>,
    files: Vec<SourceFile>,
    syntax: Option<Notation>,
    #[serde(default)]
    facts: Vec<Rows>,
    #[serde(default)]
    functions: Vec<FunctionName>,
    limits: Limits,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Asking {
    goals: Vec<String>,
    #[serde(default)]
    bindings: Bound,
    pub(super) limits: Limits,
    max_answers: Option<u64>,
    strict: Option<bool>,
    complete: Option<bool>,
    show_contradiction: Option<bool>,
    pub(super) input: Option<String>,
}

impl Asking {
    pub(super) fn request(&self) -> Result<Request, Error> {
        let request = Request::new().limits(self.limits).max_answers(self.max_answers);
        let request = request.show_contradiction(self.show_contradiction == Some(true));
        let request = request.strict(self.strict == Some(true)).complete(self.complete == Some(true));
        bind(self.goals.iter().fold(request, Request::goal), &self.bindings)
    }
}

#[wasm_bindgen]
pub struct ProgramHandle(pub(super) Program);

#[wasm_bindgen]
impl ProgramHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        loading: &Ts<Loading>,
        callbacks: Vec<js_sys::Function>,
        ms: f64,
    ) -> Result<ProgramHandle, JsValue> {
        let Loading { sources, files, syntax, facts, functions, limits } = from_js(loading)?;
        let [sources, files]: [Vec<_>; 2] = [sources, files]
            .map(|list| list.into_iter().map(|file| Source::new(file.name, file.text)).collect());
        timed(ms, || {
            let given = given(&facts, &functions, callbacks)?;
            Ok(ProgramHandle(
                Program::from_sources_with(sources, syntax, &files, limits, given)?.reading(files),
            ))
        })
    }

    pub fn with(&self, revising: &Ts<Revising>, ms: f64) -> Result<ProgramHandle, JsValue> {
        let revising = from_js(revising)?;
        timed(ms, || Ok(ProgramHandle(self.0.with_within(revising.changes()?, revising.limits)?)))
    }

    pub fn syntax(&self) -> Typed<Syntax> {
        to_js(&Syntax(self.0.notation()))
    }

    pub fn warnings(&self) -> Result<Vec<Ts<Diagnostic>>, JsValue> {
        list(&self.0.warnings())
    }

    pub fn start(&self, asking: &Ts<Asking>, keep: &Ts<Keep>) -> Result<QueryHandle, JsValue> {
        let (mut asking, keep) = (from_js(asking)?, from_js(keep)?);
        let recorder = Recorder::new(asking.input.take(), usize::MAX);
        let query = self.0.start(asking.request()?.host(recorder.clone()), keep)?;
        Ok(QueryHandle { query, keep, recorder })
    }

    /// Throws what is wrong with the goals or their bindings, with its place.
    #[wasm_bindgen(js_name = readGoals)]
    pub fn read_goals(&self, asking: &Ts<Asking>) -> Result<(), JsValue> {
        self.0.question(&mut from_js(asking)?.request()?)?;
        Ok(())
    }
}
