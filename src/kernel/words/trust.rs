//! What is taken on trust, in words.

use super::{called, entry_of};
use crate::program::{Clause, Theory};
use crate::term::Term;

/// Whether an assumed goal is one that waits for values, and so was never found to hold.
pub fn is_pending(theory: &Theory, goal: &Term) -> bool {
    let waits = entry_of(theory, goal).is_some_and(|entry| match entry.name.name() {
        "dif" | "sat" | "when" => true,
        "freeze" => called(theory, goal).is_some_and(|(_, goal)| goal.args()[0].is_var()),
        _ => entry.is_constraint(),
    });
    waits && !goal.is_ground()
}

/// What an assumed goal rests on. `reason` is the checker's name for it, where that is known.
pub fn assumption(theory: &Theory, goal: &Term, reason: Option<&str>) -> &'static str {
    if is_pending(theory, goal) {
        return "This is still pending, as its variables have no values. It is not known that it can be met.";
    }
    let likely = match called(theory, goal).and_then(|(key, _)| theory.predicate(key)) {
        Some(predicate) if predicate.is_function => "function",
        Some(predicate) if predicate.dynamic => "dynamic",
        _ => "",
    };
    match reason.unwrap_or(likely) {
        "function" => "A function outside the program gave this result, and the checker does not call it.",
        "dynamic" => "This held during the run, by clauses that a run can add or remove.",
        "mode_tabled" => "A table that keeps only some answers, such as the least, gave this one.",
        "timing" => "This held when it was called. The values that the proof shows came later.",
        "pending" => {
            "This concerns variables that have no values yet. It is not known that their constraints can be met."
        }
        "exception" => "An exception was caught here, and the recovery succeeded.",
        "captured_output" => "The run wrote this text, and the checker cannot write it again.",
        "mutable_term" => "This held during the run, but its terms may have been changed since.",
        "cyclic_term" => "This held during the run, of terms that are infinite and are shown cut off.",
        _ => "This held during the run, but depends on state that a checker cannot rebuild.",
    }
}

/// The program's clause whose cut an obligation is about, from the reason that the checker gives.
pub fn cutting_clause<'a>(theory: &'a Theory, reason: &Term) -> Option<&'a Clause> {
    let (_, [number]) = reason.parts()? else { return None };
    theory.clauses.get(usize::try_from(number.as_int()?).ok()?.checked_sub(1)?).map(|clause| &**clause)
}

/// Why the checker's own run settled nothing, as a sentence.
pub fn why_unsettled(reason: &Term) -> &'static str {
    match reason.as_atom().map_or("", |reason| reason.name()) {
        "budget" => "The checker’s own run used up its steps before it could tell.",
        "memory" => "The checker’s own run needed more memory than it may take.",
        "error" => "The program raises an error on the way, and the checker does not follow errors.",
        "dynamic" => "The program relies on facts that can be added or removed while it runs.",
        "not_repeatable" => {
            "The program relies on something that the checker cannot repeat, such as chance, the clock, input or a stored value."
        }
        "pending" => {
            "Some constraints or waiting goals are still undecided. Labeling all the variables may help."
        }
        "propagation" => {
            "The program looks at a constrained variable before it has a value, so the outcome depends on how much the solver has worked out."
        }
        "cyclic_term" => "The program builds a term that contains itself.",
        "variable_order" => {
            "The program compares or sorts variables that have no value, and their order is not defined."
        }
        "free_order" => {
            "The outcome depends on an order that the program leaves open, as tables and some labeling options do."
        }
        "table_cycle" => {
            "A tabled predicate depends on itself through a negation, a condition or a collection."
        }
        "mode_tabled" => {
            "A table keeps only some of its answers, such as the least, and the checker does not redo that choice."
        }
        "contradiction" => {
            "The rules lead to a contradiction, which ends the run before everything is derived."
        }
        "more_answers" => {
            "There are more answers than these. Find them all, and they can be checked together."
        }
        _ => "The program uses a feature that the checker cannot run itself.",
    }
}
