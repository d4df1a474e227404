//! Mutants of real proofs. One may be accepted only if its claims are true or an obligation is false.

use hornbook::{Notation, write_document};
use kernel::check::{Condition, ObligationKind};
use kernel::proof::Proof;

use crate::common::random::Random;
use crate::edits::{mutate, proofs_apart, tidy};
use crate::evaluator::Model;
use crate::programs::{PREDICATES, VALUES, program};
use crate::support::Subject;

const MUTANTS: usize = 12_000;
const MUTANTS_PER_PROOF: usize = 25;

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
    proofs_apart(&subject.read(&document))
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
