//! C8. In a step by a forward rule, each head variable that the branch taken cannot bind is exactly
//! the `skolem` term of this firing.

use super::scope::{Reading, Role};
use crate::atom;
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
    values: &Substitution,
    readings: &[Reading],
) {
    if rule.kind != ClauseKind::Forward || readings.is_empty() {
        return;
    }
    let in_head = rule.head.variables();
    let outcomes: Vec<_> =
        readings.iter().map(|reading| witnesses(rule, &in_head, values, reading)).collect();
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
) -> Result<usize, Atom> {
    let shown = in_head.iter().filter_map(|variable| Some((*variable as usize, values.get(*variable)?)));
    let (bound, invented): (Vec<_>, Vec<_>) = shown.partition(|(place, _)| reading[*place] == Role::Bindable);
    // A firing leaves no variable in its conclusion. One left there would give all its values one witness.
    if let Some((place, _)) = invented.first().filter(|_| bound.iter().any(|(_, value)| !value.is_ground())) {
        return Err(rule.variables[*place].name);
    }
    let mut firing = None;
    for (place, value) in &invented {
        let name = rule.variables[*place].name;
        let arguments = firing.get_or_insert_with(|| {
            // The body may mention a variable and still leave it unbound. It then holds a witness of
            // this same firing, and so is no argument of the others.
            let claimed = value.args().last().unwrap_or(&Term::NIL);
            let known = bound.iter().map(|(_, value)| *value);
            let known = known.filter(|value| !holds_witness(value, rule, claimed));
            Term::list(known.cloned().collect::<Vec<_>>())
        });
        let number = Term::Int(rule.number.into());
        if **value != Term::compound(atom!("skolem"), [number, name.into(), arguments.clone()]) {
            return Err(name);
        }
    }
    Ok(invented.len())
}

fn holds_witness(term: &Term, rule: &Clause, arguments: &Term) -> bool {
    let mut found = false;
    term.walk(|subterm| {
        found |= matches!(subterm.parts(), Some(("skolem", [Term::Int(number), _, own]))
            if *number == i64::from(rule.number) && own == arguments);
        !found && (subterm.size() > arguments.size() || subterm.size() == u32::MAX)
    });
    found
}
