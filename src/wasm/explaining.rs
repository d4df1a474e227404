//! Explanations and proofs as trees. They cross as flat lists, from which the package links the nodes.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::convert::{list, optional};
use super::program::{Asking, ProgramHandle};
use super::{convert::from_js, require_room};
use crate::api::{Explanation, FileLine, Node, NodeKind, Outcome, WhyNot};
use crate::explain::Aim;

#[derive(Serialize, Tsify)]
pub struct TreeLine {
    depth: usize,
    text: String,
    kind: NodeKind,
    location: Option<FileLine>,
}

#[derive(Serialize, Tsify)]
pub struct Explained {
    outcome: Outcome,
    summary: String,
    text: String,
    lines: Vec<TreeLine>,
}

fn lines(tree: &Node) -> Vec<TreeLine> {
    let line = |node: Node| TreeLine {
        depth: node.depth(),
        text: node.text().to_owned(),
        kind: node.kind(),
        location: node.location().cloned(),
    };
    tree.preorder().map(line).collect()
}

impl From<Explanation> for Explained {
    fn from(Explanation { outcome, summary, text, tree }: Explanation) -> Explained {
        Explained { outcome, summary, text, lines: lines(&tree) }
    }
}

#[wasm_bindgen]
impl ProgramHandle {
    /// Why the goal has no answer; or, if `opens_answer`, why it has the one that it has.
    pub fn explain(
        &self,
        asking: &Ts<Asking>,
        opens_answer: bool,
        near_misses: bool,
    ) -> Result<ExplanationHandle, JsValue> {
        require_room()?;
        let (asking, aim) = (from_js(asking)?, if opens_answer { Aim::Why } else { Aim::WhyNot });
        let request = asking.request()?.near_misses(near_misses);
        Ok(ExplanationHandle(Some(self.0.start_explaining(request, asking.limits, aim)?)))
    }

    #[wasm_bindgen(js_name = proofTree)]
    pub fn proof_tree(&self, document: String, is_complete: bool) -> Result<Vec<Ts<TreeLine>>, JsValue> {
        require_room()?;
        list(&lines(&Node::of_document(self.0.theory(), document, is_complete)))
    }
}

#[wasm_bindgen]
pub struct ExplanationHandle(Option<WhyNot>);

#[wasm_bindgen]
impl ExplanationHandle {
    /// The explanation, or `undefined` if there is more to do.
    pub fn advance(&mut self, fuel: u32) -> Result<Option<Ts<Explained>>, JsValue> {
        optional(self.0.as_mut().and_then(|search| search.advance(fuel)).map(Explained::from))
    }

    #[wasm_bindgen(js_name = giveUp)]
    pub fn give_up(&mut self) -> Result<Option<Ts<Explained>>, JsValue> {
        optional(self.0.take().map(|search| Explained::from(search.give_up())))
    }
}
