//! C3. Each justification fits its goal and has the right shape. No goal has two steps.

use std::collections::hash_map::Entry;

use crate::check::builtins::{self, Outcome};
use crate::check::case::Case;
use crate::check::fault::Fault;
use crate::check::goals::Kind;
use crate::check::{Condition, ObligationKind};
use crate::program::{ClauseKind, Goal, Theory};
use crate::proof::{Justification, Step};
use crate::term::Term;
use crate::{Notation, atom};

/// The public predicates that change a term in place.
const MUTATORS: &[&str] =
    &["setarg", "nb_setarg", "add_nb_set", "ht_put", "ht_put_new", "ht_update", "ht_del"];

/// How an honest proof justifies a goal that has no derivation of its own: a builtin, a negation, a
/// collection, a cut, a caught exception, or a call of a dynamic or mode-tabled predicate.
pub fn leaf_justification(theory: &Theory, goal: &Term) -> Justification {
    match Kind::of(theory, goal) {
        Kind::Trivial if builtins::trivial(theory, goal) == Outcome::Holds => Justification::Builtin,
        Kind::Collection(_) => Justification::Collected,
        Kind::Primitive(entry) if builtins::primitive(theory, entry, goal) == Outcome::Holds => {
            Justification::Builtin
        }
        Kind::Negation if !is_prolog_negation(theory, goal) => Justification::Absent,
        Kind::Negation => match builtins::decide(theory, goal) {
            Outcome::Holds => Justification::Builtin,
            Outcome::Fails => Justification::Assumed,
            Outcome::Raises | Outcome::Unknown => Justification::Absent,
        },
        _ => Justification::Assumed,
    }
}

pub fn check_step(case: &mut Case, index: usize) {
    let document = case.document.clone();
    let step = &document.proof.steps[index];
    let kind = Kind::of(&case.theory, &step.goal);
    case.count(Condition::Justification, 1);
    let is_first = match case.step_of.entry(step.goal.clone()) {
        Entry::Vacant(entry) => *entry.insert(index) == index,
        Entry::Occupied(_) => false,
    };
    let fault = match step.justification {
        _ if !is_first => Some(Fault::SecondStep),
        _ if !fits(case, index, step, &kind) => Some(Fault::Unfitting(kind.description())),
        Justification::Clause(_) | Justification::Library { .. } => {
            document.mislabelled.binary_search(&index).is_ok().then_some(Fault::FactOrRule)
        }
        _ if !step.bindings.is_empty() => Some(Fault::UnexpectedBindings),
        Justification::Control => None,
        _ => (!step.uses.is_empty()).then_some(Fault::UnexpectedUses),
    };
    if let Some(fault) = fault {
        case.fail_step(Condition::Justification, index, &fault);
    }
    case.kinds.push(kind);
}

/// Notes the obligation of a step that fits and is taken on trust.
fn fits(case: &mut Case, index: usize, step: &Step, kind: &Kind) -> bool {
    let (obligation, reason) = match (step.justification, kind) {
        (Justification::Clause(_), Kind::Defined(predicate)) => return !predicate.bundled,
        (Justification::Clause(number), _) => return concludes_false(&case.theory, number, &step.goal),
        (Justification::Library { .. }, Kind::Defined(predicate)) => return predicate.bundled,
        (Justification::Builtin, Kind::Primitive(_) | Kind::Trivial)
        | (Justification::Control, Kind::Control | Kind::Catch) => return true,
        (Justification::Builtin, Kind::Negation) => return is_prolog_negation(&case.theory, &step.goal),
        (Justification::Absent, Kind::Negation) => (ObligationKind::Absent, atom!("theory_scoped").into()),
        (Justification::Collected, Kind::Collection(_)) => {
            case.assumes = true;
            (ObligationKind::Collected, atom!("theory_scoped").into())
        }
        (Justification::Assumed, _) => {
            let Some(reason) = reason_to_assume(case, &step.goal, kind) else { return false };
            case.assumes = true;
            case.constrains |= !step.goal.is_ground();
            (ObligationKind::Assumed, Term::atom(reason))
        }
        _ => return false,
    };
    case.trust(index, obligation, reason);
    true
}

fn reason_to_assume(case: &mut Case, goal: &Term, kind: &Kind) -> Option<&'static str> {
    let prolog = case.theory.notation == Notation::Prolog;
    match kind {
        Kind::NotAGoal => None,
        Kind::Uncheckable(reason) => Some(reason),
        Kind::Catch => Some("exception"),
        Kind::Unknown if prolog || case.mentions(&["assert", "asserta", "assertz"]) => Some("dynamic"),
        Kind::Primitive(entry) => Some(builtins::reason_to_assume(&case.theory, entry, goal)),
        Kind::Trivial if builtins::trivial(&case.theory, goal) != Outcome::Holds => Some("not_repeatable"),
        Kind::Negation if is_prolog_negation(&case.theory, goal) => Some("timing"),
        _ => lost_value(case, goal),
    }
}

/// Why the goal may not show the values that it had when it was called.
pub fn lost_value(case: &mut Case, goal: &Term) -> Option<&'static str> {
    let has_structure = goal.args().iter().any(|argument| matches!(argument, Term::Compound(_)));
    if has_structure && (case.mentions(MUTATORS) || case.may_call_made_name()) {
        return Some("mutable_term");
    }
    case.charge(goal);
    goal.holds_name(&["$cyclic"]).then_some("cyclic_term")
}

fn concludes_false(theory: &Theory, number: u32, goal: &Term) -> bool {
    crate::proof::numbered(theory, number)
        .is_some_and(|clause| clause.kind == ClauseKind::Contradiction && clause.head == *goal)
}

fn is_prolog_negation(theory: &Theory, goal: &Term) -> bool {
    matches!(theory.view(goal), Goal::Not { ground_only: false, .. })
}
