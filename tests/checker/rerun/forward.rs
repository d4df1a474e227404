//! Random forward programs with strata, recursion, backward rules, collections and witnesses. The checker must
//! derive the engine's facts in the engine's order, and nothing else will do.

use hornbook::write_document;
use kernel::check::Verdict;
use kernel::proof::Proof;
use kernel::term::{Rewrite, Term};

use super::{Tally, claims, honest, outcome, scaled, shown};
use crate::common::random::Random;
use crate::edits::{claiming, mutate, proofs_apart, terms, tidy};
use crate::support::{Subject, rules};

/// `@` is a relation of this stratum or a lower one, `%` of a lower one, and `#` a number.
const BODIES: [&str; 14] = [
    "@(X, Y)",
    "@(Y, X)",
    "@(X, Z), @(Z, Y)",
    "@(X, Z), @(Z, Y)",
    "@(X, #), @(_, Y), not_identical(X, Y)",
    "or_(@(X, Y), [@(Y, Z), @(Z, X)])",
    "%(X, Z), is_(Y, mod(add(#, #), 4))",
    "@(X, Z), member(Y, [Z, #])",
    "@(X, Y), not_(%(Y, X))",
    "@(X, Y), not_(%(Y, _))",
    "@(X, _), findall(Z, %(X, Z), L), length(L, Y)",
    "@(X, _), findall(Z, %(_, Z), [_, Y, *_])",
    "@(X, Z), once(%(Z, Y))",
    "%(X, Z), once(@(Y, Z))",
];

/// Stratum `n` has the derived relations `an` and `bn`, and the backward `cn`. `w` has witnesses.
pub fn program(random: &mut Random) -> String {
    let mut templates = vec![(0, "fact(a0(#, #), b0(#, #), c0(#, #))".to_owned()); 3];
    for stratum in 1..=2 {
        templates.push((stratum, format!("fact(a{stratum}(#, #), b{stratum}(#, #))")));
        templates.push((stratum, format!("implied_by(c{stratum}(X, Y), [a{stratum}(X, Z), %(Z, Y)])")));
        for _ in 0..4 {
            let head = random.pick(&["a$(X, Y)", "a$(X, Y)", "b$(X, Y)", "[b$(Y, X), a$(X, #)]", "w(X, W)"]);
            let rule =
                format!("implies([{}], {})", random.pick(&BODIES), head.replace('$', &stratum.to_string()));
            templates.insert(3 + random.below(templates.len() - 2), (stratum, rule));
        }
    }
    templates.push((2, "implies([w(X, W), @(X, #)], owns(W, V))".into()));
    let mut text = String::new();
    for (stratum, template) in templates {
        for character in template.chars().chain(['\n']) {
            match character {
                '@' => text += &format!("{}{}", random.pick(&["a", "b", "c"]), stratum - random.below(3) / 2),
                '%' => text += &format!("{}{}", random.pick(&["a", "b", "c"]), random.below(stratum)),
                '#' => text += &random.below(4).to_string(),
                _ => text.push(character),
            }
        }
    }
    text
}

fn cases(programs: u64) -> impl Iterator<Item = (Subject, String, Random)> {
    (0..scaled(programs)).map(|seed| {
        let mut random = Random(seed);
        let subject = rules(&program(&mut random));
        let document = subject.complete().prove();
        (subject, document, random)
    })
}

#[test]
fn the_listing_agrees_and_no_fact_can_be_dropped_added_or_moved() {
    let mut tally = Tally::default();
    for (subject, document, mut random) in cases(200) {
        let report = honest(&subject, &document);
        tally.add_report(&report);
        let (proof, count) = (subject.read(&document), report.claims.len());
        if !report.has_all_answers() || count < 2 {
            continue;
        }
        assert_eq!(outcome(&report), format!("all({count})"));
        let (early, late) = (random.below(count - 1), count - 1);
        let edited = |edit: &dyn Fn(&mut Vec<Term>)| {
            let mut claims = proof.claims.clone();
            edit(&mut claims);
            claiming(&proof, claims)
        };
        for (forged, expected) in [
            (edited(&|claims| drop(claims.remove(early))), ["C10", "more_answers"]),
            (edited(&|claims| drop(claims.remove(late))), ["C10", "more_answers"]),
            (edited(&|claims| claims.push(claims[early].clone())), ["C10"; 2]),
            (edited(&|claims| claims.swap(early, early + 1)), ["C10"; 2]),
            (edited(&|claims| claims.swap(early, late)), ["C10"; 2]),
        ] {
            let report = subject.complete().check(&write_document(&subject.theory, &forged).unwrap());
            assert!(expected.contains(&outcome(&report).as_str()), "{}", shown(&subject, &report));
        }
    }
    tally.expect_at_least(&[("settled", 200)]);
}

/// The proof with the witness of its claim replaced, wherever it occurs.
fn with_other_witness(proof: &Proof, other: &Term) -> Proof {
    let (mut forged, witness) = (proof.clone(), &proof.claims[0].args()[1]);
    for term in terms(&mut forged) {
        *term = term
            .rewrite(|part| if part == witness { Rewrite::Replace(other.clone()) } else { Rewrite::Descend });
    }
    forged
}

#[test]
fn a_forged_fact_is_never_checked() {
    let mut tally = Tally::default();
    for (subject, document, mut random) in cases(60) {
        let report = honest(&subject, &document);
        let (facts, whole) = (claims(&report), subject.read(&document));
        let mut forgeries = Vec::new();
        for proof in proofs_apart(&whole).iter().filter(|_| report.has_all_answers()).rev().take(12) {
            let mut mutant = proof.clone();
            mutate(&mut mutant, &mut random);
            tidy(&mut mutant);
            forgeries.push(mutant);
            if proof.claims[0].args()[1].as_int().is_none() {
                let others = [Term::Int(1), Term::Var(0), random.pick(&facts).args()[1].clone()];
                forgeries.push(with_other_witness(proof, &random.pick(&others)));
            }
        }
        // With a stated fact less, negations, collections and `once` go other ways.
        let neighbour = subject.with_text(&subject.text().replacen("a0(", "lost(", 1));
        let is_new = |proof: &Proof| !facts.contains(&proof.claims[0]);
        forgeries
            .extend(proofs_apart(&neighbour.read(&neighbour.prove())).into_iter().filter(is_new).take(6));

        for forged in forgeries {
            let document = write_document(&subject.theory, &forged).unwrap();
            let report = subject.check(&document);
            if report.verdict() == Verdict::Checked {
                // A stated fact that a rule concludes again is true, although it is not listed.
                let claim = &forged.claims[0];
                let is_stated = subject.theory.clauses.iter().any(|clause| clause.head == *claim);
                assert!(facts.contains(claim) || is_stated, "{}{document}", shown(&subject, &report));
            }
            tally.add(report.failures.first().map_or("valid", |failure| failure.condition.id()));
            let report = subject.complete().check(&document);
            assert!(!report.has_all_answers() || claims(&report) == facts, "{}", shown(&subject, &report));
        }
    }
    tally.expect_at_least(&[("valid", 50), ("C6", 20), ("C8", 150)]);
}
