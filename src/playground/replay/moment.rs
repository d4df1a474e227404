//! One remembered event of a replay, as the page shows it.

use std::rc::Rc;

use kernel::syntax::{Parsed, Variable};
use kernel::term::Term;
use serde::Serialize;

use super::Replay;
use super::tree::Node;
use crate::explain::trace::{Call, Event, Role, Snapshot, Watch, What, domain_text};
use crate::explain::words::{BRIEF, Binding, Speaker, clause_label, counted, series};
use crate::playground::ending::RunEnding;
use crate::playground::place::place_in;
use crate::playground::{Picture, Place};

/// How many domains are listed beside the bindings.
const MAX_DOMAINS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Port {
    Call,
    Exit,
    Redo,
    Fail,
    Choice,
    Domain,
    Exception,
    Answer,
    /// The next of the program's queries begins.
    Query,
    End,
}

pub struct Frame {
    /// `None` at the start and at the end.
    pub event: Option<Event>,
    pub port: Port,
    pub depth: usize,
    /// The index of the goal that it belongs to.
    pub query: usize,
    pub watch: Rc<Watch>,
    pub node: Rc<Node>,
    pub answers: u64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Moment {
    /// From 0, counted from the start of the search.
    pub index: u64,
    pub port: Port,
    pub depth: usize,
    pub goal: String,
    pub sentence: String,
    pub place: Option<Place>,
    /// The goal's variables as they stand; a constrained one shows its domain.
    pub bindings: Vec<Binding>,
    /// The names of those that have neither a value nor a domain.
    pub unbound: Vec<String>,
    /// Which goal is being followed, from 0, and of how many.
    pub query: usize,
    pub queries: usize,
    pub picture: Option<Picture>,
    /// Why the picture shows nothing of the search.
    pub hint: Option<String>,
    /// The index in `picture.marks` of the mark placed last.
    pub newest: Option<usize>,
    pub answers: u64,
    /// The current node of the search tree.
    pub node: u64,
    /// False at the oldest moment that is still remembered.
    pub can_go_back: bool,
    pub ending: Option<RunEnding>,
}

impl Frame {
    /// Whether its node is a dead end as soon as it is made.
    pub fn is_refuted(&self) -> bool {
        matches!(self.event, Some(Event { what: What::Refuted(_), .. }))
    }

    pub fn retries(&self, call: &Rc<Call>) -> bool {
        matches!(&self.event, Some(Event { what: What::Redo, call: Some(retried), .. }) if Rc::ptr_eq(retried, call))
    }
}

impl Replay {
    pub fn moment(&self) -> Moment {
        let frame = &self.frames[self.cursor];
        let query = &self.queries[frame.query];
        let question = &query.goal;
        let call = frame.event.as_ref().and_then(|event| Some((event, event.call.as_ref()?)));
        let actual = frame.watch.actual.as_ref().unwrap_or(&frame.watch);
        let goal_seen = call.map(|(event, call)| (&*event.snapshot, &**call));
        let mut speaker =
            self.speaker(question, goal_seen, goal_seen.map_or(actual, |(seen, _)| &seen.watch));
        let (goal, sentence, span) = match call {
            Some((event, call)) => {
                let clause = match event.what {
                    What::Try(Some(label), _) => self.tracer.planner.sent[label].0.clause.span,
                    _ => None,
                };
                let goal = match &event.what {
                    What::Chose(decision) | What::Refuted(decision) => decision.describe(question, call),
                    _ => speaker.brief(&event.snapshot.term),
                };
                let sentence = self.sentence(frame, event, &goal);
                (goal, sentence, clause.or(call.site.span()))
            }
            None => (speaker.brief(&actual.instance(question)), self.milestone(frame), None),
        };
        // A retry shows its goal as it was called, when the variables were numbered differently.
        if goal_seen.is_some_and(|(seen, _)| seen.watch != *actual) {
            speaker = self.speaker(question, None, actual);
        }
        let is_over = frame.port == Port::End && self.is_finished();
        let (bindings, unbound) =
            if is_over { Default::default() } else { bindings(question, actual, &mut speaker) };
        let picture = query.picture(&self.question.theory, &frame.watch);
        let is_empty = !is_over && picture.as_ref().is_some_and(|picture| picture.marks.is_empty());
        let hint = query.awaited().filter(|_| is_empty).map(|name| {
            format!("The picture is empty because `{name}` gets its values only later. The tree shows the choices.")
        });
        Moment {
            index: self.first + self.cursor as u64,
            port: frame.port,
            depth: frame.depth,
            goal,
            sentence,
            place: place_in(&self.question, span),
            bindings,
            unbound,
            query: frame.query,
            queries: self.queries.len(),
            hint,
            newest: picture.as_ref().and_then(|picture| self.newest(picture)),
            picture,
            answers: frame.answers,
            node: frame.node.id,
            can_go_back: self.cursor > 0,
            ending: self.ending.clone().filter(|_| frame.port == Port::End),
        }
    }

