//! What the playground page calls. `pkg/src/playground-types.ts` describes it.

use kernel::syntax;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::convert::{from_js, object, to_js};
use crate::engine::Limits;
use crate::explain::{
    self, Bounds, Editor, FUEL, LinkState, Problem, ProofTree, Question, Replay, Session, Verdict,
    WhyNotSearch, Workspace, bounded,
};

type Reply = Result<JsValue, JsValue>;

#[derive(Deserialize)]
struct Request {
    goal: String,
    #[serde(default)]
    limits: Bounds,
}

fn error(message: impl ToString) -> JsValue {
    js_sys::Error::new(&message.to_string()).into()
}

fn verdict(question: &Question, document: &str, limits: &Limits) -> Reply {
    to_js(&bounded("Checking the proof", limits, || Verdict::of(question, document)).map_err(error)?)
}

/// Repeats `slice` until it gives a result or `ms` have passed.
fn within<T>(ms: f64, mut slice: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = js_sys::Date::now() + ms;
    loop {
        let result = slice();
        if result.is_some() || js_sys::Date::now() >= deadline {
            return result;
        }
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct PlaygroundHandle(Editor);

impl PlaygroundHandle {
    /// `{ok: true, value, warnings}` or `{ok: false, problems}`.
    fn start(
        &mut self,
        request: JsValue,
        begin: impl FnOnce(Question, Bounds) -> Result<Reply, Vec<Problem>>,
    ) -> Reply {
        let (workspace, Request { goal, limits }) = (from_js(request.clone())?, from_js(request)?);
        let question =
            self.0.load_within(&workspace, limits).and_then(|theory| Question::read(theory, &goal));
        Ok(match question.and_then(|question| Ok((question.warnings(), begin(question, limits)?))) {
            Ok((warnings, value)) => {
                object([("ok", true.into()), ("value", value?), ("warnings", to_js(&warnings)?)])
            }
            Err(problems) => object([("ok", false.into()), ("problems", to_js(&problems)?)]),
        })
    }
}

#[wasm_bindgen]
impl PlaygroundHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> PlaygroundHandle {
        PlaygroundHandle::default()
    }

    #[wasm_bindgen(js_name = encodeLink)]
    pub fn encode_link(&self, state: JsValue) -> Result<String, JsValue> {
        from_js::<LinkState>(state)?.encode().map_err(error)
    }

    #[wasm_bindgen(js_name = decodeLink)]
    pub fn decode_link(&self, fragment: &str) -> Reply {
        to_js(&LinkState::decode(fragment).map_err(error)?)
    }

    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(&self, name: &str, bytes: &[u8]) -> Reply {
        let source = crate::Source::decode(name, bytes).map_err(|refusal| {
            error(refusal.diagnostics().iter().map(|fault| fault.message.as_str()).collect::<String>())
        })?;
        Ok(object([
            ("notation", self.recognise(name, source.text())?),
            ("warning", to_js(&source.warning())?),
            ("text", source.text().into()),
        ]))
    }

    #[wasm_bindgen(js_name = loadedFiles)]
    pub fn loaded_files(&self, workspace: JsValue) -> Reply {
        to_js(&from_js::<Workspace>(workspace)?.loaded_files())
    }

    pub fn recognise(&self, name: &str, text: &str) -> Reply {
        to_js(&syntax::detect(name, text))
    }

    pub fn examples(&self) -> Reply {
        to_js(&explain::examples())
    }

    pub fn diagnose(&mut self, workspace: JsValue, goal: &str) -> Reply {
        to_js(&self.0.diagnose(&from_js::<Workspace>(workspace)?, goal))
    }

    pub fn complete(&mut self, workspace: JsValue, offset: usize) -> Reply {
        to_js(&self.0.complete(&from_js(workspace)?, offset))
    }

    pub fn hover(&mut self, workspace: JsValue, offset: usize) -> Reply {
        to_js(&self.0.hover(&from_js(workspace)?, offset))
    }

    pub fn definition(&mut self, workspace: JsValue, offset: usize) -> Reply {
        to_js(&self.0.definition(&from_js(workspace)?, offset))
    }

    pub fn run(&mut self, request: JsValue) -> Reply {
        self.start(request, |question, limits| {
            Ok(Ok(SessionHandle(Session::new(question, limits.into(), js_sys::Date::now)).into()))
        })
    }

    pub fn check(&mut self, request: JsValue, document: &str) -> Reply {
        self.start(request, |question, limits| Ok(verdict(&question, document, &limits.into())))
    }

    #[wasm_bindgen(js_name = whyNot)]
    pub fn why_not(&mut self, request: JsValue, view: JsValue) -> Reply {
        let view = from_js(view)?;
        self.start(request, |question, limits| {
            let search = WhyNotSearch::new(question.theory.clone(), question.first_goal()?, limits.into());
            Ok(Ok(WhyNotHandle(search.with_view(view)).into()))
        })
    }

    pub fn replay(&mut self, request: JsValue, view: JsValue) -> Reply {
        let view = from_js(view)?;
        self.start(request, |question, limits| {
            let goal = question.first_goal()?;
            Ok(Ok(ReplayHandle(Replay::new(question, goal, limits.into(), view)).into()))
        })
    }
}

#[wasm_bindgen]
pub struct SessionHandle(Session);

#[wasm_bindgen]
impl SessionHandle {
    /// `wanted` is a float so that it may be `Infinity`.
    pub fn advance(&mut self, wanted: f64, ms: f64) -> Reply {
        within(ms, || self.0.advance(wanted as usize).then_some(()));
        to_js(&self.0.status())
    }

    pub fn answers(&self, start: usize, count: usize) -> Reply {
        to_js(&self.0.answers(start, count))
    }

    pub fn views(&self, answer: usize) -> Reply {
        to_js(&self.0.views(answer))
    }

    pub fn picture(&self, answer: usize, view: JsValue) -> Reply {
        to_js(&self.0.picture(answer, from_js(view)?))
    }

    pub fn prove(&mut self, answer: usize, ms: f64) -> Result<Option<ProofTreeHandle>, JsValue> {
        let proved = within(ms, || self.0.prove(answer).transpose()).transpose();
        Ok(proved.map_err(error)?.map(|tree| ProofTreeHandle(tree, self.0.limits())))
    }
}

#[wasm_bindgen]
pub struct ProofTreeHandle(ProofTree, Limits);

#[wasm_bindgen]
impl ProofTreeHandle {
    #[wasm_bindgen(getter)]
    pub fn steps(&self) -> usize {
        self.0.proof().steps.len()
    }

    #[wasm_bindgen(js_name = rowCount)]
    pub fn row_count(&self) -> usize {
        self.0.row_count()
    }

    pub fn rows(&self, start: usize, count: usize) -> Reply {
        to_js(&self.0.rows(start, count))
    }

    #[wasm_bindgen(js_name = setExpanded)]
    pub fn set_expanded(&mut self, step: usize, expanded: bool) {
        self.0.set_expanded(step, expanded);
    }

    #[wasm_bindgen(js_name = setAllExpanded)]
    pub fn set_all_expanded(&mut self, expanded: bool) {
        self.0.set_all_expanded(expanded);
    }

    #[wasm_bindgen(js_name = setFolded)]
    pub fn set_folded(&mut self, fold: JsValue) -> Result<(), JsValue> {
        from_js(fold).map(|fold| self.0.set_fold(fold))
    }

    pub fn reveal(&mut self, step: usize) -> usize {
        self.0.reveal(step)
    }

    pub fn neighbour(&self, step: i32, direction: i32) -> Option<usize> {
        self.0.neighbour(step.into(), direction > 0)
    }

    pub fn detail(&self, step: usize) -> Reply {
        to_js(&self.0.detail(step).ok_or_else(|| error("The proof has no such step."))?)
    }

    pub fn search(&self, text: &str) -> Reply {
        to_js(&self.0.search(text))
    }

    pub fn picture(&self, view: JsValue) -> Reply {
        to_js(&self.0.picture(from_js(view)?))
    }

    pub fn document(&self) -> Result<String, JsValue> {
        bounded("Writing the proof", &self.1, || self.0.document()).map_err(error)?.map_err(error)
    }

    pub fn check(&self) -> Reply {
        verdict(self.0.question(), &self.document()?, &self.1)
    }
}

#[wasm_bindgen]
pub struct WhyNotHandle(WhyNotSearch);

#[wasm_bindgen]
impl WhyNotHandle {
    pub fn advance(&mut self, ms: f64) -> Reply {
        to_js(&within(ms, || self.0.advance(FUEL)))
    }
}

#[wasm_bindgen]
pub struct ReplayHandle(Replay);

#[wasm_bindgen]
impl ReplayHandle {
    pub fn forward(&mut self, stride: JsValue, count: f64, ms: f64) -> Reply {
        self.0.forward(from_js(stride)?, count as u64);
        self.resume(ms)
    }

    pub fn resume(&mut self, ms: f64) -> Reply {
        #[derive(Serialize)]
        struct Move {
            moment: explain::Moment,
            arrived: bool,
        }
        let arrived = within(ms, || self.0.travel().then_some(())).is_some();
        to_js(&Move { moment: self.0.moment(), arrived })
    }

    pub fn back(&mut self, stride: JsValue) -> Reply {
        self.0.back(from_js(stride)?);
        to_js(&self.0.moment())
    }

    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, view: JsValue) -> Reply {
        self.0.set_view(from_js(view)?);
        to_js(&self.0.moment())
    }

    pub fn tree(&self, limit: usize) -> Reply {
        to_js(&self.0.tree(limit))
    }
}
