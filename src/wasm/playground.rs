//! What the page calls. Calls that take `ms` work for about that long, and are made again to go on.
//! One that fails throws an `Error` with a plain message.

use kernel::verdict::{Context, Evidence, Reason};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::convert::{Syntax, Typed, from_js, list, object, optional, to_js};
use crate::playground::{
    AnswerRow, Arrangement, Completions, Cursor, Fold, Found, Hover, Moment, PagedRun, Picture, PictureKind,
    Place, Playground, Problem, ProofRow, ProofView, Recount, Replay, RunProgress, RunRequest, SearchNode,
    SheetPage, Started, StepDetail, StopPoint, Stride, ViewChoice, WhyNotInquiry, WhyNotView, Workspace,
    detect,
};

type Maybe<T> = Result<Option<Ts<T>>, JsValue>;
type Several<T> = Result<Vec<Ts<T>>, JsValue>;

#[wasm_bindgen(typescript_custom_section)]
const STARTED: &str = "/** What was asked for, or the errors of the program or the goal. */
export type Started<T> = { ok: true; value: T } | { ok: false; problems: Problem[] };";

pub(super) fn started(handle: Started<impl Into<JsValue>>) -> Result<JsValue, JsValue> {
    Ok(match handle {
        Ok(handle) => object([("ok", true.into()), ("value", handle.into())]),
        Err(problems) => {
            let problems: js_sys::Array = list(&problems)?.into_iter().map(JsValue::from).collect();
            object([("ok", false.into()), ("problems", problems.into())])
        }
    })
}

fn error(message: impl AsRef<str>) -> JsValue {
    js_sys::Error::new(message.as_ref()).into()
}

