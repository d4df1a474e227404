//! What a run has still to do, and what it can go back to.

use std::cell::RefCell;
use std::rc::Rc;

use super::Unsettled;
use super::clauses::{Search, Window};
use super::code::Body;
use super::collections::Collection;
use super::free_order::Fork;
use super::heap::{self, Value};
use super::hints::Lead;
use super::loading::LoadingChoice;
use crate::check::builtins::{self, Solution};
use crate::check::store::{self, Labeling};
use crate::program::Clause;
use crate::term::Term;

/// Some parts of a body, to be run.
#[derive(Clone)]
pub struct Place {
    pub body: Rc<Body>,
    pub at: usize,
    pub end: usize,
    pub base: u32,
    /// The height of the choice stack that a cut goes back to.
    pub cut: usize,
    pub lead: Lead,
}

impl Place {
    pub fn whole(body: Rc<Body>, base: u32, cut: usize, lead: Lead) -> Place {
        Place { at: 0, end: body.parts.len(), body, base, cut, lead }
    }
}

#[derive(Clone)]
pub enum Task {
    Run(Place),
    /// Tries the clauses of a procedure, once its guard has passed.
    Enter {
        procedure: usize,
        goal: Value,
        step: Option<usize>,
    },
    Fail,
    /// Drops the choices from this height up.
    Commit(usize),
    /// Drops the choice at this height alone.
    SoftCommit(usize),
    /// A negated goal has succeeded: drops the choices from this height up, and fails.
    Refute(usize),
    /// A negation holds. With the goal that it denies.
    Denied(Value),
    Collect(Rc<RefCell<Collection>>),
    /// `met` is where the goals of this answer begin among those met.
    TableAnswer {
        table: usize,
        goal: Value,
        met: usize,
    },
    Answer(Value),

    /// Fails unless the goal may yet become this one of the proof.
    Agree(Value, Term),
    /// A tabled call has reached its step. `call` is what it was, and `height` where its choices begin.
    Remember {
        step: usize,
        call: Term,
        goal: Value,
        height: usize,
    },
    /// The body of a forward rule has held, on the way to this step.
    Fired {
        step: usize,
        rule: Rc<Clause>,
        base: u32,
        height: usize,
    },

    /// A conjunct of a forward rule that reads these facts. The rank of its solution goes into `slot`.
    Look {
        slot: usize,
        procedure: usize,
        goal: Value,
        window: Window,
    },
    /// Before and after any other conjunct, whose solutions are ranked by counting.
    StartRank(usize),
    Rank(usize),
}

pub type Next = Option<Rc<Frame>>;

pub struct Frame {
    pub task: Task,
    pub next: Next,
    pub depth: u32,
    /// This task or a later one may drop choices.
    pub commits: bool,
}

pub fn then(task: Task, next: Next) -> Next {
    let commits = match &task {
        Task::Run(place) => place.at < place.body.past_cuts,
        Task::Commit(_) | Task::SoftCommit(_) | Task::Refute(_) => true,
        _ => false,
    };
    let (depth, later_commits) = next.as_ref().map_or((0, false), |frame| (frame.depth + 1, frame.commits));
    Some(Rc::new(Frame { task, next, depth, commits: commits || later_commits }))
}

impl Drop for Frame {
    /// A long chain would overflow the stack if each frame dropped the next.
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut frame) = next.and_then(Rc::into_inner) {
            next = frame.next.take();
        }
    }
}

pub struct Choice {
    pub alternative: Alternative,
    pub next: Next,
    pub marks: Marks,
}

#[derive(Clone, Copy, Default)]
pub struct Marks {
    pub heap: heap::Mark,
    pub store: store::Mark,
    pub met: usize,
    pub difs: usize,
    pub path: usize,
    pub held: usize,
}

pub enum Alternative {
    /// Goes on with the choice's `next`.
    Continue,
    Dropped,
    Unsettled(Unsettled),
    Clauses(Search),
    Solutions(Box<dyn Iterator<Item = builtins::Answer<Solution>>>),
    /// `before` is the store as the call found it.
    Labeling {
        labeling: Box<Labeling>,
        before: store::Mark,
        fork: Option<Fork>,
    },
    Collected(Rc<RefCell<Collection>>),
    /// Whatever is left to do for this table, whose call is `goal`.
    Fill {
        table: usize,
        goal: Value,
    },
    /// The answers of a table or the groups of a `bagof`, from `at` on.
    Terms {
        terms: Rc<[(Term, u32)]>,
        at: usize,
        goal: Value,
        fork: Option<Fork>,
    },
    /// A commit took it that the constraints posted `since` can be met. `solved` is the machine's count then.
    Owed {
        since: store::Mark,
        solved: u64,
    },
    Loading(Box<LoadingChoice>),
}
