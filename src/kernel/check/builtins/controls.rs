//! Deciding controls and negations of builtins, on final values.

use super::final_values::{in_every_mode, vocabulary_of, written};
use super::{Outcome, Properties, has_type, only_writes, output};
use crate::arithmetic::evaluate_is;
use crate::check::goals::{Branch, Kind, unqualified};
use crate::check::unify::Unifier;
use crate::library;
use crate::program::{Goal, Theory};
use crate::term::Term;

/// The outcome of a goal made of primitives and controls alone.
pub fn decide(theory: &Theory, goal: &Term) -> Outcome {
    decide_within(theory, goal, &mut 100)
}

/// `allowance` bounds both the work and the depth of recursion.
fn decide_within(theory: &Theory, goal: &Term, allowance: &mut u32) -> Outcome {
    let Some(left) = allowance.checked_sub(1) else { return Outcome::Unknown };
    *allowance = left;
    let mut decide = |goal: &Term| decide_within(theory, goal, allowance);
    let (first, then, otherwise) = match theory.view(goal) {
        Goal::Empty => return Outcome::Holds,
        Goal::Predicate { key, .. } => {
            return match Kind::of_predicate(theory, key) {
                Kind::Primitive(entry) => in_every_mode(theory, entry, goal),
                Kind::Trivial => library::entry(key.module, key.name, key.arity)
                    .filter(|entry| only_writes(entry))
                    .map_or(Outcome::Unknown, |entry| {
                        written(theory, entry, unqualified(theory, goal).args())
                    }),
                _ => Outcome::Unknown,
            };
        }
        Goal::Not { goal, .. } => {
            return match decide(&goal) {
                Outcome::Holds => Outcome::Fails,
                Outcome::Fails => Outcome::Holds,
                other => other,
            };
        }
        Goal::And(left, right) => (left, Some(right), None),
        Goal::Or(left, right) => (left, None, Some(right)),
        Goal::If { condition, then, otherwise, .. } => (condition, Some(then), otherwise),
        Goal::Once(_) | Goal::Call(..) | Goal::Qualified { .. } => {
            let inner = Branch::all(theory, goal).pop().and_then(|mut branch| branch.goals.pop());
            return inner.map_or(Outcome::Unknown, |goal| decide(&goal));
        }
        _ => return Outcome::Unknown,
    };
    match (decide(&first), then, otherwise) {
        (Outcome::Holds, Some(then), _) => match decide(&then) {
            Outcome::Fails if may_bind(theory, &first) => Outcome::Unknown,
            outcome => outcome,
        },
        (Outcome::Fails, _, Some(otherwise)) => decide(&otherwise),
        (outcome, ..) => outcome,
    }
}

/// Whether a goal that holds as it stands might also succeed by binding a variable.
fn may_bind(theory: &Theory, goal: &Term) -> bool {
    !goal.is_ground()
        && !matches!(Kind::of(theory, goal), Kind::Primitive(entry) if Properties::of(entry).has_one_solution)
}

/// False only if the guard fails however its variables are bound. Adds what it binds to `unifier`.
pub fn may_hold(theory: &Theory, guard: &Term, unifier: &mut Unifier) -> bool {
    if let Kind::Primitive(entry) = Kind::of(theory, guard) {
        match (entry.name.name(), unqualified(theory, guard).args()) {
            ("=" | "unify" | "==" | "identical", [left, right]) => return unifier.unify(left, right),
            ("is", [value, expression]) => {
                let result = evaluate_is(vocabulary_of(theory, entry), expression);
                return result.is_err() || result.is_ok_and(|result| unifier.unify(value, &result.into()));
            }
            (name, [term]) if !term.is_var() && has_type(name, term) == Some(false) => return false,
            _ => {}
        }
    }
    !guard.is_ground() || decide(theory, guard) != Outcome::Fails
}

/// Whether a primitive or a negation can have held when it was called, and be false on its final values.
pub fn timing_matters(theory: &Theory, goal: &Term) -> bool {
    if let Kind::Primitive(entry) = Kind::of(theory, goal) {
        return Properties::of(entry).may_stop_holding;
    }
    let mut found = false;
    goal.walk(|part| {
        found |= match Kind::of(theory, part) {
            Kind::Primitive(entry) => Properties::of(entry).sees_variables,
            Kind::Negation | Kind::Control => part != goal,
            _ => false,
        };
        !found
    });
    found
}

/// Whether a trivial goal, or one that writes to a stream, is this goal or a part of this control.
pub fn mentions_trivial(theory: &Theory, goal: &Term) -> bool {
    let mut found = false;
    goal.walk(|part| {
        let kind = Kind::of(theory, part);
        found |= match kind {
            Kind::Trivial => !matches!(theory.view(part), Goal::Cut),
            Kind::Primitive(_) => output::goes_to_stream(unqualified(theory, part)),
            _ => false,
        };
        !found && matches!(kind, Kind::Negation | Kind::Control | Kind::NotAGoal)
    });
    found
}
