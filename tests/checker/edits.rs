//! Changes to a proof that has been read.

use std::collections::{HashMap, HashSet};

use kernel::proof::{Justification, Proof};
use kernel::term::{Rewrite, Term};

use crate::common::random::Random;
use crate::programs::VALUES;

pub fn terms(proof: &mut Proof) -> Vec<&mut Term> {
    let steps = proof.steps.iter_mut().flat_map(|step| {
        std::iter::once(&mut step.goal)
            .chain(&mut step.uses)
            .chain(step.bindings.iter_mut().map(|(_, value)| value))
    });
    proof.claims.iter_mut().chain(steps).collect()
}

fn subterm(term: &Term, random: &mut Random) -> Term {
    if term.args().is_empty() || random.below(4) == 0 {
        term.clone()
    } else {
        subterm(&random.pick(term.args()), random)
    }
}

fn replace(term: &mut Term, old: &Term, new: &Term) {
    *term = term.rewrite(|part| if part == old { Rewrite::Replace(new.clone()) } else { Rewrite::Descend });
}

/// The term with one leaf changed.
fn altered(term: &Term, random: &mut Random) -> Term {
    let Term::Compound(node) = term else {
        return match random.below(12) {
            0 => Term::Var(random.below(2) as u32),
            1 => Term::Float(random.below(VALUES) as f64),
            _ => Term::Int(random.below(VALUES + 1) as i64),
        };
    };
    let (mut arguments, place) = (node.args().to_vec(), random.below(node.args().len()));
    arguments[place] = altered(&arguments[place], random);
    Term::compound(node.name(), arguments)
}

pub fn mutate(proof: &mut Proof, random: &mut Random) {
    use Justification::{Absent, Assumed, Builtin, Clause, Collected, Control};
    let (index, other) = (random.below(proof.steps.len()), random.pick(&proof.steps));
    let step = &mut proof.steps[index];
    match random.below(10) {
        0 => {
            let mut terms = terms(proof);
            let place = random.below(terms.len());
            *terms[place] = altered(terms[place], random);
        }
        1 => step.justification = Clause(random.below(17) as u32),
        2 => {
            step.justification =
                random.pick(&[Builtin, Control, Absent, Collected, Assumed, other.justification]);
            (step.bindings, step.uses) = (Vec::new(), Vec::new());
        }
        3 if !step.uses.is_empty() => drop(step.uses.remove(random.below(step.uses.len()))),
        4 if !step.uses.is_empty() => *step.uses.last_mut().unwrap() = other.goal,
        5 => {
            proof.claims[0] =
                if random.below(2) == 0 { other.goal } else { altered(&proof.claims[0], random) }
        }
        6 if proof.steps.len() > 1 => drop(proof.steps.remove(index)),
        // One change made consistently everywhere, without the bindings that would give it away.
        _ => {
            let old = subterm(&other.goal, random);
            let new = altered(&old, random);
            proof.steps.iter_mut().for_each(|step| step.bindings.clear());
            terms(proof).into_iter().for_each(|term| replace(term, &old, &new));
        }
    }
}

/// Drops second and unreachable steps, so that those easy faults do not hide the others.
pub fn tidy(proof: &mut Proof) {
    let steps: HashMap<&Term, _> = proof.steps.iter().rev().map(|step| (&step.goal, step)).collect();
    let (mut pending, mut seen, mut kept) = (proof.claims.clone(), HashSet::new(), Vec::new());
    while let Some(goal) = pending.pop() {
        if let Some((",", conjuncts)) = goal.parts() {
            pending.extend(conjuncts.iter().rev().cloned());
        } else if let Some(&step) = steps.get(&goal).filter(|_| seen.insert(goal)) {
            pending.extend(step.uses.iter().rev().cloned());
            kept.push(step.clone());
        }
    }
    if !kept.is_empty() || proof.claims.is_empty() {
        proof.steps = kept;
    }
}

/// The proof of just these claims.
pub fn claiming(proof: &Proof, claims: Vec<Term>) -> Proof {
    let mut proof = Proof { claims, steps: proof.steps.clone() };
    tidy(&mut proof);
    proof
}

/// The proof of each answer, apart from the others.
pub fn proofs_apart(whole: &Proof) -> Vec<Proof> {
    let mut claims = whole.claims.clone();
    claims.sort();
    claims.dedup();
    claims.into_iter().map(|claim| claiming(whole, vec![claim])).collect()
}
