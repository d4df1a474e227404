//! The search, replayed: events are pulled from the engine on demand, and the latest are kept.

mod accumulator;
mod moment;
mod nodes;
mod query;
mod tree;

use std::collections::VecDeque;
use std::rc::Rc;

use kernel::Notation;
use kernel::program::Theory;
use kernel::syntax::Parsed;
use kernel::term::Term;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

pub use moment::{Moment, Port};
#[cfg(not(target_arch = "wasm32"))]
pub use tree::NodeState;
pub use tree::SearchNode;

use super::ViewChoice;
use super::ending::{LimitName, RunEnding};
use crate::engine::trace::is_whole;
use crate::explain::trace::{Event, Purpose, Role, Traced, Tracer, Watch, What};
use crate::explain::words::show_with_names;
use crate::session::{Error, FUEL, Journal, Keep, Limit, Question, Session, Step};
use moment::Frame;
use query::Query;
use tree::Node;

/// How far back a replay can step, in moments and in the nodes of their terms.
pub const WINDOW: usize = 30_000;
const WINDOW_WEIGHT: u64 = 2_000_000;
/// How long to look for the first answer of each goal, whose shape says what to draw.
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

/// Where the search stands after an event.
#[derive(Clone)]
struct Standing {
    node: Rc<Node>,
    watch: Rc<Watch>,
}

impl Standing {
    /// At the start of a goal, which is the moment of this index.
    fn root(theory: &Theory, goal: &Parsed, index: u64) -> Standing {
        let values = (0..goal.variables.len() as u32).map(Term::Var).collect();
        let node = Node::new(index, None, show_with_names(theory, &goal.term, &goal.variables));
        Standing { node, watch: Rc::new(Watch { values, ..Watch::default() }) }
    }
}

pub struct Replay {
    question: Question,
    tracer: Tracer,
    scout: Option<Session>,
    queries: Vec<Query>,
    /// The index in `queries` of the one that the tracer has come to.
    traced: usize,
    frames: VecDeque<Frame>,
    weight: u64,
    /// The index in the whole search of `frames[0]`.
    first: u64,
    cursor: usize,
    /// After each event of the current branch.
    branch: Vec<Standing>,
    start: Standing,
    /// For the position of each labeling, the decisions that it stands on.
    decisions: FxHashMap<usize, Vec<Standing>>,
    /// The answers so far, in the rule language, which gives each only once.
    given: FxHashSet<Term>,
    journey: Option<Journey>,
    ending: Option<RunEnding>,
}

impl Replay {
    /// Follows the goals of the journal's latest question, which must have one, in turn.
    pub(super) fn new(journal: &Journal, view: ViewChoice) -> Replay {
        let question = journal.question.clone();
        let (theory, goals) = (&question.theory, question.asked());
        let view = view.or_comment(theory);
        let start = Standing::root(theory, &goals[0], 0);
        let Standing { node, watch } = start.clone();
        let frame = Frame { event: None, port: Port::Call, depth: 0, query: 0, watch, node, answers: 0 };
        // A kept solution gives the shape of the answer without the search that the user would not wait for.
        let scouted =
            if journal.has_kept_solution() { journal.clone() } else { journal.asking(question.clone()) };
        Replay {
            scout: Some(Session::repeat(scouted, Keep::Answers)),
            tracer: Tracer::in_turn(journal, goals, Purpose::Replay),
            queries: goals.iter().map(|goal| Query::new(theory, goal.clone(), view)).collect(),
            question,
            traced: 0,
            frames: VecDeque::from([frame]),
            weight: 0,
            first: 0,
            cursor: 0,
            branch: Vec::new(),
            start,
            decisions: FxHashMap::default(),
            given: FxHashSet::default(),
            journey: None,
            ending: None,
        }
    }

    pub fn set_view(&mut self, view: ViewChoice) {
        let view = view.or_comment(&self.question.theory);
        for query in &mut self.queries {
            query.set_view(view);
        }
    }

