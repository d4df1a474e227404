//! The search, replayed: events are pulled from the engine on demand, and the latest are kept.

mod accumulator;
mod moment;
mod tree;

use std::collections::VecDeque;
use std::rc::Rc;

use kernel::term::Term;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

pub use moment::{Moment, Port};
#[cfg(not(target_arch = "wasm32"))]
pub use tree::NodeState;
pub use tree::SearchNode;

use super::ViewChoice;
use super::ending::{LimitName, RunEnding};
use super::view::{Shape, Standard, side};
use crate::explain::trace::{Event, Purpose, Role, Traced, Tracer, Watch, What};
use crate::explain::words::{Speaker, clause_label, series, show_with_names};
use crate::session::{Error, FUEL, Journal, Keep, Limit, Question, Session, Step};
use moment::Frame;
use tree::Node;

/// How far back a replay can step, in moments and in the nodes of their terms.
pub const WINDOW: usize = 30_000;
const WINDOW_WEIGHT: u64 = 2_000_000;
/// How long to look for a first answer, whose shape says what to draw.
const SCOUT_INFERENCES: u64 = 3_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Stride {
    Event,
    /// To the end of the current call.
    Over,
    /// Until a variable of the goal gets or loses a value, or a domain changes.
    Change,
    Answer,
}

/// A move forward that is under way.
struct Journey {
    stride: Stride,
    remaining: u64,
    /// The depth of the call being stepped over.
    over: Option<usize>,
}

pub struct Replay {
    question: Question,
    tracer: Tracer,
    view: ViewChoice,
    scout: Option<Session>,
    first_answer: Option<Term>,
    shape: Option<Shape>,
    /// With no answer to go by, the first shape seen. It keeps the board up while it is empty.
    seen: Option<Shape>,
    frames: VecDeque<Frame>,
    weight: u64,
    /// The index in the whole search of `frames[0]`.
    first: u64,
    cursor: usize,
    /// The node and the bindings after each event of the current branch.
    branch: Vec<(Rc<Node>, Rc<Watch>)>,
    start: (Rc<Node>, Rc<Watch>),
    /// For the position of each labeling, the nodes of the decisions that it stands on.
    decisions: FxHashMap<usize, Vec<Rc<Node>>>,
    journey: Option<Journey>,
    ending: Option<RunEnding>,
}

impl Replay {
    /// Follows the first goal of the journal's latest question, which must have one.
    pub(super) fn new(journal: &Journal, view: ViewChoice) -> Replay {
        let question = journal.question.clone();
        let (theory, goal) = (question.theory.clone(), question.asked()[0].clone());
        let values = (0..goal.variables.len() as u32).map(Term::Var).collect();
        let watch = Rc::new(Watch { values, ..Watch::default() });
        let root = Node::new(0, None, show_with_names(&theory, &goal.term, &goal.variables));
        let frame = Frame {
            event: None,
            port: Port::Call,
            depth: 0,
            watch: watch.clone(),
            node: root.clone(),
            answers: 0,
        };
        Replay {
            scout: Some(Session::repeat(journal.asking_goal(goal.clone()), Keep::Answers)),
            view: view.or_comment(&theory),
            tracer: Tracer::new(journal, goal, Purpose::Replay),
            question,
            first_answer: None,
            shape: None,
            seen: None,
            frames: VecDeque::from([frame]),
            weight: 0,
            first: 0,
            cursor: 0,
            branch: Vec::new(),
            start: (root, watch),
            decisions: FxHashMap::default(),
            journey: None,
            ending: None,
        }
    }

    pub fn set_view(&mut self, view: ViewChoice) {
        self.view = view.or_comment(&self.tracer.theory);
        self.find_shape();
    }

    /// Sets out to move `count` strides. `travel` does the work.
    pub fn forward(&mut self, stride: Stride, count: u64) {
        self.journey = Some(Journey { stride, remaining: count, over: self.open_depth() });
    }

    fn open_depth(&self) -> Option<usize> {
        let frame = &self.frames[self.cursor];
        (frame.event.is_some() && matches!(frame.port, Port::Call | Port::Redo)).then_some(frame.depth)
    }

