//! Drawing a board that grows in an accumulator, while the question's own variable is still unbound.

use std::rc::Rc;

use kernel::program::PredicateKey;
use kernel::term::Term;

use super::Replay;
use crate::engine::trace::FIRST_OMITTED;
use crate::explain::trace::{Call, Event, Role, Watch, What};

/// How many calls may lie between a recursive call and the one before it.
const RECURSION_SPAN: usize = 4;

impl Replay {
    /// What to draw after an event, given what was drawn before it on the same branch.
    pub(super) fn shown(&mut self, event: &Event, before: &Rc<Watch>) -> Rc<Watch> {
        let actual = &event.snapshot.watch;
        let grown = event.call.as_ref().filter(|_| matches!(event.what, What::Call));
        if let Some(watch) = grown.and_then(|call| self.grown(call)) {
            return Rc::new(watch);
        }
        let Some(old) = &before.actual else { return actual.clone() };
        if old == actual {
            return before.clone();
        }
        // A base case may be tried, and so take the list, before the list is complete.
        let early = |index: &usize| {
            let length = |watch: &Watch| watch.values[*index].items().count();
            old.values[*index] != before.values[*index] && length(actual) < length(before)
        };
        match (0..actual.values.len()).find(early) {
            Some(index) => Rc::new(standing_in(actual, index, before.values[index].clone())),
            None => actual.clone(),
        }
    }

    /// For a recursive call that passes on a variable of the question and a list that has gained an
    /// item: that list in the variable's place, if all of it can be drawn there.
    fn grown(&mut self, call: &Call) -> Option<Watch> {
        let Role::Defined(key, _) = call.role else { return None };
        let (arguments, actual) = (call.goal.term.args(), &call.goal.watch);
        // A qualified goal has other arguments than its clauses.
        call.goal.term.callable().filter(|(name, _)| *name == key.name)?;
        let (result, variable) = arguments.iter().enumerate().find_map(|(place, argument)| {
            Some((place, actual.values.iter().position(|value| value.is_var() && value == argument)?))
        })?;
        let size = match (&self.shape, &self.first_answer) {
            (Some(shape), Some(answer)) => shape.cells(answer).len(),
            _ => self.guessed_size()?,
        };
        let caller = |call: &Call| self.tracer.call_at(call.context.owner?);
        let earlier = (std::iter::successors(caller(call), |call| caller(call)).take(RECURSION_SPAN))
            .find(|earlier| matches!(earlier.role, Role::Defined(other, _) if other == key))?;
        arguments.iter().zip(earlier.goal.term.args()).enumerate().find_map(|(place, (list, old))| {
            let mut items: Vec<Term> = list.items().cloned().collect();
            let count = items.len();
            (list.is_ground() && count == old.items().count() + 1 && count <= size).then_some(())?;
            let written = call.site.written().and_then(|(_, goal)| goal.args().get(place));
            let in_front = list.as_cons()?.1 == old && (count > 1 || written.is_none_or(|it| !it.is_var()));
            // A list that grows in front and is not handed over as it stands is taken to be reversed.
            let upwards = in_front && self.hands_over(key, place, result);
            if in_front {
                items.reverse();
            }
            items.resize(size, Term::Var(FIRST_OMITTED));
            if upwards {
                items.reverse();
            }
            let watch = standing_in(actual, variable, Term::list(items));
            (self.picture(&watch)?.marks.len() == count).then_some(watch)
        })
    }

    /// Whether some clause makes these two arguments the same.
    fn hands_over(&mut self, key: PredicateKey, first: usize, second: usize) -> bool {
        self.tracer.planner.rules(key).iter().any(|rule| {
            let (first, second) = (&rule.head.args()[first], &rule.head.args()[second]);
            let mut same = first == second;
            rule.clause.body.walk(|part| {
                same |= matches!(part.parts(), Some(("=" | "unify", sides)) if sides.contains(first) && sides.contains(second));
                !same
            });
            same
        })
    }
}

fn standing_in(actual: &Rc<Watch>, index: usize, list: Term) -> Watch {
    let mut values = actual.values.clone();
    values[index] = list;
    Watch { values, domains: actual.domains.clone(), actual: Some(actual.clone()) }
}