    /// Gives up the move under way, and goes back to an earlier moment, or to the oldest that is remembered.
    pub fn return_to(&mut self, index: u64) {
        self.journey = None;
        self.cursor = index.saturating_sub(self.first).min(self.cursor as u64) as usize;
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
        let open = match frame.port {
            Port::End if self.is_finished() => None,
            _ if frame.is_refuted() => frame.node.parent.as_deref(),
            _ => Some(&*frame.node),
        };
        let latest = self.frames.range(..=self.cursor).rev().map(|frame| &*frame.node);
        tree::collect(latest, open, self.first + self.cursor as u64, limit)
    }

    /// Whether the search has run out of choices, and was not stopped.
    fn is_finished(&self) -> bool {
        matches!(self.ending, Some(RunEnding::Finished { .. }))
    }

    fn scout(&mut self) {
        let Some(run) = &mut self.scout else { return };
        let goes_on = match run.advance(FUEL) {
            Ok(Step::Paused) => true,
            Ok(Step::Answer(answer)) => answer.question.is_some_and(|index| {
                self.queries[index].note_answer(&self.question.theory, &answer.instance);
                index + 1 < self.queries.len()
            }),
            _ => false,
        };
        if !goes_on || run.statistics().inferences >= SCOUT_INFERENCES {
            self.scout = None;
        }
    }

    fn pull(&mut self) {
        let answers = self.frames[self.cursor].answers;
        let frame = match self.tracer.advance() {
            Traced::Working => return,
            Traced::Event(event @ Event { what: What::Branch | What::Culprit(_) | What::Solved, .. }) => {
                return self.pass_over(&event);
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
                let stopped_at = self.branch.last().filter(|_| !self.is_finished());
                let Standing { node, watch } = stopped_at.unwrap_or(&self.start).clone();
                Frame { event: None, port: Port::End, depth: 0, query: self.traced, watch, node, answers }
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

    /// Keeps up with an event that is not shown.
    fn pass_over(&mut self, event: &Event) {
        self.branch.truncate(event.position);
        let standing = self.branch.last().unwrap_or(&self.start).clone();
        if let (What::Solved, Some(call)) = (&event.what, &event.call)
            && let Some(collection) = self.branch.get(call.position)
        {
            standing.node.record_solution(&collection.node, self.first + self.frames.len() as u64);
        }
        self.branch.push(standing);
    }

    /// Where the search stands as an event begins.
    fn standing_before(&mut self, event: &Event) -> Standing {
        let known = match event.what {
            What::Redo => self.resumed_labeling(event).or(self.branch.get(event.position)),
            What::Fail => self.branch.get(event.position),
            _ => {
                self.branch.truncate(event.position);
                self.branch.last()
            }
        };
        known.unwrap_or(&self.start).clone()
    }

    fn is_new_answer(&mut self, watch: &Watch) -> bool {
        if self.question.theory.notation != Notation::Rules || !watch.domains.is_empty() {
            return true;
        }
        let instance = watch.instance(&self.queries[self.traced].goal);
        !is_whole(&instance) || self.given.insert(instance.renumbered().0)
    }

    fn frame(&mut self, event: Event, mut answers: u64) -> Frame {
        let index = self.first + self.frames.len() as u64;
        if let What::NextGoal(next) = event.what {
            self.traced = next;
            self.start = Standing::root(&self.question.theory, &self.queries[next].goal, index);
        }
        let looks_back = matches!(event.what, What::Fail | What::Redo);
        let standing = self.standing_before(&event);
        let Standing { mut node, watch: before } = standing.clone();
        let watch = if looks_back { before.clone() } else { self.shown(&event, &before) };
        let query = &mut self.queries[self.traced];
        if !Rc::ptr_eq(&watch, &before) {
            query.note_values(&self.question.theory, &watch);
        }
        if matches!(event.what, What::Redo | What::Chose(_)) {
            query.note_choice();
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
            What::Answer if self.is_new_answer(&event.snapshot.watch) => Port::Answer,
            What::NextGoal(_) => Port::Query,
            _ => Port::Exit,
        };
        if matches!(event.what, What::Chose(_) | What::Refuted(_) | What::Held) {
            depth += 1;
        }
        if !looks_back {
            node = self.node(&event, standing, &watch, index);
            self.branch.push(Standing { node: node.clone(), watch: watch.clone() });
        }
        answers += u64::from(port == Port::Answer);
        if matches!(event.what, What::Answer) {
            node.record_answer(index);
        }
        Frame { event: Some(event), port, depth, query: self.traced, watch, node, answers }
    }
}