    /// Works for one event or one slice. True once the move is complete.
    pub fn travel(&mut self) -> bool {
        if self.scout.is_some() {
            self.scout();
            return false;
        }
        let at_end = self.frames[self.cursor].port == Port::End;
        let Some(mut journey) = self.journey.take().filter(|journey| journey.remaining > 0 && !at_end) else {
            return true;
        };
        if self.cursor + 1 == self.frames.len() {
            self.pull();
        }
        if self.cursor + 1 < self.frames.len() {
            self.cursor += 1;
            let frame = &self.frames[self.cursor];
            let closes = |depth| frame.depth < depth || (frame.depth == depth && self.open_depth().is_none());
            let arrived = match journey.stride {
                Stride::Over => journey.over.is_none_or(closes),
                stride => self.is_stop(stride, self.cursor),
            };
            if arrived {
                journey = Journey { remaining: journey.remaining - 1, over: self.open_depth(), ..journey };
            }
        }
        self.journey = Some(journey);
        false
    }

    pub fn back(&mut self, stride: Stride) {
        self.journey = None;
        let depth = self.frames[self.cursor].depth;
        let stops = |index: &usize| match stride {
            Stride::Over => self.frames[*index].depth <= depth,
            stride => self.is_stop(stride, *index),
        };
        self.cursor = (1..self.cursor).rev().find(stops).unwrap_or(0);
    }

    fn is_stop(&self, stride: Stride, index: usize) -> bool {
        let (before, frame) = (&self.frames[index - 1], &self.frames[index]);
        match stride {
            _ if frame.port == Port::Answer => true,
            Stride::Change => {
                let narrowed =
                    !Rc::ptr_eq(&frame.watch, &before.watch) && frame.watch.domains != before.watch.domains;
                narrowed || frame.node.id != before.node.id
            }
            stride => stride == Stride::Event,
        }
    }

    /// The tree as it stood at the current moment, parents first: about `limit` of its latest nodes.
    pub fn tree(&self, limit: usize) -> Vec<SearchNode> {
        let frame = &self.frames[self.cursor];
        let open = if frame.is_refuted() { frame.node.parent.as_deref() } else { Some(&*frame.node) };
        let latest = self.frames.range(..=self.cursor).rev().map(|frame| &*frame.node);
        tree::collect(
            latest,
            open.filter(|_| frame.port != Port::End),
            self.first + self.cursor as u64,
            limit,
        )
    }

    fn scout(&mut self) {
        let Some(run) = &mut self.scout else { return };
        match run.advance(FUEL) {
            Ok(Step::Paused) if run.statistics().inferences < SCOUT_INFERENCES => return,
            Ok(Step::Answer(answer)) => self.first_answer = Some(answer.instance),
            _ => {}
        }
        self.scout = None;
        self.first_answer.take_if(|_| self.tracer.question.term.is_ground());
        self.find_shape();
    }

    fn find_shape(&mut self) {
        self.seen = None;
        self.shape = match &self.first_answer {
            Some(answer) => Shape::find(answer, self.view.kind, Standard::Answer),
            None => Shape::find(&self.tracer.question.term, self.view.kind, Standard::Attempt),
        };
    }

    fn attempted_shape(&self, instance: &Term) -> Option<Shape> {
        self.first_answer.is_none().then(|| Shape::find(instance, self.view.kind, Standard::Attempt))?
    }

    fn pull(&mut self) {
        let answers = self.frames[self.cursor].answers;
        let frame = match self.tracer.advance() {
            Traced::Working => return,
            Traced::Event(Event { what: What::Branch | What::Culprit(_), position, .. }) => {
                self.branch.truncate(position);
                return self.branch.push(self.branch.last().unwrap_or(&self.start).clone());
            }
            Traced::Event(event) => self.frame(event, answers),
            Traced::Ended(last) => {
                self.ending = Some(match last {
                    Err(Error::Limit(Limit::Depth(_))) => RunEnding::Limit {
                        limit: LimitName::Depth,
                        message: "The replay stops here: this branch of the search is too long to follow."
                            .into(),
                    },
                    _ => RunEnding::of(&last),
                });
                let (node, watch) = self.start.clone();
                Frame { event: None, port: Port::End, depth: 0, watch, node, answers }
            }
        };
        let weight = |frame: &Frame| frame.event.as_ref().map_or(0, |event| event.weight);
        self.weight += weight(&frame);
        self.frames.push_back(frame);
        while self.cursor > 0 && (self.frames.len() > WINDOW || self.weight > WINDOW_WEIGHT) {
            self.weight -= self.frames.pop_front().map_or(0, |frame| weight(&frame));
            self.first += 1;
            self.cursor -= 1;
        }
    }

