//! Deciding builtins again, on the values that a step shows.
//!
//! Nothing here searches or binds. Where the values do not settle a goal the outcome is `Unknown`,
//! which can make an obligation but never a `builtin` step.

mod constraints;
mod global;
mod numbers;
mod order;
mod properties;
mod terms;
#[cfg(test)]
mod tests;
mod text;

pub use properties::Properties;

use super::goals::{Branch, Kind, unqualified};
use super::unify::Unifier;
use crate::Notation;
use crate::arithmetic::{Vocabulary, evaluate_is};
use crate::library::Entry;
use crate::program::{Goal, Theory};
use crate::term::{Atom, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Without binding anything.
    Holds,
    Fails,
    Raises,
    Unknown,
}

/// Why a goal is neither true nor false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Doubt {
    /// An argument is unbound or of the wrong kind.
    Argument,
    Undecided,
    /// The name is none that this part recomputes.
    NotMine,
}

type Answer<T = bool> = Result<T, Doubt>;

fn answer(theory: &Theory, entry: &Entry, arguments: &[Term]) -> Answer {
    let name = entry.name.name();
    if entry.solver_use.is_some() {
        // There `div` is `/`, which gives a float. The name of a task is no expression.
        if theory.notation == Notation::Rules && name != "cumulative" && arguments.iter().any(has_division) {
            return Err(Doubt::Argument);
        }
        return constraints::holds(name, arguments);
    }
    let notation = notation_of(entry);
    let parts: [&dyn Fn() -> Answer; 4] = [
        &|| numbers::holds(vocabulary_of(theory, entry), name, arguments),
        &|| terms::holds(theory, notation, name, arguments),
        &|| order::holds(name, arguments),
        &|| text::holds(theory, notation, name, arguments),
    ];
    parts
        .iter()
        .map(|part| part())
        .find(|answer| *answer != Err(Doubt::NotMine))
        .unwrap_or(Err(Doubt::NotMine))
}

fn has_division(term: &Term) -> bool {
    let mut found = false;
    term.walk(|part| {
        found |= matches!(part.parts(), Some(("div", [_, _])));
        !found
    });
    found
}

fn notation_of(entry: &Entry) -> Notation {
    if entry.module == Atom::RULES { Notation::Rules } else { Notation::Prolog }
}

fn vocabulary_of(theory: &Theory, entry: &Entry) -> Vocabulary {
    Vocabulary::new(notation_of(entry), theory.notation)
}

pub fn primitive(theory: &Theory, entry: &Entry, goal: &Term) -> Outcome {
    match answer(theory, entry, unqualified(theory, goal).args()) {
        Ok(true) => Outcome::Holds,
        // Any other goal with a variable might yet succeed by binding it.
        Ok(false) if goal.is_ground() || Properties::of(entry).has_one_solution => Outcome::Fails,
        Err(Doubt::Argument) if goal.is_ground() => Outcome::Raises,
        _ => Outcome::Unknown,
    }
}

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
                Kind::Primitive(entry) => primitive(theory, entry, goal),
                Kind::Trivial => Outcome::Holds,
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
            (name, [term]) if !term.is_var() && terms::has_type(name, term) == Some(false) => return false,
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

pub fn reason_to_assume(entry: &Entry, goal: &Term) -> &'static str {
    match entry.name.name() {
        name if !goal.is_ground() && (entry.solver_use.is_some() || name == "dif") => "pending",
        "format" => "captured_output",
        _ if Properties::of(entry).sees_variables => "timing",
        _ => "not_repeatable",
    }
}

fn list(term: &Term) -> Answer<Vec<&Term>> {
    term.as_list().ok_or(Doubt::Argument)
}

fn integer(term: &Term) -> Answer<crate::term::IBig> {
    term.as_number().and_then(|number| number.to_big()).ok_or(Doubt::Argument)
}

/// Whether the term, which must be an integer, is this count.
fn is_count(term: &Term, count: usize) -> Answer {
    Ok(integer(term)? == count.into())
}
