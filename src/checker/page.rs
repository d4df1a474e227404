//! What the page calls. Calls that take `ms` work for about that long, and are made again to go on.
//! One that fails throws an `Error` with a plain message.

use std::rc::Rc;

use kernel::Notation;
use kernel::given::{SourceFile, UNNAMED_PROGRAM, opened_name};
use kernel::program::{Revision, Theory};
use kernel::verdict::{
    CheckLimits, Context, CountCheck, CountJudge, Evidence, Judge, Judgement, Reason, ReasonWriter,
    ShownAnswer, Subject,
};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::loading::{Finder, load};
use crate::{error, from_js, to_js};

/// The page's request to the engine, as far as it bears on a check.
#[derive(Deserialize, Tsify)]
pub struct CheckRequest {
    #[tsify(optional)]
    main: Option<String>,
    program: String,
    notation: Notation,
    files: Vec<SourceFile>,
    goal: String,
    limits: CheckLimits,
}

struct Loaded {
    /// The main file is the first.
    files: Vec<SourceFile>,
    theory: Rc<Theory>,
}

/// It keeps the latest program that it has loaded.
#[wasm_bindgen]
#[derive(Default)]
pub struct CheckerHandle(Option<Loaded>);

#[wasm_bindgen]
impl CheckerHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> CheckerHandle {
        CheckerHandle::default()
    }

    /// Checks a document. If it is to be the proof of an answer on screen, that is `shown`.
    pub fn judge(
        &mut self,
        request: &Ts<CheckRequest>,
        context: &Ts<Context>,
        document: String,
        shown: Option<Ts<ShownAnswer>>,
    ) -> Result<JudgeHandle, JsValue> {
        let (theory, goal, limits) = self.open(request)?;
        let (context, shown) = (from_js(context)?, shown.as_ref().map(from_js).transpose()?);
        let subject = Subject::typed(theory, &goal, &context).map_err(error)?;
        Ok(JudgeHandle(Judge::new(subject, document, limits, context.caveat).beside(shown)))
    }

    /// Checks that a run has found so many `answers`, and whether they are all.
    pub fn count(
        &mut self,
        request: &Ts<CheckRequest>,
        answers: usize,
        evidence: &Ts<Evidence>,
    ) -> Result<CountHandle, JsValue> {
        let document = match from_js(evidence)? {
            Evidence::Document(document) => document,
            Evidence::Obstacle(why) => return Ok(CountHandle(Err(CountCheck::open(answers, why)))),
        };
        let (theory, goal, limits) = self.open(request)?;
        let subject = Subject::typed(theory, &goal, &Context::default()).map_err(error)?;
        Ok(CountHandle(Ok(CountJudge::new(subject, document, limits, answers))))
    }

    /// Checks a yes or a no, and writes it with its reasons as an HTML file.
    pub fn save(&mut self, request: &Ts<CheckRequest>, reason: &Ts<Reason>) -> Result<SaveHandle, JsValue> {
        let (theory, goal, limits) = self.open(request)?;
        ReasonWriter::new(theory, &goal, from_js(reason)?, limits).map(SaveHandle).map_err(error)
    }

    fn open(&mut self, request: &Ts<CheckRequest>) -> Result<(Rc<Theory>, String, CheckLimits), JsValue> {
        let CheckRequest { main, program, notation, mut files, goal, limits } = from_js(request)?;
        files.insert(
            0,
            SourceFile { name: main.unwrap_or_else(|| UNNAMED_PROGRAM.to_owned()), text: program },
        );
        self.0.take_if(|known| known.files != files || known.theory.notation != notation);
        let loaded = match &mut self.0 {
            Some(known) => known,
            vacant => {
                let find = |name: &str, _: &str| files.iter().find(|file| file.name == opened_name(name));
                let theory =
                    load(&files[..1], notation, &Finder(&find), &Revision::default()).map_err(error)?;
                vacant.insert(Loaded { files, theory })
            }
        };
        Ok((loaded.theory.clone(), goal, limits))
    }
}

/// Repeats `slice` until it gives a result or `ms` have passed.
fn within<T>(ms: f64, mut slice: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = js_sys::Date::now() + ms;
    let mut result = slice();
    while result.is_none() && js_sys::Date::now() < deadline {
        result = slice();
    }
    result
}

#[wasm_bindgen]
pub struct JudgeHandle(Judge);

#[wasm_bindgen]
impl JudgeHandle {
    pub fn advance(&mut self, ms: f64) -> Result<Option<Ts<Judgement>>, JsValue> {
        within(ms, || self.0.advance().transpose()).transpose().map_err(error)?.map(to_js).transpose()
    }
}

/// Without a document, the outcome is known at once.
#[wasm_bindgen]
pub struct CountHandle(Result<CountJudge, CountCheck>);

#[wasm_bindgen]
impl CountHandle {
    pub fn advance(&mut self, ms: f64) -> Result<Option<Ts<CountCheck>>, JsValue> {
        let outcome = match &mut self.0 {
            Ok(judge) => within(ms, || judge.advance()),
            Err(open) => Some(open.clone()),
        };
        outcome.map(to_js).transpose()
    }
}

#[wasm_bindgen]
pub struct SaveHandle(ReasonWriter);

#[wasm_bindgen]
impl SaveHandle {
    pub fn advance(&mut self, ms: f64) -> Option<String> {
        within(ms, || self.0.advance())
    }
}
