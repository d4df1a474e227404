//! Drawing a board that grows in an accumulator, while the question's own variable is still unbound.

use std::iter::successors;
use std::rc::Rc;

use kernel::program::PredicateKey;
use kernel::term::Term;

use super::Replay;
use crate::engine::trace::FIRST_OMITTED;
use crate::explain::trace::{Call, Event, Role, Watch, What};

/// How many calls may lie between a recursive call and the one before it.
const RECURSION_SPAN: usize = 4;

/// Where a recursion's result goes.
struct Destination {
    /// The argument of the recursive predicate that takes it.
    result: usize,
    /// The index of the question's variable that gets it.
    variable: usize,
    is_reversed: bool,
}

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

    /// For a recursive call whose result goes to a variable of the question, and which passes on a list that
    /// has gained an item: that list in the variable's place, if all of it can be drawn there.
    fn grown(&mut self, call: &Rc<Call>) -> Option<Watch> {
        let Role::Defined(key, _) = call.role else { return None };
        let (arguments, actual) = (call.goal.term.args(), &call.goal.watch);
        // A qualified goal has other arguments than its clauses.
        call.goal.term.callable().filter(|(name, _)| *name == key.name)?;
        let earlier = self.earlier_call(call, key)?;
        arguments.iter().zip(earlier.goal.term.args()).enumerate().find_map(|(place, (list, old))| {
            let mut items: Vec<Term> = list.items().cloned().collect();
            let count = items.len();
            (list.is_ground() && count == old.items().count() + 1).then_some(())?;
            let size = self.queries[self.traced].size().filter(|size| count <= *size)?;
            let Destination { result, variable, is_reversed } = self.destination(call, key)?;
            let written = call.site.written().and_then(|(_, goal)| goal.args().get(place));
            let in_front = list.as_cons()?.1 == old && (count > 1 || written.is_none_or(|it| !it.is_var()));
            // A list that grows in front and is not handed over as it stands is taken to be reversed.
            let upwards = (in_front && self.hands_over(key, place, result)) != is_reversed;
            if in_front {
                items.reverse();
            }
            items.resize(size, Term::Var(FIRST_OMITTED));
            if upwards {
                items.reverse();
            }
            let watch = standing_in(actual, variable, Term::list(items));
            let picture = self.queries[self.traced].picture(&self.question.theory, &watch)?;
            (picture.marks.len() == count).then_some(watch)
        })
    }

    fn caller(&self, call: &Call) -> Option<Rc<Call>> {
        self.tracer.call_at(call.context.owner?)
    }

    /// The call of the same predicate that this one recurses from.
    fn earlier_call(&self, call: &Call, key: PredicateKey) -> Option<Rc<Call>> {
        let mut callers = successors(self.caller(call), |call| self.caller(call)).take(RECURSION_SPAN);
        callers.find(|earlier| matches!(earlier.role, Role::Defined(other, _) if other == key))
    }

    /// The call has the question's variable itself, or else the clause that began the recursion goes on to
    /// reverse the result into that variable, or to unify the two.
    fn destination(&self, call: &Rc<Call>, key: PredicateKey) -> Option<Destination> {
        let arguments = call.goal.term.args();
        if let Some((result, variable)) = (0..arguments.len()).find_map(|it| Some((it, watched(call, it)?))) {
            return Some(Destination { result, variable, is_reversed: false });
        }
        let outermost = successors(Some(call.clone()), |call| self.earlier_call(call, key)).last()?;
        let (caller, (clause, written)) = (self.caller(&outermost)?, outermost.site.written()?);
        clause.goal_spans[outermost.site.goal? + 1..].iter().find_map(|(later, _)| {
            let (name @ ("reverse" | "=" | "unify"), [left, right]) = later.parts()? else { return None };
            [(left, right), (right, left)].into_iter().find_map(|(from, to)| {
                let result =
                    written.args().iter().position(|argument| argument.is_var() && argument == from)?;
                arguments.get(result).filter(|argument| argument.is_var())?;
                let variable =
                    watched(&caller, clause.head.args().iter().position(|argument| argument == to)?)?;
                Some(Destination { result, variable, is_reversed: name == "reverse" })
            })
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

/// The index of the question's variable that was this argument of a call, and unbound.
fn watched(call: &Call, place: usize) -> Option<usize> {
    let argument = call.goal.term.args().get(place).filter(|argument| argument.is_var())?;
    call.goal.watch.values.iter().position(|value| value == argument)
}

fn standing_in(actual: &Rc<Watch>, index: usize, list: Term) -> Watch {
    let mut values = actual.values.clone();
    values[index] = list;
    Watch { values, domains: actual.domains.clone(), actual: Some(actual.clone()) }
}
