//! Obligations for cuts. A step by a later clause or branch says nothing about an earlier one whose
//! cut would have blocked it, unless that one plainly does not reach its cut.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::resolution::cited;
use crate::check::case::Case;
use crate::check::goals::{Kind, after_conjuncts, distinct_conjuncts, unqualified};
use crate::check::unify::Unifier;
use crate::check::{ObligationKind, builtins};
use crate::program::{Clause, Goal, Predicate, PredicateKey, Theory};
use crate::proof::{Justification, justification_term};
use crate::term::Term;
use crate::{Notation, atom};

/// A clause with a cut, with its variables apart from the document's.
pub struct Blocker {
    number: u32,
    head: Term,
    /// The goals that must hold before any cut is reached.
    guards: Vec<Term>,
}

pub type Cuts = FxHashMap<PredicateKey, Rc<[Blocker]>>;

pub fn note_obligations(case: &mut Case, index: usize) {
    match &case.kinds[index] {
        Kind::Defined(predicate) if predicate.clauses.len() > 1 => {
            note_earlier_clauses(case, index, &predicate.clone());
        }
        Kind::Control => note_earlier_branch(case, index),
        _ => {}
    }
}

fn note_earlier_branch(case: &mut Case, index: usize) {
    let (theory, step) = (&case.theory, &case.document.proof.steps[index]);
    let Some(left) = branch_with_cut(theory, &step.goal) else { return };
    let is_taken = after_conjuncts(theory, &left, &step.uses).is_some_and(<[Term]>::is_empty);
    if !is_taken && may_all_hold(theory, &guards(theory, &left), Unifier::default()) {
        case.trust(index, ObligationKind::Cut, atom!("earlier_branch").into());
    }
}

/// The left branch of a disjunction, if it has a cut that would block the right one.
pub fn branch_with_cut(theory: &Theory, control: &Term) -> Option<Term> {
    match theory.view(control) {
        Goal::Or(left, _) if theory.notation == Notation::Prolog && cuts(theory, &left) => Some(left),
        _ => None,
    }
}

fn note_earlier_clauses(case: &mut Case, index: usize, predicate: &Predicate) {
    let blockers = blockers(case, predicate);
    let (theory, document) = (case.theory.clone(), case.document.clone());
    let step = &document.proof.steps[index];
    let Some(Ok(clause)) = blockers.first().map(|_| cited(&theory, step.justification, &case.kinds[index]))
    else {
        return;
    };
    for blocker in blockers.iter().take_while(|blocker| blocker.number < clause.number) {
        case.work += 1;
        if blocker.may_block(&theory, unqualified(&theory, &step.goal)) {
            let earlier = match step.justification {
                Justification::Library { name, arity, .. } => {
                    Justification::Library { name, arity, index: blocker.number }
                }
                _ => Justification::Clause(blocker.number),
            };
            case.trust(index, ObligationKind::Cut, justification_term(&theory, earlier));
        }
    }
}

fn blockers(case: &mut Case, predicate: &Predicate) -> Rc<[Blocker]> {
    if let Some(known) = case.cuts.get(&predicate.key) {
        return known.clone();
    }
    let blockers: Rc<[Blocker]> =
        predicate.survey().clauses.iter().filter_map(|clause| blocker(case, clause)).collect();
    case.cuts.insert(predicate.key, blockers.clone());
    blockers
}

fn blocker(case: &Case, clause: &Clause) -> Option<Blocker> {
    let theory = &case.theory;
    cuts(theory, &clause.body).then(|| Blocker {
        number: clause.number,
        head: case.apart(&clause.head),
        guards: guards(theory, &case.apart(&clause.body)),
    })
}

/// The conjuncts before the first that has a cut.
fn guards(theory: &Theory, goal: &Term) -> Vec<Term> {
    distinct_conjuncts(theory, goal).into_iter().take_while(|conjunct| !cuts(theory, conjunct)).collect()
}

/// Whether the goal has a cut that would reach the clause around it.
pub fn cuts(theory: &Theory, goal: &Term) -> bool {
    let (mut pending, mut entered) = (Vec::new(), FxHashSet::default());
    let mut next = Some(goal.clone()).filter(|goal| *goal != Term::TRUE);
    while let Some(goal) = next {
        match theory.view(&goal) {
            Goal::Cut => return true,
            _ if goal.size() >= 64 && !entered.insert(goal.clone()) => {}
            Goal::And(left, right) | Goal::Or(left, right) => pending.extend([left, right]),
            Goal::If { then, otherwise, .. } => pending.extend(std::iter::once(then).chain(otherwise)),
            Goal::Qualified { goal, .. } => pending.push(goal),
            _ => {}
        }
        next = pending.pop();
    }
    false
}

impl Blocker {
    fn may_block(&self, theory: &Theory, goal: &Term) -> bool {
        Unifier::of(&self.head, goal).is_some_and(|unifier| may_all_hold(theory, &self.guards, unifier))
    }
}

fn may_all_hold(theory: &Theory, guards: &[Term], mut unifier: Unifier) -> bool {
    guards.iter().all(|guard| {
        let guard = guard.substitute(|variable| unifier.value(&Term::Var(variable)).clone());
        builtins::may_hold(theory, &guard, &mut unifier)
    })
}
