//! The steps that mean more than their logic says. On its final values such a step can hold although no run
//! takes it, so it is an obligation unless a rerun confirms the claims that rest on it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cut::cuts;
use super::late_expressions;
use crate::check::ObligationKind;
use crate::check::builtins::{Properties, comparison};
use crate::check::case::Case;
use crate::check::goals::{Kind, distinct_conjuncts};
use crate::check::rerun::Unsettled;
use crate::check::trial::{Standing, Trial};
use crate::program::{ClauseKind, Goal, PredicateKey, Theory};
use crate::proof::{Justification, Step, numbered};
use crate::term::Term;
use crate::{atom, library};

pub fn find(case: &Case) -> Vec<usize> {
    let (theory, document) = (case.theory.clone(), case.document.clone());
    let mut first_cuts: FxHashMap<PredicateKey, Option<u32>> = FxHashMap::default();
    let mut is_logical: FxHashMap<*const library::Entry, bool> = FxHashMap::default();
    let mut is_logical = |entry: &library::Entry| {
        *is_logical.entry(std::ptr::from_ref(entry)).or_insert_with(|| Properties::of(entry).is_logical)
    };
    let mut are_facts_ground = FxHashMap::default();
    let roots: FxHashSet<usize> = case.roots.iter().copied().collect();
    let has_cut = case.step_of.contains_key(&atom!("!").into());
    let mut is_doubted = vec![false; case.kinds.len()];
    if case.may_leave_traces() || case.rules_out_contradiction() {
        roots.iter().for_each(|root| is_doubted[*root] = true);
    }
    late_expressions::find(case).into_iter().for_each(|step| is_doubted[step] = true);
    // What a backward rule proves may never have been derived.
    for step in case.concluded.iter().filter_map(|claim| case.step_of.get(&document.proof.claims[*claim])) {
        is_doubted[*step] |= !is_fired(&theory, &document.proof.steps[*step]);
    }
    let mut commits = |index: &usize| {
        let step = &document.proof.steps[*index];
        match (&case.kinds[*index], step.justification) {
            // What a body leaves unbound becomes a witness, and final values do not show what that was.
            (Kind::Defined(_), _) if is_fired(&theory, step) => {
                !step.uses.iter().all(|used| leaves_nothing_unbound(case, used, &mut are_facts_ground))
            }
            (Kind::Defined(it), Justification::Library { index, .. })
                if index as usize <= it.retired.len() =>
            {
                true
            }
            // A variable among the goals of the body may stand for a cut.
            (Kind::Defined(_), _) if has_cut && step.uses.iter().any(|used| cuts(&theory, used)) => true,
            (
                Kind::Defined(predicate),
                Justification::Clause(number) | Justification::Library { index: number, .. },
            ) => {
                let first_cut = || {
                    predicate.survey().clauses.iter().find(|it| cuts(&theory, &it.body)).map(|it| it.number)
                };
                first_cuts.entry(predicate.key).or_insert_with(first_cut).is_some_and(|first| first <= number)
            }
            (Kind::Primitive(entry), Justification::Builtin) => !is_logical(entry),
            (Kind::Negation, _) => true,
            (Kind::Control | Kind::Catch | Kind::Trivial, _) => match theory.view(&step.goal) {
                Goal::If { .. } | Goal::Once(_) | Goal::Catch { .. } => true,
                // Any other cut is a part of the clause or control that uses it.
                Goal::Cut => roots.contains(index),
                Goal::Predicate { key, .. } => {
                    !library::entry(key.module, key.name, key.arity).is_some_and(&mut is_logical)
                }
                _ => cuts(&theory, &step.goal) || step.uses.iter().any(|used| cuts(&theory, used)),
            },
            _ => false,
        }
    };
    (0..case.kinds.len()).filter(|index| is_doubted[*index] || commits(index)).collect()
}

/// Whether the step is by a forward rule, or by one that concludes `'false'`.
pub fn is_fired(theory: &Theory, step: &Step) -> bool {
    let Justification::Clause(number) = step.justification else { return false };
    numbered(theory, number)
        .is_some_and(|it| matches!(it.kind, ClauseKind::Forward | ClauseKind::Contradiction))
}

fn leaves_nothing_unbound(
    case: &Case,
    goal: &Term,
    are_facts_ground: &mut FxHashMap<PredicateKey, bool>,
) -> bool {
    let step = case.step_of.get(goal).copied();
    let justification = step.map(|step| case.document.proof.steps[step].justification);
    match (step.map_or_else(|| Kind::of(&case.theory, goal), |step| case.kinds[step].clone()), justification)
    {
        (_, Some(Justification::Clause(number))) => numbered(&case.theory, number)
            .is_some_and(|clause| clause.kind == ClauseKind::Forward || clause.head.is_ground()),
        (Kind::Defined(predicate), None) => *are_facts_ground.entry(predicate.key).or_insert_with(|| {
            predicate
                .survey()
                .clauses
                .iter()
                .all(|clause| clause.kind != ClauseKind::Fact || clause.head.is_ground())
        }),
        (Kind::Primitive(entry), _) => entry.name.name() == "is" || comparison(entry.name.name()).is_some(),
        _ => false,
    }
}

pub fn note_unconfirmed(trial: &Trial, case: &mut Case) {
    let hints = trial.rerun.hints();
    let mut reasons: Vec<Option<Unsettled>> = vec![None; case.report.steps];
    for (claim, standing) in case.report.claims.iter().zip(&trial.claims) {
        let reason = match standing {
            Standing::Confirmed => continue,
            Standing::Unsettled(reason) => *reason,
            Standing::Untried => Unsettled::Budget,
        };
        let roots = distinct_conjuncts(&case.theory, claim);
        let mut pending: Vec<usize> =
            roots.iter().filter_map(|goal| hints.step_of.get(goal).copied()).collect();
        while let Some(step) = pending.pop() {
            if reasons[step].is_none() {
                reasons[step] = Some(reason);
                pending.extend(hints.graph.used_by(step));
            }
        }
    }
    let trusted: FxHashSet<usize> = case.report.obligations.iter().filter_map(|it| it.step).collect();
    for step in trial.commits.iter().filter(|step| !trusted.contains(step)) {
        if let Some(reason) = reasons[*step] {
            case.trust(*step, ObligationKind::Commit, reason.term());
        }
    }
}
