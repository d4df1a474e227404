//! C1. Each displayed clause equals the program's. Each step by a clause is an instance of that
//! clause, head and body under one substitution that agrees with the bindings, and the clause belongs
//! to the predicate that the goal names.

use std::rc::Rc;

use super::{scope, witness_integrity};
use crate::Notation;
use crate::check::Condition;
use crate::check::case::Case;
use crate::check::fault::Fault;
use crate::check::goals::{Kind, after_conjuncts, unqualified};
use crate::check::unify::Substitution;
use crate::program::{Clause, ClauseKind, Theory};
use crate::proof::{Justification, Step, numbered};
use crate::term::Term;

pub fn check_display(case: &mut Case, index: usize) {
    let document = case.document.clone();
    let shown = &document.clauses[index];
    let fault = match numbered(&case.theory, shown.number) {
        Some(clause) if shown.shows(&case.theory, clause) => return,
        Some(_) => Fault::DisplayDiffers(shown.number),
        None => Fault::NoSuchClause,
    };
    case.fail(Condition::Resolution, &shown.record.term, shown.record.span, &fault);
}

pub fn check_step(case: &mut Case, index: usize) {
    let document = case.document.clone();
    let step = &document.proof.steps[index];
    if !matches!(step.justification, Justification::Clause(_) | Justification::Library { .. }) {
        return;
    }
    match resolve(case, index, step) {
        Ok(()) => {
            case.count(Condition::Resolution, 1);
            case.report.verified += 1;
        }
        Err(fault) => case.fail_step(Condition::Resolution, index, &fault),
    }
}

fn resolve(case: &mut Case, index: usize, step: &Step) -> Result<(), Fault> {
    let clause = cited(&case.theory, step.justification, &case.kinds[index])?;
    let outline = scope::outline(case, &clause);
    let mut fault = Fault::HeadDiffers;
    for head in outline.heads_for(unqualified(&case.theory, &step.goal)) {
        let mut values = Substitution::default();
        if !values.matches(head, unqualified(&case.theory, &step.goal)) {
            continue;
        }
        let instance = apply_bindings(&case.theory, &clause, step, &mut values)
            .and_then(|()| match_body(&case.theory, &outline.body, &step.uses, &mut values))
            .and_then(|()| scope::readings(case, &outline, &values));
        match instance {
            Ok(readings) => {
                witness_integrity::check_firing(case, index, &clause, &outline, &values, &readings);
                return Ok(());
            }
            Err(reason) => fault = reason,
        }
    }
    Err(fault)
}

/// The clause that a step cites, if it is one of the clauses for its goal.
pub fn cited(theory: &Theory, justification: Justification, goal: &Kind) -> Result<Rc<Clause>, Fault> {
    let predicate = if let Kind::Defined(predicate) = goal { Some(predicate) } else { None };
    let clause = match justification {
        Justification::Clause(number) => {
            let clause = numbered(theory, number).ok_or(Fault::NoSuchClause)?;
            let own = predicate.filter(|predicate| !predicate.bundled);
            match clause.kind {
                ClauseKind::Query | ClauseKind::Directive | ClauseKind::Test => {
                    return Err(Fault::NoSuchClause);
                }
                ClauseKind::Contradiction => Some(clause),
                ClauseKind::Forward => own.and(Some(clause)),
                ClauseKind::Fact | ClauseKind::Backward => own.and_then(|own| {
                    own.clauses.get(own.clauses.binary_search_by_key(&number, |clause| clause.number).ok()?)
                }),
            }
        }
        Justification::Library { name, arity, index } => predicate
            .filter(|predicate| {
                predicate.bundled && (predicate.key.name, predicate.key.arity) == (name, arity)
            })
            .map(|predicate| {
                predicate
                    .retired
                    .iter()
                    .chain(&predicate.clauses)
                    .nth((index as usize).wrapping_sub(1))
                    .ok_or(Fault::NoSuchClause)
            })
            .transpose()?,
        _ => None,
    };
    clause.cloned().ok_or(Fault::ClauseOfAnotherPredicate)
}

fn apply_bindings(
    theory: &Theory,
    clause: &Clause,
    step: &Step,
    values: &mut Substitution,
) -> Result<(), Fault> {
    let (variables, mut next) = (&clause.variables, 0);
    for (name, value) in &step.bindings {
        // Bindings usually come in the order of the variables, so the search goes on from the last.
        let place = (next..variables.len()).chain(0..next).find(|place| {
            variables[*place].name == *name
                && !(variables[*place].anonymous && theory.notation == Notation::Prolog)
        });
        let place = place.ok_or(Fault::NoSuchVariable(*name))?;
        if !values.bind(place as u32, value) {
            return Err(Fault::BindingDisagrees(*name));
        }
        next = place + 1;
    }
    Ok(())
}

fn match_body(
    theory: &Theory,
    body: &[Term],
    mut uses: &[Term],
    values: &mut Substitution,
) -> Result<(), Fault> {
    for goal in body {
        // A variable goal may stand for any number of conjuncts.
        let value = if let Term::Var(variable) = goal { values.get(*variable) } else { None };
        let rest = match value {
            Some(value) => after_conjuncts(theory, value, uses),
            None => uses.split_first().filter(|(used, _)| values.matches(goal, used)).map(|(_, rest)| rest),
        };
        uses = rest.ok_or(Fault::UsesDiffer)?;
    }
    if uses.is_empty() { Ok(()) } else { Err(Fault::UsesDiffer) }
}
