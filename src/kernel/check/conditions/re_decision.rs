//! C5. Each builtin holds again without binding anything. The uses of each control are exactly one
//! of its branches. In a strict check there is no obligation.

use super::justification::lost_value;
use crate::atom;
use crate::check::builtins::{self, Outcome};
use crate::check::case::Case;
use crate::check::fault::Fault;
use crate::check::goals::{Branch, Kind};
use crate::check::{Condition, ObligationKind};
use crate::proof::{Justification, Step};

pub fn check_step(case: &mut Case, index: usize) {
    let document = case.document.clone();
    let step = &document.proof.steps[index];
    let kind = case.kinds[index].clone();
    let result = match (step.justification, &kind) {
        (Justification::Builtin, Kind::Primitive(_) | Kind::Trivial | Kind::Negation) => {
            builtin(case, index, step, &kind)
        }
        (Justification::Control, Kind::Control | Kind::Catch) => control(case, step),
        (Justification::Assumed, Kind::Primitive(_) | Kind::Trivial | Kind::Negation) => {
            assumption(case, step, &kind)
        }
        _ => Ok(()),
    };
    if let Err(fault) = result {
        case.fail_step(Condition::ReDecision, index, &fault);
    }
}

fn outcome(case: &mut Case, step: &Step, kind: &Kind) -> Outcome {
    case.charge(&step.goal);
    match kind {
        Kind::Trivial => builtins::trivial(&case.theory, &step.goal),
        Kind::Primitive(entry) => builtins::primitive(&case.theory, entry, &step.goal),
        _ => builtins::decide(&case.theory, &step.goal),
    }
}

fn builtin(case: &mut Case, index: usize, step: &Step, kind: &Kind) -> Result<(), Fault> {
    let outcome = outcome(case, step, kind);
    match outcome {
        Outcome::Holds => {}
        // Stored proofs call every trivial goal `builtin`, whether or not it can be confirmed.
        Outcome::Unknown | Outcome::Raises
            if builtins::mentions_trivial(&case.theory, &step.goal)
                && (outcome == Outcome::Unknown || lost_value(case, &step.goal).is_some()) =>
        {
            case.assumes = true;
            case.trust(index, ObligationKind::Assumed, atom!("not_repeatable").into());
            return Ok(());
        }
        Outcome::Fails | Outcome::Raises => return Err(Fault::DoesNotHold),
        Outcome::Unknown => return Err(Fault::NotRecomputable),
    }
    case.count(Condition::ReDecision, 1);
    case.report.recomputed += 1;
    Ok(())
}

fn control(case: &mut Case, step: &Step) -> Result<(), Fault> {
    case.charge(&step.goal);
    if !Branch::all(&case.theory, &step.goal).iter().any(|branch| branch.is(&case.theory, &step.uses)) {
        return Err(Fault::NoSuchBranch);
    }
    case.count(Condition::ReDecision, 1);
    case.report.composed += 1;
    Ok(())
}

/// A goal that is false on its values cannot be assumed, unless it could have held earlier.
fn assumption(case: &mut Case, step: &Step, kind: &Kind) -> Result<(), Fault> {
    let is_false = if step.goal.is_ground() || matches!(kind, Kind::Trivial) {
        match outcome(case, step, kind) {
            Outcome::Fails => true,
            // A constraint lets go of a variable that no longer matters, which may then become anything.
            Outcome::Raises => !matches!(kind, Kind::Primitive(entry) if entry.is_constraint()),
            Outcome::Holds | Outcome::Unknown => false,
        }
    } else {
        matches!(kind, Kind::Primitive(entry) if builtins::Properties::of(entry).never_waits)
            && outcome(case, step, kind) != Outcome::Holds
    };
    if is_false
        && !builtins::timing_matters(&case.theory, &step.goal)
        && lost_value(case, &step.goal).is_none()
        && !(matches!(kind, Kind::Negation) && case.has_open_disjunction())
    {
        return Err(Fault::DoesNotHold);
    }
    Ok(())
}
