//! C4. Each conjunct of a claim has a step. Each conjunct of a use has a step or, in the rule
//! language, is an instance of a fact of the program.

use rustc_hash::FxHashSet;

use crate::Notation;
use crate::check::Condition;
use crate::check::case::Case;
use crate::check::fault::Fault;
use crate::check::goals::{Kind, distinct_conjuncts};
use crate::check::unify::is_instance;
use crate::program::Predicate;
use crate::term::Term;

pub fn check_claim(case: &mut Case, index: usize) {
    let (claim, span) = (case.document.proof.claims[index].clone(), case.document.claim_spans[index]);
    case.count(Condition::Coverage, 1);
    for conjunct in distinct_conjuncts(&case.theory, &claim) {
        case.work += 1;
        match case.step_of.get(&conjunct) {
            Some(step) => case.roots.push(*step),
            None => case.fail(Condition::Coverage, &claim, span, &Fault::NoStepFor(conjunct)),
        }
    }
}

pub fn check_step(case: &mut Case, index: usize) {
    let document = case.document.clone();
    let uses = &document.proof.steps[index].uses;
    case.count(Condition::Coverage, uses.len());
    case.report.uses += uses.len();
    for used in uses {
        if link(case, used) {
            continue;
        }
        let mut conjuncts = distinct_conjuncts(&case.theory, used);
        case.work += conjuncts.len() as u64;
        conjuncts.retain(|conjunct| !link(case, conjunct) && !is_fact(case, conjunct));
        if let Some(missing) = conjuncts.into_iter().next() {
            case.fail_step(Condition::Coverage, index, &Fault::NoStepFor(missing));
        }
    }
    case.graph.ends.push(case.graph.targets.len());
}

/// Adds the step for the goal, if there is one, to those that the current step uses.
fn link(case: &mut Case, goal: &Term) -> bool {
    let step = case.step_of.get(goal);
    case.graph.targets.extend(step);
    step.is_some()
}

struct GroundFacts(FxHashSet<Term>);

impl GroundFacts {
    fn of(predicate: &Predicate) -> GroundFacts {
        GroundFacts(predicate.clauses.iter().filter(|it| it.is_row()).map(|row| row.head.clone()).collect())
    }
}

fn is_fact(case: &mut Case, goal: &Term) -> bool {
    match Kind::of(&case.theory, goal) {
        Kind::Defined(predicate) if case.theory.notation == Notation::Rules && !predicate.bundled => {
            predicate.memo.get(|| GroundFacts::of(&predicate)).0.contains(goal)
                || case
                    .general_facts_of(&predicate)
                    .candidates(goal)
                    .into_iter()
                    .any(|fact| is_instance(goal, fact))
        }
        _ => false,
    }
}
