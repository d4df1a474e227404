//! Forged proofs of random programs with cuts, conditions, collections and library goals. One that is plain
//! `checked` may claim only what SWI-Prolog answers.

use hornbook::write_document;
use kernel::check::{Condition, Verdict};
use kernel::proof::Proof;
use kernel::term::Term;

use super::control_programs::{Truth, cases};
use super::{Tally, as_all, claims, shown};
use crate::common::random::Random;
use crate::edits::{mutate, proofs_apart, terms, tidy};
use crate::support::Subject;

/// A goal, and a laxer one with steps of the same shape: as text, and by name.
const STAND_INS: [([&str; 2], [&str; 2]); 4] = [
    (["!", "true"], ["!", "true"]),
    (["once(", "call("], ["once", "call"]),
    ([" -> ", " *-> "], ["->", "*->"]),
    (["nonvar(", "acyclic_term("], ["nonvar", "acyclic_term"]),
];

/// Goals that a claim cannot rest on and be only an instance of an answer.
const BEYOND_LOGIC: [&str; 9] = ["!", "once", "\\+", "var", "nonvar", "==", "\\==", "\\=", "findall"];

fn renamed(term: &Term, old: &str, new: &str) -> Term {
    match term.parts() {
        Some((name, [])) if name == old => Term::atom(new),
        Some((name, arguments @ [_, ..])) => Term::compound(
            if name == old { new } else { name },
            arguments.iter().map(|argument| renamed(argument, old, new)),
        ),
        _ => term.clone(),
    }
}

fn is_instance(term: &Term, pattern: &Term, values: &mut Vec<(u32, Term)>) -> bool {
    match (pattern, pattern.callable(), term.callable()) {
        (Term::Var(number), ..) => {
            values.push((*number, term.clone()));
            values.iter().all(|(other, value)| other != number || value == term)
        }
        (_, Some((name, patterns)), Some((other, parts))) => {
            (name, patterns.len()) == (other, parts.len())
                && parts.iter().zip(patterns).all(|(part, pattern)| is_instance(part, pattern, values))
        }
        _ => term == pattern,
    }
}

fn proof_of(subject: &Subject) -> Option<Proof> {
    Some(subject.read(&subject.try_prove(Some(8)).ok()?))
}

/// The engine's proofs for a narrower question, and for programs that differ a little.
fn neighbours(subject: &Subject, random: &mut Random) -> Vec<Proof> {
    let text = subject.text();
    let mut proofs = Vec::new();
    for _ in 0..3 {
        let [first, second] = ["X", "Y"].map(|name| random.pick(&["1", "2", "3", "f(1)", "X", name]));
        proofs.extend(proof_of(&subject.asked(&format!("p2({first}, {second})"))));
    }
    for _ in 0..2 {
        let lost = random.pick(&text.lines().collect::<Vec<_>>());
        proofs.extend(proof_of(&subject.with_text(&text.replace(lost, &lost.replace(":-", ":- fail,")))));
    }
    for ([real, lax], [real_name, lax_name]) in STAND_INS {
        if text.contains(real) && !text.contains(lax) {
            let Some(mut proof) = proof_of(&subject.with_text(&text.replace(real, lax))) else { continue };
            terms(&mut proof).into_iter().for_each(|term| *term = renamed(term, lax_name, real_name));
            tidy(&mut proof);
            proofs.push(proof);
        }
    }
    proofs
}

fn judge(subject: &Subject, answers: &[Term], forged: &Proof, tally: &mut Tally) {
    let is_beyond_logic = |goal: &Term| goal.parts().is_some_and(|(name, _)| BEYOND_LOGIC.contains(&name));
    // A cut that is called through a variable cuts nothing.
    let calls_a_cut = |goal: &Term| goal.holds_name(&["!"]) && matches!(goal.parts(), Some(("=", _)));
    let goals = || forged.steps.iter().map(|step| &step.goal);
    let is_logical = goals().any(calls_a_cut) || !goals().any(is_beyond_logic);
    let is_true = forged.claims.iter().all(|claim| {
        answers.contains(&claim.renumbered().0)
            || is_logical && answers.iter().any(|answer| is_instance(claim, answer, &mut Vec::new()))
    });
    let document = write_document(&subject.theory, forged).unwrap();
    let report = subject.check(&document);
    assert!(is_true || report.verdict() != Verdict::Checked, "{}{document}", shown(subject, &report));
    let is_refuted = report.failed(Condition::BoundaryConsistency) > 0;
    tally.add(if is_refuted { "C6" } else { report.verdict().name() });
    if !report.is_valid() && !is_refuted {
        return;
    }

    // Without a record, nothing says that the claims are all; with one, they must be.
    for document in [document, as_all(subject, forged)] {
        let report = subject.complete().check(&document);
        if report.verdict() == Verdict::Checked || report.has_all_answers() {
            assert!(claims(&report) == answers, "not {answers:?}{}{document}", shown(subject, &report));
        }
        tally.add(if report.failed(Condition::Answers) > 0 { "C10" } else { "not C10" });
    }
}

#[test]
fn proofs_of_neighbouring_programs_and_questions() {
    let (mut tally, mut random) = (Tally::default(), Random(1));
    for (subject, truth) in cases(200) {
        let Truth::Answers(answers) = truth else { continue };
        for whole in neighbours(&subject, &mut random) {
            let is_new = |proof: &Proof| !answers.contains(&proof.claims[0].renumbered().0);
            let apart = proofs_apart(&whole).into_iter().filter(is_new);
            apart.chain([whole]).for_each(|forged| judge(&subject, &answers, &forged, &mut tally));
        }
    }
    tally.expect_at_least(&[("checked", 400), ("C6", 700), ("C10", 2000)]);
}

#[test]
fn proofs_with_random_changes() {
    let (mut tally, mut random) = (Tally::default(), Random(2));
    for (subject, truth) in cases(250) {
        let (Truth::Answers(answers), Some(whole)) = (truth, proof_of(&subject)) else { continue };
        for proof in proofs_apart(&whole).iter().take(3) {
            for _ in 0..12 {
                let mut mutant = proof.clone();
                mutate(&mut mutant, &mut random);
                tidy(&mut mutant);
                if mutant != *proof {
                    judge(&subject, &answers, &mutant, &mut tally);
                }
            }
        }
    }
    tally.expect_at_least(&[("checked", 150), ("C6", 250), ("C10", 1100)]);
}