/// Repeats `slice` until it gives a result or `ms` have passed.
pub(super) fn within<T>(ms: f64, mut slice: impl FnMut() -> Option<T>) -> Option<T> {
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
pub struct PlaygroundHandle(pub(super) Playground);

#[wasm_bindgen]
impl PlaygroundHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> PlaygroundHandle {
        PlaygroundHandle::default()
    }

    /// The names of the files that the program or one of the goals loads or names.
    #[wasm_bindgen(js_name = neededFiles)]
    pub fn needed_files(
        &self,
        workspace: &Ts<Workspace>,
        goals: Vec<String>,
    ) -> Result<Vec<String>, JsValue> {
        Ok(from_js(workspace)?.needed_files(&goals))
    }

    /// The notation that a text seems to be in. `name` may be empty.
    pub fn recognise(&self, name: &str, text: &str) -> Typed<Syntax> {
        to_js(&Syntax(detect(name, text)))
    }

    pub fn diagnose(&mut self, workspace: &Ts<Workspace>, goal: &str) -> Several<Problem> {
        list(&self.0.editor.diagnose(&from_js(workspace)?, goal))
    }

    #[wasm_bindgen(js_name = completeAt)]
    pub fn complete_at(&mut self, workspace: &Ts<Workspace>, cursor: &Ts<Cursor>) -> Typed<Completions> {
        to_js(&self.0.editor.complete(&from_js(workspace)?, from_js(cursor)?))
    }

    #[wasm_bindgen(js_name = hoverAt)]
    pub fn hover_at(&mut self, workspace: &Ts<Workspace>, cursor: &Ts<Cursor>) -> Maybe<Hover> {
        optional(self.0.editor.hover(&from_js(workspace)?, from_js(cursor)?))
    }

    #[wasm_bindgen(js_name = definitionAt)]
    pub fn definition_at(&mut self, workspace: &Ts<Workspace>, cursor: &Ts<Cursor>) -> Maybe<Place> {
        optional(self.0.editor.definition(&from_js(workspace)?, from_js(cursor)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Started<RunHandle>")]
    pub fn run(&mut self, request: &Ts<RunRequest>) -> Result<JsValue, JsValue> {
        started(self.0.run(&from_js(request)?).map(RunHandle))
    }

    /// For the check of a document against a goal that no run has asked.
    #[wasm_bindgen(unchecked_return_type = "Started<Context>")]
    pub fn context(&mut self, request: &Ts<RunRequest>) -> Result<JsValue, JsValue> {
        match self.0.context(&from_js(request)?) {
            Ok(context) => started(Ok(to_js(&context)?)),
            Err(problems) => started(Err::<JsValue, _>(problems)),
        }
    }

    #[wasm_bindgen(unchecked_return_type = "Started<RecountHandle>")]
    pub fn recount(&mut self, request: &Ts<RunRequest>, found: &Ts<Found>) -> Result<JsValue, JsValue> {
        started(self.0.recount(&from_js(request)?, from_js(found)?).map(RecountHandle))
    }

    #[wasm_bindgen(js_name = whyNot, unchecked_return_type = "Started<WhyNotHandle>")]
    pub fn why_not(&mut self, request: &Ts<RunRequest>, view: &Ts<ViewChoice>) -> Result<JsValue, JsValue> {
        started(self.0.why_not(&from_js(request)?, from_js(view)?).map(WhyNotHandle))
    }
}

/// One run. To stop it, stop calling `advance`: what it found stays readable.
#[wasm_bindgen]
pub struct RunHandle(PagedRun);

#[wasm_bindgen]
impl RunHandle {
    /// Leaves the goal under way, and starts the next of the same dialogue.
    #[wasm_bindgen(unchecked_return_type = "Started<RunHandle>")]
    pub fn ask(&mut self, request: &Ts<RunRequest>) -> Result<JsValue, JsValue> {
        started(self.0.ask(&from_js(request)?).map(RunHandle))
    }

    /// Its dialogue is over. Its answers stay readable.
    pub fn leave(&mut self) {
        self.0.leave();
    }

    /// Works until there are `wanted` answers in all, which may be `Infinity`, input is awaited, or the run ends.
    pub fn advance(&mut self, wanted: f64, ms: f64) -> Typed<RunProgress> {
        self.work(ms, |run| run.advance(wanted as usize))
    }

    /// The same, but never so far as to change something.
    #[wasm_bindgen(js_name = lookAhead)]
    pub fn look_ahead(&mut self, wanted: f64, ms: f64) -> Typed<RunProgress> {
        self.work(ms, |run| run.look_ahead(wanted as usize))
    }

    /// The same, until it has come as far as an earlier run of the goal had.
    pub fn reach(&mut self, answers: f64, effects: f64, ms: f64) -> Typed<RunProgress> {
        self.work(ms, |run| run.reach(answers as usize, effects as u64))
    }

    /// For Stop: goes on from the best solution so far to the end of the run, if there is one to keep.
    #[wasm_bindgen(js_name = keepBest)]
    pub fn keep_best(&mut self, ms: f64) -> Typed<RunProgress> {
        self.work(ms, PagedRun::keep_best)
    }

    /// Has the run keep its best solution where an earlier run of the goal did.
    #[wasm_bindgen(js_name = stopAt)]
    pub fn stop_at(&mut self, point: &Ts<StopPoint>) -> Result<(), JsValue> {
        from_js(point).map(|point| self.0.stop_at(point))
    }

    fn work(&mut self, ms: f64, slice: impl Fn(&mut PagedRun) -> bool) -> Typed<RunProgress> {
        within(ms, || slice(&mut self.0).then_some(()));
        to_js(&self.0.progress())
    }

    /// A line with its line break, or `null` for the end of the input.
    #[wasm_bindgen(js_name = giveInput)]
    pub fn give_input(&mut self, line: Option<String>) {
        self.0.give_input(line.as_deref());
    }

    pub fn equations(&self, count: usize) -> Vec<String> {
        self.0.equations(count)
    }

    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        self.0.file(name)
    }

    #[wasm_bindgen(js_name = whyNot, unchecked_return_type = "Started<WhyNotHandle>")]
    pub fn why_not(&self, view: &Ts<ViewChoice>) -> Result<JsValue, JsValue> {
        started(self.0.why_not(from_js(view)?).map(WhyNotHandle))
    }

    /// Explains a goal as if it were asked next.
    #[wasm_bindgen(js_name = whyNotNext, unchecked_return_type = "Started<WhyNotHandle>")]
    pub fn why_not_next(&self, request: &Ts<RunRequest>, view: &Ts<ViewChoice>) -> Result<JsValue, JsValue> {
        started(self.0.why_not_next(&from_js(request)?, from_js(view)?).map(WhyNotHandle))
    }

    #[wasm_bindgen(unchecked_return_type = "Started<ReplayHandle>")]
    pub fn replay(&self, view: &Ts<ViewChoice>) -> Result<JsValue, JsValue> {
        started(self.0.replay(from_js(view)?).map(ReplayHandle))
    }

    /// For the check of a document against its goal. That may be the document of an `answer`, as it was written.
    pub fn context(&self, answer: Option<usize>) -> Typed<Context> {
        to_js(&self.0.context(answer))
    }

    pub fn found(&mut self, ms: f64) -> Maybe<Found> {
        optional(within(ms, || self.0.found()))
    }

    pub fn answers(&self, start: usize, count: usize) -> Several<AnswerRow> {
        list(&self.0.answers(start, count))
    }

    pub fn table(&mut self, arrangement: &Ts<Arrangement>, start: usize, count: usize) -> Typed<SheetPage> {
        to_js(&self.0.table(&from_js(arrangement)?, start, count))
    }

    /// Where an answer stands in the table, unless the filter hides it.
    #[wasm_bindgen(js_name = rowOf)]
    pub fn row_of(&mut self, arrangement: &Ts<Arrangement>, answer: usize) -> Result<Option<usize>, JsValue> {
        Ok(self.0.row_of(&from_js(arrangement)?, answer))
    }

    pub fn csv(&mut self, arrangement: &Ts<Arrangement>) -> Result<String, JsValue> {
        self.0.csv(&from_js(arrangement)?).map_err(error)
    }

    pub fn views(&self, answer: usize) -> Several<PictureKind> {
        list(&self.0.views(answer))
    }

    pub fn picture(&self, answer: usize, view: &Ts<ViewChoice>) -> Maybe<Picture> {
        optional(self.0.picture(answer, from_js(view)?))
    }

    pub fn prove(&mut self, answer: usize, ms: f64) -> Result<Option<ProofHandle>, JsValue> {
        let proved = within(ms, || self.0.prove(answer).transpose()).transpose();
        Ok(proved.map_err(error)?.map(ProofHandle))
    }
}

/// The proof of one answer, as a tree of visible rows. It opens with its first levels expanded.
#[wasm_bindgen]
pub struct ProofHandle(ProofView);

#[wasm_bindgen]
impl ProofHandle {
    pub fn steps(&self) -> usize {
        self.0.tree.proof().steps.len()
    }

    #[wasm_bindgen(js_name = rowCount)]
    pub fn row_count(&self) -> usize {
        self.0.tree.row_count()
    }

    pub fn rows(&self, start: usize, count: usize) -> Several<ProofRow> {
        list(&self.0.tree.rows(start, count))
    }

    #[wasm_bindgen(js_name = setExpanded)]
    pub fn set_expanded(&mut self, step: usize, expanded: bool) {
        self.0.tree.set_expanded(step, expanded);
    }

    #[wasm_bindgen(js_name = setAllExpanded)]
    pub fn set_all_expanded(&mut self, expanded: bool) {
        self.0.tree.set_all_expanded(expanded);
    }

    #[wasm_bindgen(js_name = setFolded)]
    pub fn set_folded(&mut self, fold: &Ts<Fold>) -> Result<(), JsValue> {
        from_js(fold).map(|fold| self.0.tree.set_fold(fold))
    }

    /// Expands what hides an entry and gives its row, or for a folded one the row that stands for it.
    pub fn reveal(&mut self, entry: u32) -> usize {
        self.0.tree.reveal(entry)
    }

    /// Which rows are expanded, in a few numbers.
    pub fn expansion(&self) -> Vec<u32> {
        self.0.tree.expansion()
    }

    #[wasm_bindgen(js_name = setExpansion)]
    pub fn set_expansion(&mut self, lengths: &[u32]) {
        self.0.tree.set_expansion(lengths);
    }

    /// False if it answers the program's own queries, or shows a derived fact.
    #[wasm_bindgen(js_name = answersGoal)]
    pub fn answers_goal(&self) -> bool {
        !self.0.tree.question().goals.is_empty()
    }

    /// The next (1) or previous (-1) step that is not folded away. From -1, the first.
    pub fn neighbour(&self, step: i32, direction: i32) -> Option<usize> {
        self.0.tree.neighbour(step.into(), direction > 0)
    }

    /// A step where it first appears.
    pub fn detail(&self, step: usize) -> Maybe<StepDetail> {
        optional(self.0.detail(step))
    }

    #[wasm_bindgen(js_name = detailAt)]
    pub fn detail_at(&self, entry: u32) -> Maybe<StepDetail> {
        optional(self.0.detail_at(entry))
    }

    /// The first steps whose goal or label contains the text, whatever its case.
    pub fn search(&self, text: &str) -> Vec<usize> {
        self.0.tree.search(text)
    }

    /// The whole answer: at step S, draw the marks with `step <= S`.
    pub fn picture(&self, view: &Ts<ViewChoice>) -> Maybe<Picture> {
        optional(self.0.picture(from_js(view)?))
    }

    pub fn document(&self) -> Result<String, JsValue> {
        self.0.document().map_err(error)
    }

    /// For the check of its document.
    pub fn context(&self) -> Typed<Context> {
        to_js(&self.0.context)
    }
}

#[wasm_bindgen]
pub struct RecountHandle(Recount);

#[wasm_bindgen]
impl RecountHandle {
    pub fn advance(&mut self, ms: f64) -> Maybe<Evidence> {
        optional(within(ms, || self.0.advance()))
    }
}

#[wasm_bindgen]
pub struct WhyNotHandle(WhyNotInquiry);

#[wasm_bindgen]
impl WhyNotHandle {
    pub fn advance(&mut self, ms: f64) -> Maybe<WhyNotView> {
        optional(within(ms, || self.0.advance()))
    }

    #[wasm_bindgen(js_name = hideNearMisses)]
    pub fn hide_near_misses(&mut self) {
        self.0.hide_near_misses();
    }

    /// What the checker needs to write it as a file, or `undefined` if there is more to do.
    pub fn reason(&mut self, ms: f64) -> Maybe<Reason> {
        optional(within(ms, || self.0.reason()))
    }
}

#[derive(Serialize, Tsify)]
pub struct Move {
    moment: Moment,
    /// False if the time ran out first: call `resume` to go on.
    arrived: bool,
}

#[wasm_bindgen]
pub struct ReplayHandle(Replay);

#[wasm_bindgen]
impl ReplayHandle {
    pub fn forward(&mut self, stride: &Ts<Stride>, count: f64, ms: f64) -> Typed<Move> {
        self.0.forward(from_js(stride)?, count as u64);
        self.resume(ms)
    }

    pub fn resume(&mut self, ms: f64) -> Typed<Move> {
        let arrived = within(ms, || self.0.travel().then_some(())).is_some();
        to_js(&Move { moment: self.0.moment(), arrived })
    }

    pub fn back(&mut self, stride: &Ts<Stride>) -> Typed<Moment> {
        self.0.back(from_js(stride)?);
        to_js(&self.0.moment())
    }

    /// Gives up the move under way, and goes back to a moment that it had passed.
    #[wasm_bindgen(js_name = returnTo)]
    pub fn return_to(&mut self, index: f64) {
        self.0.return_to(index as u64);
    }

    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, view: &Ts<ViewChoice>) -> Typed<Moment> {
        self.0.set_view(from_js(view)?);
        to_js(&self.0.moment())
    }

    /// The tree as it stood at the current moment, parents first: its latest nodes and their ancestors.
    pub fn tree(&self, limit: usize) -> Several<SearchNode> {
        list(&self.0.tree(limit))
    }
}
