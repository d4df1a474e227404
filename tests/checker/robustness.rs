//! No text makes the reader or the checker panic, and slicing does not change a report.

use kernel::check::Verdict;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::{Subject, prolog, rules};

const PIECES: &str = "( ) [ ] { } , . | : ... ' \" \\+ ; -> = - é \u{feff} \n % // /* */ # 0' _ A _S1 0 1 -1 4294967296 1.5 true [] \
    step( clause( shared(_S1, claim( rule(1) fact(2) clause(2) library(append/3,1) library('append',3,0) \
    builtin control absent collected assumed";

fn survives(subject: &Subject) {
    let original = subject.prove();
    let words: Vec<&str> = original.split_inclusive([' ', '(', ')', ',', '[', ']']).collect();
    let pieces: Vec<&str> = PIECES.split(' ').chain(words.iter().copied()).collect();
    let edits = prop::collection::vec(
        (
            0..words.len(),
            prop::option::of(prop::sample::select(
                pieces.iter().map(|piece| piece.to_string()).collect::<Vec<_>>(),
            )),
        ),
        0..4,
    );
    let config =
        Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&(edits, 1..40_u32), |(edits, fuel)| {
        let mut words = words.clone();
        edits.iter().for_each(|(place, piece)| words[*place] = piece.as_deref().unwrap_or(""));
        let document = words.concat();
        let report = subject.check(&document);
        let mut checker = subject.checker(&document);
        let sliced = std::iter::repeat_with(|| checker.advance(fuel)).flatten().next().unwrap();
        prop_assert_eq!(report.text(&subject.theory), sliced.text(&subject.theory));
        // With a space before each line, no step has the writer's layout, which is read in a quicker way.
        let read = |text: &str| subject.try_read(text).map(|read| (read.proof, read.mislabelled));
        prop_assert_eq!(read(&document), read(&document.replace("\nstep(", "\n step(")));
        prop_assert!(report.verdict() != Verdict::Checked || report.claims.is_empty());
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn damaged_prolog_documents() {
    let program = r"p(1). p(2) :- !. p(3). q(X, L) :- p(X), ( X = f(_) -> fail ; \+ p(7) ), append([X], [_], L),
        findall(Y, p(Y), _), catch(call(atom_length, ab, _), _, true).";
    survives(&prolog(program).asked("q(3, L)"));
}

#[test]
fn damaged_rule_language_documents() {
    survives(&rules(
        "fact(p(1))\nimplies([p(X) | p(Y), not_(q(7, _)), findall(Z, p(Z), L), once(append(L, L, M))], [r(X, Y, W), s(M)])",
    ));
}
