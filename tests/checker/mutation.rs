//! Mutants of real proofs. One may be accepted only if its claims are true or an obligation is false.

use std::collections::HashSet;

use hornbook::{Notation, write_document};
use kernel::check::{Condition, ObligationKind};
use kernel::proof::{Justification, Proof};
use kernel::term::{Rewrite, Term};

use crate::common::random::Random;
use crate::evaluator::Model;
use crate::programs::{PREDICATES, VALUES, program};
use crate::support::Subject;

const MUTANTS: usize = 12_000;
const MUTANTS_PER_PROOF: usize = 25;

fn terms(proof: &mut Proof) -> Vec<&mut Term> {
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

fn mutate(proof: &mut Proof, random: &mut Random) {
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
fn tidy(proof: &mut Proof) {
    let (mut pending, mut seen, mut kept) = (proof.claims.clone(), HashSet::new(), Vec::new());
    while let Some(goal) = pending.pop() {
        if let Some(step) = proof.steps.iter().find(|step| step.goal == goal).filter(|_| seen.insert(goal)) {
            pending.extend(step.uses.iter().rev().cloned());
            kept.push(step.clone());
        }
    }
    if !kept.is_empty() {
        proof.steps = kept;
    }
}

#[derive(Debug, Default)]
struct Tally {
    mutants: usize,
    accepted: usize,
    with_false_claims: usize,
    failed: [usize; 8],
}

impl Tally {
    fn judge(&mut self, subject: &Subject, model: &Model, mutant: &Proof) {
        let document = write_document(&subject.theory, mutant).unwrap();
        let report = subject.check(&document);
        let is_true = mutant.claims.iter().all(|claim| model.contains(claim));
        let excused =
            report.obligations.iter().any(|one| one.kind != ObligationKind::Cut && !model.holds(&one.goal));
        assert!(is_true || excused || !report.is_valid(), "{}\n{document}", subject.theory.sources[0].text);
        self.mutants += 1;
        self.accepted += usize::from(report.is_valid());
        self.with_false_claims += usize::from(!is_true);
        for (count, condition) in self.failed.iter_mut().zip(Condition::ALL) {
            *count += usize::from(report.failed(condition) > 0);
        }
    }
}

/// The engine's proof of each answer, apart from the others.
fn proofs(subject: &Subject) -> Vec<Proof> {
    let document = subject.prove();
    let report = subject.check(&document);
    assert!(report.is_valid(), "{}\n{}", subject.theory.sources[0].text, report.text(&subject.theory));
    let whole = subject.read(&document);
    let mut claims = whole.claims.clone();
    claims.sort();
    claims.dedup();
    let mut proofs: Vec<_> =
        claims.into_iter().map(|claim| Proof { claims: vec![claim], ..whole.clone() }).collect();
    proofs.iter_mut().for_each(tidy);
    proofs
}

fn no_mutant_is_wrongly_accepted(notation: Notation) {
    let (mut tally, mut random) = (Tally::default(), Random(7));
    for seed in 0.. {
        let goal = format!("p{}(X, Y)", PREDICATES - 1 - seed as usize % 3);
        // The program of this seed, or a neighbour of it in which some of the numbers are changed.
        let variant = |changes: &mut dyn FnMut() -> usize| {
            let mut numbers = Random(!seed);
            let text =
                program(notation, &mut Random(seed), &mut || (numbers.below(VALUES) + changes()) % VALUES);
            Subject::new(notation, &text).asked(&goal)
        };
        let subject = variant(&mut || 0);
        let model = Model::of(&subject.theory);
        for proof in proofs(&subject).iter().take(3) {
            for _ in 0..MUTANTS_PER_PROOF {
                let mut mutant = proof.clone();
                (0..=random.below(2)).for_each(|_| mutate(&mut mutant, &mut random));
                if random.below(4) > 0 {
                    tidy(&mut mutant);
                }
                if mutant != *proof {
                    tally.judge(&subject, &model, &mutant);
                }
            }
        }
        for forged in proofs(&variant(&mut || usize::from(random.below(8) == 0))) {
            tally.judge(&subject, &model, &forged);
        }
        if tally.mutants >= MUTANTS {
            break;
        }
    }
    println!("{tally:?}");
    assert!(tally.accepted > 200 && tally.with_false_claims > 1000, "{tally:?}");
    assert!(tally.failed[..7].iter().all(|count| *count > 0), "{tally:?}");
}

#[test]
fn in_the_rule_language() {
    no_mutant_is_wrongly_accepted(Notation::Rules);
}

#[test]
fn in_prolog() {
    no_mutant_is_wrongly_accepted(Notation::Prolog);
}