    fn frame(&mut self, event: Event, mut answers: u64) -> Frame {
        let index = self.first + self.frames.len() as u64;
        let looks_back = matches!(event.what, What::Fail | What::Redo);
        if !looks_back {
            self.branch.truncate(event.position);
        }
        let known = if looks_back { self.branch.get(event.position) } else { self.branch.last() };
        let (mut node, before) = known.unwrap_or(&self.start).clone();
        let watch = if looks_back { before.clone() } else { self.shown(&event, &before) };
        if self.seen.is_none() && !Rc::ptr_eq(&watch, &before) {
            self.seen = self.attempted_shape(&watch.instance(&self.tracer.question));
        }
        let mut depth = event.call.as_ref().map_or(0, |call| call.depth);
        let narrowed = !Rc::ptr_eq(&watch, &before) && watch.domains != before.domains;
        let port = match &event.what {
            What::Call | What::Try(_, true) => Port::Call,
            What::Redo | What::Try(_, false) => Port::Redo,
            What::Exit
                if narrowed && event.call.as_ref().is_some_and(|it| matches!(it.role, Role::Constraint)) =>
            {
                Port::Domain
            }
            What::Exit => Port::Exit,
            What::Fail | What::Refuted(_) => Port::Fail,
            What::Chose(_) => Port::Choice,
            What::Caught => Port::Exception,
            What::Answer => Port::Answer,
            _ => Port::Exit,
        };
        if matches!(event.what, What::Chose(_) | What::Refuted(_) | What::Held) {
            depth += 1;
        }
        if !looks_back {
            node = self.node(&event, node, &before, &watch, index);
            self.branch.push((node.clone(), watch.clone()));
        }
        if port == Port::Answer {
            answers += 1;
            node.record_answer(index);
        }
        Frame { event: Some(event), port, depth, watch, node, answers }
    }

    /// The node that an event leads to. A decision makes one, and so does a new value for a variable
    /// of the goal. Where there is no picture to fill in, so does the choice of a clause.
    fn node(
        &mut self,
        event: &Event,
        above: Rc<Node>,
        before: &Rc<Watch>,
        watch: &Rc<Watch>,
        index: u64,
    ) -> Rc<Node> {
        let (theory, question) = (&self.tracer.theory, &self.tracer.question);
        let child = |parent: Rc<Node>, label| Node::new(index, Some(parent), label);
        let Some(call) = &event.call else { return above };
        match (&event.what, &call.role) {
            (What::Chose(decision) | What::Refuted(decision), _) => {
                // Labeling reports each decision from the top, so its parent is found by depth.
                let decisions = self.decisions.entry(call.position).or_default();
                decisions.truncate(decision.depth.saturating_sub(1));
                let node =
                    child(decisions.last().cloned().unwrap_or(above), decision.describe(question, call));
                decisions.push(node.clone());
                return node;
            }
            (What::Call, Role::Labeling) => self.decisions.retain(|position, _| *position < call.position),
            (What::Exit, Role::Labeling) => {
                return self.decisions.get(&call.position).and_then(|it| it.last().cloned()).unwrap_or(above);
            }
            _ => {}
        }
        let mut speaker = Speaker::new(theory);
        if !Rc::ptr_eq(watch, before) {
            let settled = |(_, value): &(String, &Term)| value.is_ground();
            let old: FxHashSet<String> =
                before.parts(question).into_iter().filter(settled).map(|it| it.0).collect();
            let mut new: Vec<_> =
                watch.parts(question).into_iter().filter(|it| settled(it) && !old.contains(&it.0)).collect();
            // On a board of ones and zeros, the ones are the news.
            let is_zero = |(_, value): &(String, &Term)| value.as_int() == Some(0);
            if self.shape.as_ref().is_some_and(Shape::is_binary) && !new.iter().all(is_zero) {
                new.retain(|part| !is_zero(part));
            }
            if !new.is_empty() {
                return child(
                    above,
                    series(new.iter().map(|(name, value)| format!("{name} = {}", speaker.text(value, 40)))),
                );
            }
        }
        match (&event.what, &call.role) {
            (What::Try(Some(label), _), Role::Defined(_, 2..))
                if self.shape.is_none() && self.guessed_size().is_none() =>
            {
                let rule = clause_label(&self.tracer.planner.sent[*label].0.clause);
                child(above, format!("{} by {rule}", speaker.text(&event.snapshot.term, 60)))
            }
            _ => above,
        }
    }

    /// The size of a board that may yet appear: there is no answer to go by, and the goal has an
    /// integer that could be its size and a variable that could hold it.
    fn guessed_size(&self) -> Option<usize> {
        let (goal, mut size) = (&self.tracer.question.term, None);
        goal.walk(|part| {
            size = size.or(side(part));
            true
        });
        size.filter(|_| self.first_answer.is_none() && !goal.is_ground())
    }
}
