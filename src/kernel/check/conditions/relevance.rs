//! C7. Each claim is an instance of a question. Each step is reachable from a claim.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::scope::{self, Outline};
use crate::check::Condition;
use crate::check::case::Case;
use crate::check::fault::Fault;
use crate::check::index::Index;
use crate::check::unify::{Substitution, is_instance};
use crate::program::{ClauseKind, rules};
use crate::term::Term;

pub struct Questions {
    index: Index,
    /// The goals and queries. The other questions are heads of forward rules.
    asked: FxHashMap<Term, Outline>,
}

impl Questions {
    /// The goals and queries of which the claim is an instance.
    pub fn answered_by<'a>(&'a self, claim: &'a Term) -> impl Iterator<Item = &'a Term> {
        let candidates = self.index.candidates(claim).into_iter();
        candidates.filter(|question| self.asked.contains_key(question) && is_instance(claim, question))
    }
}

pub fn check_claim(case: &mut Case, index: usize) {
    let (claim, span) = (case.document.proof.claims[index].clone(), case.document.claim_spans[index]);
    case.count(Condition::Relevance, 1);
    let questions = case.questions.take().unwrap_or_else(|| Rc::new(questions(case)));
    case.questions = Some(questions.clone());
    let mut fault = Fault::NotAsked;
    for question in questions.index.candidates(&claim) {
        case.work += 1;
        let mut values = Substitution::default();
        if values.matches(question, &claim) {
            match questions.asked.get(question).map(|outline| scope::readings(case, outline, &values)) {
                Some(Err(reason)) => fault = reason,
                Some(Ok(_)) => return,
                None => return case.concluded.push(index),
            }
        }
    }
    case.fail(Condition::Relevance, &claim, span, &fault);
}

/// The given goals; else the queries and the heads of the forward rules. A run that meets a
/// contradiction reports what it had derived, whatever it was asked.
fn questions(case: &Case) -> Questions {
    let theory = &case.theory;
    let asked = case.questions();
    let mut terms: Vec<Term> = asked.iter().map(|question| question.term.clone()).collect();
    if case.goals.is_empty() || case.shows_contradiction() {
        for clause in &case.survey.clauses {
            match clause.kind {
                ClauseKind::Forward => terms.extend(rules::heads(clause)),
                ClauseKind::Contradiction => terms.push(clause.head.clone()),
                _ => {}
            }
        }
    }
    let asked = asked.iter().map(|question| (question.term.clone(), Outline::of_question(theory, question)));
    Questions { index: Index::new(terms), asked: asked.collect() }
}

pub fn check_steps(case: &mut Case, _: usize) {
    let mut reached = vec![false; case.report.steps];
    let mut pending = case.roots.clone();
    while let Some(step) = pending.pop() {
        if !std::mem::replace(&mut reached[step], true) {
            pending.extend(case.graph.used_by(step));
        }
    }
    case.count(Condition::Relevance, reached.len());
    for step in (0..reached.len()).filter(|step| !reached[*step]) {
        case.fail_step(Condition::Relevance, step, &Fault::Unreachable);
    }
}
