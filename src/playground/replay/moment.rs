//! One remembered event of a replay, as the page shows it.

use std::rc::Rc;

use kernel::term::Term;
use serde::Serialize;

use super::Replay;
use super::tree::Node;
use crate::explain::trace::{Event, Role, Site, Watch, What, domain_text};
use crate::explain::words::{BRIEF, Binding, Speaker, clause_label, counted};
use crate::playground::ending::RunEnding;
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
    End,
}

pub struct Frame {
    /// `None` at the start and at the end.
    pub event: Option<Event>,
    pub port: Port,
    pub depth: usize,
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
    pub picture: Option<Picture>,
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
}

impl Replay {
    pub fn moment(&self) -> Moment {
        let (theory, question) = (&self.tracer.theory, &self.tracer.question);
        let frame = &self.frames[self.cursor];
        let call = frame.event.as_ref().and_then(|event| Some((event, event.call.as_ref()?)));
        let mut speaker = match &frame.event {
            Some(event) => {
                event.snapshot.speaker(theory, question, call.map_or(&Site::default(), |(_, it)| &it.site))
            }
            None => Speaker::new(theory),
        };
        let actual = frame.watch.actual.as_ref().unwrap_or(&frame.watch);
        let instance = actual.instance(question);
        speaker.borrow_names(&question.term, &question.variables, &instance);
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
            None => (speaker.brief(&instance), self.milestone(frame), None),
        };
        let picture = self.picture(&frame.watch);
        Moment {
            index: self.first + self.cursor as u64,
            port: frame.port,
            depth: frame.depth,
            goal,
            sentence,
            place: Place::of(&self.question, span),
            bindings: self.bindings(actual, &mut speaker),
            newest: picture.as_ref().and_then(|picture| self.newest(picture)),
            picture,
            answers: frame.answers,
            node: frame.node.id,
            can_go_back: self.cursor > 0,
            ending: self.ending.clone().filter(|_| frame.port == Port::End),
        }
    }

    fn milestone(&self, frame: &Frame) -> String {
        match (frame.port, &self.ending) {
            (Port::Answer, _) => {
                format!("Answer {}. The search goes on by undoing its last choice.", frame.answers)
            }
            (Port::End, Some(ending)) if !matches!(ending, RunEnding::Finished { .. }) => {
                ending.message().to_owned()
            }
            (Port::End, _) => {
                format!("Every choice has been tried, with {}.", counted(frame.answers, "answer"))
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

    fn bindings(&self, watch: &Watch, speaker: &mut Speaker) -> Vec<Binding> {
        let question = &self.tracer.question;
        let named = question.variables.iter().zip(&watch.values).filter(|(variable, _)| !variable.anonymous);
        let constrained =
            |value: &Term| if let Term::Var(number) = value { watch.domains.get(number) } else { None };
        let mut bindings: Vec<Binding> = (named.filter(|(_, value)| constrained(value).is_none()))
            .map(|(variable, value)| speaker.binding(variable.name, value, BRIEF))
            .collect();
        let parts = if watch.domains.is_empty() { Vec::new() } else { watch.parts(question) };
        let domain = |(name, part)| Some(Binding { name, value: domain_text(constrained(part)?) });
        bindings.extend(parts.into_iter().filter_map(domain).take(MAX_DOMAINS));
        bindings
    }

    pub(super) fn picture(&self, watch: &Watch) -> Option<Picture> {
        let instance = watch.instance(&self.tracer.question);
        let shape =
            self.shape.clone().or_else(|| self.attempted_shape(&instance)).or_else(|| self.seen.clone())?;
        Some(shape.draw(&self.tracer.theory, &instance, &watch.domains, self.view.transposed))
    }

    /// The first mark that was not there before the current node of the tree was made.
    fn newest(&self, picture: &Picture) -> Option<usize> {
        let node = &self.frames[self.cursor].node;
        let parent = node.parent.as_ref()?;
        let before = self.frames.range(..=self.cursor).rev().find(|frame| frame.node.id == parent.id)?;
        let before = self.picture(&before.watch).map(|picture| picture.marks).unwrap_or_default();
        picture.marks.iter().position(|mark| before.binary_search_by_key(&mark.cell, |old| old.cell).is_err())
    }
}
