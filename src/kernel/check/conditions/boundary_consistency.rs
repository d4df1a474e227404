//! C6. No fact of the program, step or recomputed primitive contradicts an absence, or is missing
//! from a collected list. This is judged for a single goal or a denied ground conjunction and, in
//! Prolog, only for predicates free of cut and side effects.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::purity::{Purity, purity};
use crate::Notation;
use crate::check::Condition;
use crate::check::builtins::{self, Outcome};
use crate::check::case::Case;
use crate::check::fault::Fault;
use crate::check::goals::{Kind, distinct_conjuncts, unqualified};
use crate::check::index::Index;
use crate::check::unify::Unifier;
use crate::program::{Goal, Predicate, PredicateKey};
use crate::proof::Justification;
use crate::term::Term;

/// `None` if the obligation cannot be judged.
type Judgement = Option<Result<(), Fault>>;

pub fn check_step(case: &mut Case, index: usize) {
    let (theory, document) = (case.theory.clone(), case.document.clone());
    let step = &document.proof.steps[index];
    let judgement = match (step.justification, &case.kinds[index]) {
        (Justification::Absent, Kind::Negation) => absence(case, &step.goal),
        (Justification::Collected, Kind::Collection(_)) => match unqualified(&theory, &step.goal).parts() {
            Some(("findall" | "bagof" | "setof", [template, goal, list])) => {
                collection(case, template, goal, list)
            }
            _ => None,
        },
        _ => None,
    };
    let Some(result) = judgement else { return };
    case.count(Condition::BoundaryConsistency, 1);
    if let Err(fault) = result {
        case.fail_step(Condition::BoundaryConsistency, index, &fault);
    }
}

fn absence(case: &mut Case, negation: &Term) -> Judgement {
    let Goal::Not { goal, .. } = case.theory.view(negation) else { return None };
    if builtins::decide(&case.theory, &goal) == Outcome::Holds {
        return Some(Err(Fault::AbsenceRefuted(goal)));
    }
    let conjuncts = distinct_conjuncts(&case.theory, &goal);
    if conjuncts.len() > 1 && !goal.is_ground() {
        return None;
    }
    let mut refutation = Some(goal.clone());
    for conjunct in &conjuncts {
        match known_instances(case, conjunct, conjunct, conjunct.is_ground())?.into_iter().next() {
            None => refutation = None,
            Some(instance) if !goal.is_ground() => refutation = Some(instance),
            Some(_) => {}
        }
    }
    Some(refutation.map_or(Ok(()), |goal| Err(Fault::AbsenceRefuted(goal))))
}

fn collection(case: &mut Case, template: &Term, goal: &Term, list: &Term) -> Judgement {
    let Some(items) = list.as_list() else { return Some(Err(Fault::NotAList)) };
    case.work += items.len() as u64 / 8;
    let wanted = known_instances(case, goal, template, false)?;
    // The template may have been bound only after it was copied into the list.
    if template.is_ground() && !items.is_empty() {
        return Some(Ok(()));
    }
    let ground: FxHashSet<&Term> = items.iter().copied().collect();
    let open = Index::new(items.into_iter().cloned().collect());
    let is_listed = |item: &Term| {
        ground.contains(item)
            || open.candidates(item).into_iter().any(|listed| Unifier::of(listed, item).is_some())
    };
    Some(
        wanted.into_iter().find(|item| !is_listed(item)).map_or(Ok(()), |item| Err(Fault::ItemMissing(item))),
    )
}

/// The template under each solution of a single goal that is known without a search. `tests_only`
/// when the goal was only tested for truth on ground values, so that pruning hides nothing.
fn known_instances(case: &mut Case, goal: &Term, template: &Term, tests_only: bool) -> Option<Vec<Term>> {
    let theory = case.theory.clone();
    let prolog = theory.notation == Notation::Prolog;
    let predicate = match Kind::of(&theory, goal) {
        Kind::Primitive(entry) if goal.is_ground() => {
            // The arguments may have been bound only later, unless the rule language's `not` saw them.
            let holds = builtins::primitive(&theory, entry, goal) == Outcome::Holds
                && (!builtins::Properties::of(entry).sees_variables || (tests_only && !prolog));
            return Some(holds.then(|| template.clone()).into_iter().collect());
        }
        Kind::Unknown if !prolog && !case.assumes => return Some(Vec::new()),
        // A constraint on a variable may be what rules a fact out.
        Kind::Defined(predicate) if goal.is_ground() || !case.constrains => predicate,
        _ => return None,
    };
    let purity = purity(case, &predicate);
    if purity == Purity::Impure && (prolog || predicate.bundled) {
        return None;
    }
    let steps_count = purity == Purity::Pure || (tests_only && !case.assumes);
    let sources = [Some(case.facts_of(&predicate)), steps_of(case, &predicate).filter(|_| steps_count)];
    let goal = unqualified(&theory, goal);
    let candidates: Vec<&Term> =
        sources.iter().flatten().flat_map(|source| source.candidates(goal)).collect();
    case.work += candidates.len() as u64;
    Some(candidates.into_iter().filter_map(|known| Unifier::of(known, goal)?.apply(template)).collect())
}

/// The goals of the steps for a predicate. One with variables is left out if they may be constrained.
fn steps_of(case: &mut Case, predicate: &Predicate) -> Option<Rc<Index>> {
    let derived = case.derived.get_or_insert_with(|| {
        let mut goals: FxHashMap<PredicateKey, Vec<Term>> = FxHashMap::default();
        for (step, kind) in case.document.proof.steps.iter().zip(&case.kinds) {
            if let Kind::Defined(predicate) = kind
                && step.justification != Justification::Assumed
                && (step.goal.is_ground() || !case.constrains)
            {
                goals.entry(predicate.key).or_default().push(unqualified(&case.theory, &step.goal).clone());
            }
        }
        goals.into_iter().map(|(key, goals)| (key, Rc::new(Index::new(goals)))).collect()
    });
    derived.get(&predicate.key).cloned()
}
