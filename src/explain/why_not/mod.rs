//! Why a goal has no answer. The result is an explanation, not a checked proof.
//!
//! The goal first runs at full speed, in case it holds or raises an error. Then it runs traced, and
//! the failures are folded into a tree. Both runs are bounded, so there is always a result.

mod causes;
mod findings;
mod layout;

use std::fmt::Write;

use kernel::program::Theory;
use kernel::syntax::Span;
use kernel::term::Term;
use serde::Serialize;

use super::trace::{Call, Domains, Event, Purpose, Role, Traced, Tracer, What};
use super::words::{counted, limit_phrase};
use crate::engine::trace::is_whole;
use crate::session::{Error, FUEL, Journal, Keep, Limit, Session, Step};
use findings::Collector;
use layout::Layout;

const MAX_PLAIN_INFERENCES: u64 = 20_000_000;
const MAX_TRACED_INFERENCES: u64 = 40_000_000;
const MAX_TRACED_CALLS: u64 = 100_000;
/// Nodes of terms copied and heads compared, in all.
const MAX_EFFORT: u64 = 30_000_000;
/// A search that did not end at full speed will not end traced, so it gets this part of the bounds.
const ENDLESS_SHARE: u64 = 10;
/// How many open calls are compared, from the innermost out, to find one that repeats itself.
const LOOP_LENGTH: usize = 40;
/// About how many inferences the time for one event would buy.
const EVENT_FUEL: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    Fails,
    /// The goal has an answer after all.
    Holds,
    /// The search was too long to finish, so the goal may or may not hold.
    CutOff,
    /// The goal raises an error.
    Error,
}

/// `Goal` failed, for the reasons under it. `Clause` was tried. `Holds` is a goal that succeeded, and `Near` a
/// fact that almost fits. The others are causes, but for `Note`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum NodeKind {
    Goal,
    Clause,
    Test,
    Constraint,
    Missing,
    Head,
    Negation,
    Error,
    Holds,
    Near,
    Note,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub depth: usize,
    pub kind: NodeKind,
    /// Empty for a clause or a note.
    pub goal: String,
    /// Reads on from the goal.
    pub sentence: String,
    pub span: Option<Span>,
}

impl Node {
    /// As a line for a terminal.
    pub(super) fn write(&self, theory: &Theory, text: &mut String) {
        let Node { depth, goal, sentence, span, .. } = self;
        let gap = if goal.is_empty() { "" } else { " " };
        let _ = write!(text, "{}{goal}{gap}{sentence}", "  ".repeat(*depth));
        if let Some(span) = span
            && let Some(source) = span.file.among(&theory.sources)
        {
            let _ = write!(text, "  [{}:{}]", source.name, source.position(span.start).line);
        }
        text.push('\n');
    }
}

#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub outcome: Outcome,
    pub summary: String,
    /// A tree in preorder.
    pub nodes: Vec<Node>,
    pub scene: Option<Scene>,
    /// All of it, for a terminal.
    pub text: String,
}

/// The goal with the values that the explanation is about.
#[derive(Clone, Debug)]
pub enum Scene {
    Answer(Term),
    /// As it stood in the furthest attempt. `mentioned` are the integers of the goal that failed there.
    Attempt {
        instance: Term,
        domains: Domains,
        mentioned: Vec<i64>,
    },
}

pub struct WhyNotSearch {
    tracer: Tracer,
    journal: Journal,
    /// The untraced run, while it lasts.
    plain: Option<Session>,
    known_to_fail: bool,
    collector: Collector,
    calls: u64,
    effort: u64,
    result: Option<Diagnosis>,
}

impl WhyNotSearch {
    /// Explains the first goal of the journal's latest question, which must have one.
    pub fn new(journal: Journal) -> WhyNotSearch {
        let goal = journal.question.asked()[0].clone();
        WhyNotSearch {
            plain: Some(Session::repeat(journal.asking_goal(goal.clone()), Keep::Answers)),
            tracer: Tracer::new(&journal, goal, Purpose::WhyNot),
            journal,
            known_to_fail: false,
            collector: Collector::default(),
            calls: 0,
            effort: 0,
            result: None,
        }
    }

    /// Works for about `fuel` inferences, and gives the explanation if it is ready.
    pub fn advance(&mut self, mut fuel: u32) -> Option<Diagnosis> {
        while self.result.is_none() && fuel > 0 {
            let before = self.tracer.inferences();
            let spent = if self.plain.is_some() {
                self.result = self.run_plainly();
                FUEL
            } else {
                self.result = self.trace();
                EVENT_FUEL.saturating_add((self.tracer.inferences() - before) as u32)
            };
            fuel = fuel.saturating_sub(spent);
        }
        self.result.clone()
    }

    /// Explains as much as has been searched.
    pub fn give_up(&mut self) -> Diagnosis {
        let result = self.result.take().unwrap_or_else(|| self.cut_off("when time ran out".to_owned()));
        self.result.insert(result).clone()
    }