    /// Calls unbound variables what the clause of a call does, or else what the question does. A name of the
    /// question's never stands for another variable, which would read as `P = [1|P]`.
    fn speaker(&self, question: &Parsed, seen: Option<(&Snapshot, &Call)>, watch: &Watch) -> Speaker<'_> {
        let theory = &self.question.theory;
        let mut speaker = if seen.is_some() { Speaker::by_number(theory) } else { Speaker::new(theory) };
        if let Some((snapshot, call)) = seen
            && let Some((clause, written)) = call.site.written()
        {
            let unless_taken = |variable: &Variable| Variable {
                name: variable.name,
                anonymous: variable.anonymous || question.variables.iter().any(|it| it.name == variable.name),
            };
            let names: Vec<Variable> = clause.variables.iter().map(unless_taken).collect();
            speaker.borrow_names(written, &names, &snapshot.term);
        }
        for (number, value) in (0..).zip(&watch.values) {
            speaker.borrow_names(&Term::Var(number), &question.variables, value);
        }
        speaker
    }

    fn milestone(&self, frame: &Frame) -> String {
        let (answers, queries) = (counted(frame.answers, "answer"), self.queries.len());
        match (frame.port, &self.ending) {
            (Port::Answer, _) if frame.event.as_ref().is_some_and(|event| event.leaves_choice) => {
                format!("Answer {}. The search goes on by undoing its last choice.", frame.answers)
            }
            (Port::Answer, _) => format!("Answer {}. No choice is left to undo.", frame.answers),
            (Port::Exit, _) => "This answer has been given already, so it does not count again.".to_owned(),
            (Port::Query, _) => format!("Query {} is over, and the next begins.", frame.query),
            (Port::End, Some(ending)) if !self.is_finished() => ending.message().to_owned(),
            (Port::End, _) if self.tracer.pruners.is_empty() => {
                format!("Every choice has been tried, with {answers}.")
            }
            (Port::End, _) => {
                let pruners = series(self.tracer.pruners.iter().cloned());
                format!(
                    "The search is over, with {answers}. Some choices were never tried: {pruners} dropped them."
                )
            }
            _ if queries > 1 => {
                format!("The search is about to start. It takes the program’s {queries} queries in turn.")
            }
            _ => "The search is about to start.".to_owned(),
        }
    }

    fn sentence(&self, frame: &Frame, event: &Event, goal: &str) -> String {
        let call = event.call.as_ref();
        let role = call.map(|call| &call.role);
        match (&event.what, role) {
            (What::Call, Some(Role::Constraint)) => format!("Post the constraint `{goal}`."),
            (What::Call, Some(Role::Labeling)) => "Search for values that meet the constraints.".to_owned(),
            (What::Call, Some(Role::Negation)) => {
                format!("Try `{goal}`, by looking for a proof of what it denies.")
            }
            (What::Call, _) => format!("Try `{goal}`."),
            (What::Try(rule, first), _) => {
                let rule = rule.map(|label| clause_label(&self.tracer.planner.sent[label].0.clause));
                let rule = rule.unwrap_or_else(|| "a clause from the database".to_owned());
                format!("{} {rule}, as `{goal}`.", if *first { "Use" } else { "Instead use" })
            }
            (What::Exit, _) if frame.port == Port::Domain => format!("`{goal}` rules some values out."),
            (What::Exit, Some(Role::Constraint)) if !event.snapshot.term.is_ground() => {
                format!("`{goal}` is in force from here on.")
            }
            (What::Exit, _) => format!("`{goal}` holds."),
            (What::Redo, _) => format!("Go back into `{goal}` for another way."),
            (What::Fail, _) if call.is_some_and(|call| call.held.get()) => {
                format!("`{goal}` has no other way.")
            }
            (What::Fail, Some(Role::Builtin)) => format!("`{goal}` is false, so the search backs up."),
            (What::Fail, _) => format!("`{goal}` fails, so the search backs up."),
            (What::Chose(_), _) => format!("Choose `{goal}`, and rule out what conflicts with it."),
            (What::Refuted(_), _) => format!("Choosing `{goal}` leaves some variable with no value."),
            (What::Held, _) => format!("`{goal}` holds, so its negation fails."),
            _ => format!("The exception `{goal}` is caught."),
        }
    }

    /// The first mark that was not there before the current node of the tree was made.
    fn newest(&self, picture: &Picture) -> Option<usize> {
        let node = &self.frames[self.cursor].node;
        let parent = node.parent.as_ref()?;
        let before = self.frames.range(..=self.cursor).rev().find(|frame| frame.node.id == parent.id)?;
        let before = self.queries[before.query].picture(&self.question.theory, &before.watch);
        let before = before.map(|picture| picture.marks).unwrap_or_default();
        picture.marks.iter().position(|mark| before.binary_search_by_key(&mark.cell, |old| old.cell).is_err())
    }
}

/// The values and domains of the question's variables, and the names of those that have neither.
fn bindings(question: &Parsed, watch: &Watch, speaker: &mut Speaker) -> (Vec<Binding>, Vec<String>) {
    let named = question.variables.iter().zip(&watch.values).filter(|(variable, _)| !variable.anonymous);
    let constrained =
        |value: &Term| if let Term::Var(number) = value { watch.domains.get(number) } else { None };
    let (mut bindings, mut unbound) = (Vec::new(), Vec::new());
    for (variable, value) in named.filter(|(_, value)| constrained(value).is_none()) {
        let binding = speaker.binding(variable.name, value, BRIEF);
        if binding.name == binding.value {
            unbound.push(binding.name);
        } else {
            bindings.push(binding);
        }
    }
    let parts = if watch.domains.is_empty() { Vec::new() } else { watch.parts(question) };
    let domain = |(name, part)| Some(Binding { name, value: domain_text(constrained(part)?) });
    bindings.extend(parts.into_iter().filter_map(domain).take(MAX_DOMAINS));
    (bindings, unbound)
}
