//! Obligations for cuts. A step by a later clause says nothing about an earlier clause whose cut
//! would have blocked it, unless that clause plainly does not reach its cut.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::ObligationKind;
use super::case::Case;
use super::goals::{Kind, unqualified};
use super::recompute;
use super::resolution::cited;
use super::unify::Unifier;
use crate::program::{Clause, Goal, Predicate, PredicateKey, Theory};
use crate::proof::{Justification, justification_term};
use crate::term::Term;

/// A clause with a cut, with its variables apart from the document's.
pub struct Blocker {
    number: u32,
    head: Term,
    /// The goals that must hold before any cut is reached.
    guards: Vec<Term>,
}

pub type Cuts = FxHashMap<PredicateKey, Rc<[Blocker]>>;

pub fn note_obligations(case: &mut Case, index: usize) {
    let Kind::Defined(predicate) = &case.kinds[index] else { return };
    if predicate.clauses.len() < 2 {
        return;
    }
    let predicate = predicate.clone();
    let blockers = blockers(case, &predicate);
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
        predicate.clauses.iter().filter_map(|clause| blocker(case, clause)).collect();
    case.cuts.insert(predicate.key, blockers.clone());
    blockers
}

fn blocker(case: &Case, clause: &Clause) -> Option<Blocker> {
    let theory = &case.theory;
    if !cuts(theory, &clause.body) {
        return None;
    }
    let mut guards = theory.conjuncts(&case.apart(&clause.body));
    guards.truncate(guards.iter().position(|goal| cuts(theory, goal))?);
    Some(Blocker { number: clause.number, head: case.apart(&clause.head), guards })
}

/// Whether the goal has a cut that would reach the clause around it.
pub fn cuts(theory: &Theory, goal: &Term) -> bool {
    let mut pending = Vec::new();
    let mut next = Some(goal.clone()).filter(|goal| *goal != Term::TRUE);
    while let Some(goal) = next {
        match theory.view(&goal) {
            Goal::Cut => return true,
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
        let Some(mut unifier) = Unifier::of(&self.head, goal) else { return false };
        self.guards.iter().all(|guard| {
            let guard = guard.substitute(|variable| unifier.value(&Term::Var(variable)).clone());
            recompute::may_hold(theory, &guard, &mut unifier)
        })
    }
}