    fn run_plainly(&mut self) -> Option<Diagnosis> {
        let run = self.plain.as_mut()?;
        let progress = run.advance(FUEL);
        match progress {
            Ok(Step::Paused) if run.statistics().inferences < MAX_PLAIN_INFERENCES => return None,
            Ok(Step::Paused) | Err(Error::Limit(_)) => {}
            Ok(Step::Finished) => self.known_to_fail = true,
            Ok(Step::Answer(answer)) if answer.question.is_some() => {
                return Some(self.layout().holds(&answer.instance, &answer.residue));
            }
            other => return Some(self.interrupted(&other)),
        }
        self.plain = None;
        None
    }

    fn trace(&mut self) -> Option<Diagnosis> {
        let inferences = self.journal.limits.inferences.map_or(MAX_TRACED_INFERENCES, |bound| {
            bound.saturating_mul(u64::from(EVENT_FUEL)).min(MAX_TRACED_INFERENCES)
        });
        let share = if self.known_to_fail { 1 } else { ENDLESS_SHARE };
        if self.calls >= MAX_TRACED_CALLS / share
            || self.effort + self.tracer.planner.effort > MAX_EFFORT / share
            || self.tracer.inferences() > inferences
        {
            return Some(self.cut_off(format!("after {}", counted(self.calls, "call"))));
        }
        match self.tracer.advance() {
            Traced::Working => None,
            Traced::Event(event) if matches!(event.what, What::Answer) => {
                let instance = event.snapshot.watch.instance(&self.tracer.question);
                Some(self.layout().holds(&instance, &[]))
            }
            Traced::Event(event) => {
                self.calls += u64::from(matches!(event.what, What::Call | What::Chose(_) | What::Refuted(_)));
                self.effort += event.weight + self.tracer.watch_size();
                self.collector.record(&self.tracer.theory, event, false);
                None
            }
            Traced::Ended(Ok(Step::Finished)) => {
                let root = std::mem::take(&mut self.collector.root);
                Some(self.layout().fails(&root, Outcome::Fails, None))
            }
            Traced::Ended(Err(Error::Limit(Limit::Depth(_)))) => Some(
                self.cut_off(format!("after {}, when its branch grew too long", counted(self.calls, "call"))),
            ),
            Traced::Ended(Err(Error::Limit(limit))) => {
                Some(self.cut_off(format!("at {}", limit_phrase(limit))))
            }
            Traced::Ended(other) => Some(self.interrupted(&other)),
        }
    }

    fn cut_off(&mut self, when: String) -> Diagnosis {
        let (finished, open) = self.tracer.abandon();
        let theory = self.tracer.theory.clone();
        let text = |call: &Call| {
            call.goal.speaker(&theory, &self.tracer.question, &call.site).text(&call.goal.term, 80)
        };
        let place = (open.first().and_then(|event| event.call.as_ref())).map_or(String::new(), |call| {
            format!(", in `{}`, {} deep", text(call), counted(call.depth + 1, "call"))
        });
        let looping = repeating(&open).filter(|_| !self.known_to_fail).map_or(String::new(), |call| {
            format!(" `{}` calls itself with the same arguments, so it may never end.", text(call))
        });
        for (events, unfinished) in [(finished, false), (open, true)] {
            for event in events {
                self.collector.record(&theory, event, unfinished);
            }
        }
        let outcome = if self.known_to_fail { Outcome::Fails } else { Outcome::CutOff };
        let root = std::mem::take(&mut self.collector.root);
        let subject = if self.known_to_fail { "The search ends, but its explanation" } else { "The search" };
        self.layout().fails(&root, outcome, Some(format!("{subject} was cut off {when}{place}.{looping}")))
    }

    fn interrupted(&mut self, ending: &Result<Step, Error>) -> Diagnosis {
        let goal = self.layout().question_text();
        match ending {
            Err(Error::Uncaught { term, diagnostic }) => {
                let summary =
                    format!("`{goal}` raises an error: {}.", diagnostic.message.trim_end_matches('.'));
                self.layout().error(summary, Some((term.clone(), diagnostic)))
            }
            Ok(Step::Halted(_)) => {
                self.layout().error(format!("The program halts before `{goal}` ends."), None)
            }
            _ => self
                .layout()
                .error(format!("The rules lead to a contradiction, so `{goal}` is never asked."), None),
        }
    }

    fn layout(&mut self) -> Layout<'_> {
        Layout::new(&mut self.tracer, &self.journal)
    }
}

/// Of the open calls, innermost first, one that is the same as a call that it is part of.
fn repeating(open: &[Event]) -> Option<&Call> {
    let calls = open.iter().take(LOOP_LENGTH).filter_map(|event| event.call.as_deref());
    let mut seen = rustc_hash::FxHashSet::default();
    calls
        .filter(|call| matches!(call.role, Role::Defined(..)) && is_whole(&call.goal.term))
        .find(|call| !seen.insert(call.goal.term.renumbered().0))
}
