//! Why a goal has no answer. The result is an explanation, not a checked proof.
//!
//! The goal first runs at full speed, in case it holds or raises an error. Then it runs traced, and
//! the failures are folded into a tree. Both runs are bounded, so there is always a result.

mod attempts;
mod causes;
mod findings;
mod layout;
mod near_misses;

use kernel::syntax::Parsed;
use kernel::term::Term;
use serde::Serialize;

pub use near_misses::NearMisses;

use super::trace::{Call, Domains, Event, Role, Site, Traced, Tracer, What};
use super::why::conditions::Conditions;
use super::why::inquiry::{Inquiry, Reply};
use super::why::line::Line;
use super::why::naming::is_private;
use super::words::{counted, limit_phrase};
use crate::engine::trace::is_whole;
use crate::session::{Error, Keep, Limit, Step};
use findings::Collector;
use layout::Layout;

const MAX_PLAIN_INFERENCES: u64 = 20_000_000;
const MAX_TRACED_INFERENCES: u64 = 40_000_000;
const MAX_TRACED_CALLS: u64 = 100_000;
/// Nodes of terms copied and heads compared, in all.
const MAX_EFFORT: u64 = 30_000_000;
/// A search that did not end at full speed will not end traced, so it gets this part of the bounds.
const ENDLESS_SHARE: u64 = 10;
/// So does one of the many that open a line. One that the program never made gets this part twice over.
const OPENING_SHARE: u64 = 5;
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

/// A goal whose failure is to be explained.
pub struct Failing {
    pub goal: Parsed,
    /// Where it is written.
    pub site: Site,
    /// If it is what is left of a rule's body.
    pub rest: Option<Conditions>,
}

/// What the failure is to the reader.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// What they asked about.
    Question,
    /// A further cause of that.
    Conditions,
    /// What something else needs, so one cause for each rule is enough.
    Absence,
}

pub struct Finding {
    pub outcome: Outcome,
    pub is_conditional: bool,
    pub summary: String,
    pub lines: Vec<Line>,
    pub scene: Option<Scene>,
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

/// How the traced run ended.
enum Ending {
    Failed,
    Answer(Term),
    /// With the words for when.
    CutOff(String),
    Interrupted(Result<Step, Error>),
}

impl Inquiry {
    pub(super) async fn why_not(
        &mut self,
        failing: Failing,
        manner: Manner,
        near_misses: NearMisses,
    ) -> Finding {
        let share = match manner {
            Manner::Question => 1,
            Manner::Absence => OPENING_SHARE,
            Manner::Conditions => OPENING_SHARE * 2,
        };
        let (reply, is_pure) = match self.ask(failing.goal.clone(), Keep::Answers).await {
            Ok(mut session) => {
                let bound = MAX_PLAIN_INFERENCES / if manner == Manner::Conditions { share } else { 1 };
                let reply = self.next(&mut session, bound).await;
                let is_pure = session.effects() == 0;
                if manner == Manner::Question {
                    self.note_changes(&mut session);
                }
                self.release(session, Keep::Answers);
                (reply, is_pure)
            }
            Err(reply) => return self.layout(&failing, manner, near_misses).unstarted(reply),
        };
        let known_to_fail = matches!(reply, Reply::NoMore);
        match reply {
            Reply::Answer(answer) => {
                return self.layout(&failing, manner, near_misses).holds(&answer.instance, &answer.residue);
            }
            Reply::NoMore => {}
            Reply::TooLong | Reply::Ended(Err(Error::Limit(_))) if manner == Manner::Question => {}
            other => return self.layout(&failing, manner, near_misses).unstarted(other),
        }
        let session = match self.session(Keep::Answers).await {
            Ok(session) => session,
            Err(reply) => return self.layout(&failing, manner, near_misses).unstarted(reply),
        };
        let mut tracer = Tracer::explaining(session, &self.journal, failing.goal.clone(), &failing.site);
        let mut collector = Collector::default();
        let ending =
            self.trace(&mut tracer, &mut collector, if known_to_fail { share } else { ENDLESS_SHARE }).await;
        let cut_off = match &ending {
            Ending::CutOff(when) => Some(cut_off(&mut tracer, &mut collector, when, known_to_fail)),
            _ => None,
        };
        let layout = self.layout(&failing, manner, near_misses);
        let finding = match ending {
            Ending::Answer(instance) => layout.holds(&instance, &[]),
            Ending::Interrupted(ending) => layout.interrupted(&ending),
            Ending::CutOff(_) if !known_to_fail => {
                layout.fails(&mut tracer.planner, &collector.root, Outcome::CutOff, cut_off)
            }
            Ending::Failed | Ending::CutOff(_) => {
                layout.fails(&mut tracer.planner, &collector.root, Outcome::Fails, cut_off)
            }
        };
        // The interpreter's own bookkeeping counts as changes, so the plain run is what tells.
        if is_pure && known_to_fail {
            self.reuse(tracer.into_session(), Keep::Answers);
        }
        finding
    }

