//! Which events make a node of the search tree, and what it is called.

use std::rc::Rc;

use kernel::syntax::Parsed;
use kernel::term::Term;
use rustc_hash::FxHashSet;

use super::tree::Node;
use super::{Replay, Standing};
use crate::explain::trace::{Event, Role, Watch, What};
use crate::explain::words::{Speaker, clause_label, series};

impl Replay {
    /// The node that an event leads to. A decision makes one, and so does a new value for a variable
    /// of the goal. Where no picture fills in, so does the choice of a clause or of a library solution.
    pub(super) fn node(
        &mut self,
        event: &Event,
        before: Standing,
        watch: &Rc<Watch>,
        index: u64,
    ) -> Rc<Node> {
        let (query, above) = (&self.queries[self.traced], before.node);
        let child = |parent: Rc<Node>, label| Node::new(index, Some(parent), label);
        let Some(call) = &event.call else { return above };
        match (&event.what, &call.role) {
            (What::Chose(decision) | What::Refuted(decision), _) => {
                // Labeling reports each decision from the top, so its parent is found by depth.
                let decisions = self.decisions.entry(call.position).or_default();
                decisions.truncate(decision.depth.saturating_sub(1));
                let parent = decisions.last().map_or(above, |last| last.node.clone());
                let node = child(parent, decision.describe(&query.goal, call));
                decisions.push(Standing { node: node.clone(), watch: watch.clone() });
                return node;
            }
            (What::Call, Role::Labeling) => self.decisions.retain(|position, _| *position < call.position),
            (What::Exit, Role::Labeling) => {
                let last = self.decisions.get(&call.position).and_then(|decisions| decisions.last());
                if let Some(last) = last {
                    return last.node.clone();
                }
            }
            _ => {}
        }
        let mut speaker = Speaker::new(&self.tracer.theory);
        let mut new = if Rc::ptr_eq(watch, &before.watch) { Vec::new() } else { values(watch, &query.goal) };
        if !new.is_empty() {
            let old: FxHashSet<String> =
                values(&before.watch, &query.goal).into_iter().map(|it| it.0).collect();
            new = news(new, &old);
        }
        // On a board of ones and zeros, the ones are the news.
        let is_zero = |(_, value): &(String, &Term)| value.as_int() == Some(0);
        if query.is_binary() && !new.iter().all(is_zero) {
            new.retain(|part| !is_zero(part));
        }
        if !new.is_empty() {
            let equations = new.iter().map(|(name, value)| format!("{name} = {}", speaker.text(value, 40)));
            return child(above, series(equations));
        }
        let is_retried = || self.frames.back().is_some_and(|frame| frame.retries(call));
        match (&event.what, &call.role) {
            _ if query.is_pictured() => above,
            (What::Try(Some(label), _), Role::Defined(_, 2..)) => {
                let rule = clause_label(&self.tracer.planner.sent[*label].0.clause);
                child(above, format!("{} by {rule}", speaker.text(&event.snapshot.term, 60)))
            }
            (What::Try(..), Role::Defined(_, 0) | Role::Unknown(_))
                if event.leaves_choice || is_retried() =>
            {
                child(above, speaker.text(&event.snapshot.term, 60))
            }
            (What::Exit, _)
                if event.position == call.position + 1 && (event.leaves_choice || is_retried()) =>
            {
                child(above, speaker.text(&event.snapshot.term, 60))
            }
            _ => above,
        }
    }

    /// Where a retry of a labeling goes back to: the decision under which its next one is made.
    pub(super) fn resumed_labeling(&self, retry: &Event) -> Option<&Standing> {
        let next = self.tracer.upcoming()?;
        let labeling = next.call.as_ref().filter(|call| call.position == retry.position)?;
        let decisions =
            self.decisions.get(&labeling.position).filter(|_| matches!(labeling.role, Role::Labeling))?;
        match &next.what {
            What::Chose(decision) | What::Refuted(decision) => decisions.get(decision.depth.checked_sub(2)?),
            _ => decisions.last(),
        }
    }
}

/// The parts of the goal's variables that have a value. Of a record such as `map(red, _)`, its arguments.
fn values<'a>(watch: &'a Watch, goal: &Parsed) -> Vec<(String, &'a Term)> {
    let mut values = Vec::new();
    for (name, part) in watch.parts(goal) {
        if part.is_ground() {
            values.push((name, part));
        } else {
            values.extend(fields(&name, part).filter(|(_, field)| field.is_ground()));
        }
    }
    values
}

fn fields<'a>(name: &str, record: &'a Term) -> impl Iterator<Item = (String, &'a Term)> {
    (1..).zip(record.args()).map(move |(place, field)| (format!("{name}[{place}]"), field))
}

/// The values that are not among the `old`. Of a record that had some already, only the others.
fn news<'a>(values: Vec<(String, &'a Term)>, old: &FxHashSet<String>) -> Vec<(String, &'a Term)> {
    let mut news = Vec::new();
    for (name, value) in values.into_iter().filter(|(name, _)| !old.contains(name)) {
        let added: Vec<_> = fields(&name, value).filter(|(name, _)| !old.contains(name)).collect();
        if added.len() < value.args().len() {
            news.extend(added);
        } else {
            news.push((name, value));
        }
    }
    news
}
