//! C8. In a step by a forward rule, each part of the head that the branch taken leaves unbound is exactly
//! the `skolem` term of this firing.

use super::open_values::{self, Open};
use super::scope::{Outline, Reading, Role};
use crate::check::Condition;
use crate::check::case::Case;
use crate::check::fault::Fault;
use crate::check::unify::Substitution;
use crate::program::{Clause, ClauseKind};
use crate::term::{Atom, Term};

/// Follows C1, which finds the values. One reading of the branches that explains them is enough.
pub fn check_firing(
    case: &mut Case,
    index: usize,
    rule: &Clause,
    outline: &Outline,
    values: &Substitution,
    readings: &[Reading],
) {
    if rule.kind != ClauseKind::Forward || (readings.is_empty() && !outline.may_leave_open) {
        return;
    }
    let open = outline.may_leave_open.then(|| open_values::find(case, rule, &outline.body, values));
    let (open, in_head) = (open.flatten().unwrap_or_default(), &outline.head_variables);
    let plain = [vec![Role::Bindable; rule.variables.len()]];
    let readings = if readings.is_empty() { &plain } else { readings };
    let outcomes: Vec<_> =
        readings.iter().map(|reading| witnesses(rule, in_head, values, reading, &open)).collect();
    match outcomes.iter().find(|outcome| outcome.is_ok()).unwrap_or(&outcomes[0]) {
        Ok(0) => {}
        Ok(_) => case.count(Condition::WitnessIntegrity, 1),
        Err(name) => case.fail_step(Condition::WitnessIntegrity, index, &Fault::WrongWitness(*name)),
    }
}

/// The number of witnesses, or the variable whose witness is wrong.
fn witnesses(
    rule: &Clause,
    in_head: &[u32],
    values: &Substitution,
    reading: &Reading,
    open: &[Open],
) -> Result<usize, Atom> {
    let shown = in_head.iter().filter_map(|variable| Some((*variable as usize, values.get(*variable)?)));
    let (bound, invented): (Vec<_>, Vec<_>) = shown.partition(|(place, _)| reading[*place] == Role::Bindable);
    let invented: Vec<_> =
        invented.iter().map(|(place, value)| (Some(rule.variables[*place].name), *value)).collect();
    let all: Vec<_> =
        invented.iter().copied().chain(open.iter().map(|part| (part.name, &part.shown))).collect();
    let Some(&(first_name, first)) = all.first() else { return Ok(0) };
    let fault = |name: Option<Atom>| name.unwrap_or_else(|| Atom::new("_"));
    // A firing leaves no variable in its conclusion. One left there would give all its values one witness.
    if bound.iter().any(|(_, value)| !value.is_ground()) {
        return Err(fault(first_name));
    }
    let claimed = first.args().last().unwrap_or(&Term::NIL);
    let mut known = Vec::new();
    for (_, value) in bound {
        // A value that holds a witness of this same firing was not ground, and so is no argument of it.
        let held = witnesses_in(value, rule, claimed);
        // What the body cannot bind, it cannot share with another variable.
        if let Some((name, _)) =
            invented.iter().find(|(name, _)| name.is_some_and(|name| held.contains(&name)))
        {
            return Err(fault(*name));
        }
        known.extend(held.is_empty().then(|| value.clone()));
    }
    let arguments = Term::list(known);
    for (place, (name, value)) in all.iter().enumerate() {
        let given = name_of_witness(value, rule, &arguments);
        let is_right = match name {
            Some(_) => given == *name,
            None => given.is_some_and(is_numbered) && all[..place].iter().all(|(_, other)| other != value),
        };
        if !is_right {
            return Err(fault(*name));
        }
    }
    Ok(all.len())
}

/// The name of a part that no variable of the rule stands for, as in `_0_`.
fn is_numbered(name: Atom) -> bool {
    let digits = name.name().strip_prefix('_').and_then(|rest| rest.strip_suffix('_'));
    digits.is_some_and(|digits| digits.parse::<usize>().is_ok())
}

fn name_of_witness(term: &Term, rule: &Clause, arguments: &Term) -> Option<Atom> {
    match term.parts()? {
        ("skolem", [Term::Int(number), name, own])
            if *number == i64::from(rule.number) && own == arguments =>
        {
            name.as_atom()
        }
        _ => None,
    }
}

/// The names of the witnesses in a term that this rule made for these arguments.
fn witnesses_in(term: &Term, rule: &Clause, arguments: &Term) -> Vec<Atom> {
    let mut found = Vec::new();
    term.walk(|subterm| {
        found.extend(name_of_witness(subterm, rule, arguments));
        subterm.size() > arguments.size() || subterm.size() == u32::MAX
    });
    found
}
