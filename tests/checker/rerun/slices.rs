//! A rerun can pause anywhere. Where it does changes nothing in the report.

use super::control_programs::cases;
use super::{forward, models, tables};
use crate::common::random::Random;
use crate::support::{Subject, prolog, rules};

fn sliced(subject: &Subject, document: &str, fuel: u32) -> String {
    let mut checker = subject.checker(document);
    let report = std::iter::repeat_with(|| checker.advance(fuel)).flatten().next().unwrap();
    report.text(&subject.theory)
}

/// For an honest proof and a false one, in both modes, with enough steps and with too few.
fn is_the_same_in_any_slices(subject: &Subject) {
    let Ok(document) = subject.complete().try_prove(Some(6)) else { return };
    let cut_short = document.replace(", more)", ", all)");
    for (subject, document) in [
        (subject.clone(), &document),
        (subject.complete(), &document),
        (subject.complete(), &cut_short),
        (subject.within(150), &document),
        (subject.complete().within(400), &document),
    ] {
        let whole = sliced(&subject, document, u32::MAX);
        for fuel in [1, 7] {
            let report = sliced(&subject, document, fuel);
            let difference = report.lines().zip(whole.lines()).find(|(line, other)| line != other);
            assert_eq!(difference, None, "in slices of {fuel}:\n{}", subject.text());
        }
    }
}

#[test]
fn backward_rules() {
    cases(60).for_each(|(subject, _)| is_the_same_in_any_slices(&subject));
}

#[test]
fn tables() {
    for seed in 0..20 {
        is_the_same_in_any_slices(&prolog(&tables::program(&mut Random(seed)).0).asked("r4(X, Y)"));
    }
}

#[test]
fn forward_rules() {
    (0..10).for_each(|seed| is_the_same_in_any_slices(&rules(&forward::program(&mut Random(seed)))));
}

#[test]
fn constraints() {
    for (seed, goal) in (0..45).zip(["model(S)", "first(S)", "count(N)"].iter().cycle()) {
        is_the_same_in_any_slices(&prolog(&models::Model::random(&mut Random(seed)).text).asked(goal));
    }
}
