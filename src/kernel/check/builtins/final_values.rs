//! Whether a builtin can have succeeded, judged on the values that a step shows.

use super::call::{Call, Fresh, Solution, Solutions, only_writes};
use super::{Answer, Doubt, Outcome, Properties, constraints, library_tests, numbers, output, unification};
use crate::Notation;
use crate::arithmetic::Vocabulary;
use crate::check::goals::unqualified;
use crate::check::unify::is_instance;
use crate::library::{self, Entry};
use crate::program::{Goal, Theory};
use crate::term::{Atom, Term};

/// Stands for an argument that was unbound at the call. No document has this many variables.
const UNBOUND: u32 = 1 << 31;
const FRESH: Fresh = Fresh(UNBOUND + 1);

/// `Holds` if some mode of call gives these values. Otherwise, what a call with these values does.
pub fn primitive(theory: &Theory, entry: &Entry, goal: &Term) -> Outcome {
    match as_shown(theory, entry, goal) {
        Outcome::Holds => Outcome::Holds,
        _ if holds_in_another_mode(theory, entry, unqualified(theory, goal).args()) => Outcome::Holds,
        outcome => outcome,
    }
}

/// The outcome of a call that may have had these values, or fewer.
pub(super) fn in_every_mode(theory: &Theory, entry: &Entry, goal: &Term) -> Outcome {
    match as_shown(theory, entry, goal) {
        Outcome::Holds => Outcome::Holds,
        _ if holds_in_another_mode(theory, entry, unqualified(theory, goal).args()) => Outcome::Unknown,
        outcome => outcome,
    }
}

/// The outcome of a goal of `Kind::Trivial`.
pub fn trivial(theory: &Theory, goal: &Term) -> Outcome {
    let Goal::Predicate { key, goal } = theory.view(goal) else { return Outcome::Holds };
    match library::entry(key.module, key.name, key.arity) {
        Some(entry) if only_writes(entry) => written(theory, entry, goal.args()),
        _ => match library_tests::may_hold(key.name.name(), goal.args()) {
            Ok(true) => Outcome::Holds,
            Ok(false) => Outcome::Fails,
            Err(Doubt::Argument) => Outcome::Raises,
            Err(_) => Outcome::Unknown,
        },
    }
}

pub(super) fn written(theory: &Theory, entry: &Entry, arguments: &[Term]) -> Outcome {
    match gives(theory, entry, arguments, None) {
        Ok(true) => Outcome::Holds,
        // In `format("~w", X)`, X is the one argument until it becomes a list.
        Err(Doubt::Argument)
            if gives(theory, entry, arguments, arguments.len().checked_sub(1)) != Ok(true) =>
        {
            Outcome::Raises
        }
        _ => Outcome::Unknown,
    }
}

fn as_shown(theory: &Theory, entry: &Entry, goal: &Term) -> Outcome {
    match answer(theory, entry, unqualified(theory, goal).args()) {
        Ok(true) => Outcome::Holds,
        _ if reads_state(entry) => Outcome::Unknown,
        // Any other goal with a variable might yet succeed by binding it.
        Ok(false) if goal.is_ground() || Properties::of(entry).has_one_solution => Outcome::Fails,
        Err(Doubt::Argument) if goal.is_ground() => Outcome::Raises,
        _ => Outcome::Unknown,
    }
}

/// A run can change the operators, the meaning of quotes and the clauses, so another result proves nothing.
fn reads_state(entry: &Entry) -> bool {
    matches!(entry.name.name(), "term_to_atom" | "term_string" | "format" | "clause")
}

/// Some conversions give a result that they would not accept: `name(X, "007")` gives 7.
fn holds_in_another_mode(theory: &Theory, entry: &Entry, arguments: &[Term]) -> bool {
    let result = match (entry.name.name(), entry.arity()) {
        ("name", 2) | ("atomic_list_concat", 3) => 0,
        ("term_to_atom" | "term_string", 2) => 1,
        _ => return false,
    };
    gives(theory, entry, arguments, Some(result)) == Ok(true)
}