    async fn trace(&self, tracer: &mut Tracer, collector: &mut Collector, share: u64) -> Ending {
        let inferences = self.journal.limits.inferences.map_or(MAX_TRACED_INFERENCES, |bound| {
            bound.saturating_mul(u64::from(EVENT_FUEL)).min(MAX_TRACED_INFERENCES)
        });
        let (mut calls, mut effort) = (0, 0);
        loop {
            let before = tracer.inferences();
            if self.pace.is_hurried() {
                return Ending::CutOff("when time ran out".to_owned());
            }
            if calls >= MAX_TRACED_CALLS / share
                || effort + tracer.planner.effort > MAX_EFFORT / share
                || before > inferences
            {
                return Ending::CutOff(format!("after {}", counted(calls, "call")));
            }
            match tracer.advance() {
                Traced::Working => {}
                Traced::Event(event) if matches!(event.what, What::Answer) => {
                    return Ending::Answer(event.snapshot.watch.instance(&tracer.question));
                }
                Traced::Event(event) => {
                    calls += u64::from(matches!(event.what, What::Call | What::Chose(_) | What::Refuted(_)));
                    effort += event.weight + tracer.watch_size();
                    collector.record(&self.theory, event, false);
                }
                Traced::Ended(Ok(Step::Finished)) => return Ending::Failed,
                Traced::Ended(Err(Error::Limit(Limit::Depth(_)))) => {
                    return Ending::CutOff(format!(
                        "after {}, when its branch grew too long",
                        counted(calls, "call")
                    ));
                }
                Traced::Ended(Err(Error::Limit(limit))) => {
                    return Ending::CutOff(format!("at {}", limit_phrase(limit)));
                }
                Traced::Ended(other) => return Ending::Interrupted(other),
            }
            self.pace.spend(EVENT_FUEL.saturating_add((tracer.inferences() - before) as u32)).await;
        }
    }

    fn layout<'a>(&'a self, failing: &'a Failing, manner: Manner, near_misses: NearMisses) -> Layout<'a> {
        Layout::new(self, failing, manner, near_misses)
    }
}

/// Ends the search where it stands, and says so.
fn cut_off(tracer: &mut Tracer, collector: &mut Collector, when: &str, known_to_fail: bool) -> String {
    let (finished, open) = tracer.abandon();
    let theory = &tracer.theory;
    let text =
        |call: &Call| call.goal.speaker(theory, &tracer.question, &call.site).text(&call.goal.term, 80);
    let mut calls = open.iter().filter_map(|event| event.call.as_deref());
    let place = calls.find(|call| !is_private(theory, &call.goal.term)).map_or(String::new(), |call| {
        format!(", in `{}`, {} deep", text(call), counted(call.depth + 1, "call"))
    });
    let looping = repeating(&open).filter(|_| !known_to_fail).map_or(String::new(), |call| {
        format!(" `{}` calls itself with the same arguments, so it may never end.", text(call))
    });
    for (events, unfinished) in [(finished, false), (open, true)] {
        for event in events {
            collector.record(theory, event, unfinished);
        }
    }
    let subject = if known_to_fail { "The search ends, but its explanation" } else { "The search" };
    format!("{subject} was cut off {when}{place}.{looping}")
}

/// Of the open calls, innermost first, one that is the same as a call that it is part of.
fn repeating(open: &[Event]) -> Option<&Call> {
    let calls = open.iter().take(LOOP_LENGTH).filter_map(|event| event.call.as_deref());
    let mut seen = rustc_hash::FxHashSet::default();
    calls
        .filter(|call| matches!(call.role, Role::Defined(..)) && is_whole(&call.goal.term))
        .find(|call| !seen.insert(call.goal.term.renumbered().0))
}