pub(super) fn answer(theory: &Theory, entry: &Entry, arguments: &[Term]) -> Answer {
    let name = entry.name.name();
    if entry.solver_use.is_some() {
        // There `div` is `/`, which gives a float. The name of a task is no expression.
        if theory.notation == Notation::Rules && name != "cumulative" && arguments.iter().any(has_division) {
            return Err(Doubt::Argument);
        }
        return constraints::holds(name, arguments);
    }
    let parts: [&dyn Fn() -> Answer; 3] = [
        &|| numbers::holds(vocabulary_of(theory, entry), name, arguments),
        &|| unification::holds(notation_of(entry), name, arguments),
        &|| gives(theory, entry, arguments, None),
    ];
    parts
        .iter()
        .map(|part| part())
        .find(|answer| *answer != Err(Doubt::NotMine))
        .unwrap_or(Err(Doubt::NotMine))
}

/// Whether the call has a solution that these values fit, with the argument at `unbound` left out of it.
fn gives(theory: &Theory, entry: &Entry, arguments: &[Term], unbound: Option<usize>) -> Answer {
    // The flag `iso` may have changed during the run, and only makes more errors.
    let call = Call { theory, arguments, fresh: FRESH, startup: &[], is_test: true };
    let (solutions, left_out) = match unbound.filter(|place| *place < arguments.len()) {
        None => (call.solve(entry)?, None),
        Some(place) => {
            let mut called = arguments.to_vec();
            called[place] = Term::Var(UNBOUND);
            (Call { arguments: &called, is_test: false, ..call }.solve(entry)?, Some(&arguments[place]))
        }
    };
    match solutions {
        Solutions::None => Ok(false),
        Solutions::One(solution) => Ok(fits(&solution, left_out)),
        Solutions::Many(mut all) if entry.name.name() == "clause" => {
            Ok(all.any(|solution| solution.is_ok_and(|solution| fits(&solution, left_out))))
        }
        // The others enumerate only to bind a variable.
        Solutions::Many(_) => Err(Doubt::Undecided),
    }
}

/// Whether the equations hold with values for the new variables alone.
fn fits(solution: &Solution, left_out: Option<&Term>) -> bool {
    let mut equations = solution.equations.iter().map(|(part, value)| match left_out {
        Some(shown) if *part == Term::Var(UNBOUND) => (shown, value),
        _ => (part, value),
    });
    if solution.fresh == 0 {
        return equations.all(|(part, value)| part == value);
    }
    let (parts, values): (Vec<_>, Vec<_>) =
        equations.map(|(part, value)| (part.clone(), value.clone())).unzip();
    let values = Term::list(values);
    let kept = Term::list(values.variables().into_iter().filter(|number| *number < UNBOUND).map(Term::Var));
    is_instance(&Term::cons(Term::list(parts), kept.clone()), &Term::cons(values, kept))
}

fn has_division(term: &Term) -> bool {
    term.holds(|part| matches!(part.parts(), Some(("div", [_, _]))))
}

fn notation_of(entry: &Entry) -> Notation {
    if entry.module == Atom::RULES { Notation::Rules } else { Notation::Prolog }
}

pub(super) fn vocabulary_of(theory: &Theory, entry: &Entry) -> Vocabulary {
    theory.vocabulary(notation_of(entry))
}

pub fn reason_to_assume(theory: &Theory, entry: &Entry, goal: &Term) -> &'static str {
    match entry.name.name() {
        name if !goal.is_ground() && (entry.solver_use.is_some() || matches!(name, "dif" | "sat")) => {
            "pending"
        }
        _ if output::goes_to_stream(unqualified(theory, goal)) => "not_repeatable",
        "format" => "captured_output",
        _ if Properties::of(entry).sees_variables => "timing",
        _ => "not_repeatable",
    }
}
