//! Optima that rest on recorded nogoods, and forgeries of both.

use kernel::check::{Condition, Report, Verdict};
use kernel::term::Term;

use super::{outcome, shown};
use crate::support::{Subject, prolog, rules};

const PROJECT: &str = include_str!("../../../bench/hard/rcpsp_30.pl");
const JOB_SHOP: &str = include_str!("../../../bench/hard/jobshop_10.pl");
const BUDGET: u64 = 8_000_000;

fn asked(text: &str) -> Subject {
    prolog(text).asked("run(End)").complete().within(BUDGET)
}

/// The document before its nogoods, and those.
fn split(document: &str) -> (&str, &str) {
    document.split_at(document.find("\nlearned(").map_or(document.len(), |place| place + 1))
}

#[track_caller]
fn expect_optimum(subject: &Subject, document: &str, best: i64) -> u64 {
    let report = subject.check(document);
    assert_eq!(report.verdict(), Verdict::Checked, "{}", shown(subject, &report));
    let completeness = report.completeness.unwrap();
    assert_eq!(completeness.optima[0].value, Term::Int(best));
    completeness.work
}

#[track_caller]
fn expect_fault(subject: &Subject, report: &Report, condition: Condition, fault: &str) {
    let is_it =
        report.failures.first().is_some_and(|it| it.condition == condition && it.detail.contains(fault));
    assert!(is_it, "not {fault}{}", shown(subject, report));
}

/// A proof in which every step holds, of a schedule that ends at this time.
fn ending_at(text: &str, end: i64) -> String {
    let document = asked(&text.replace("min(End)", &format!("min(abs(End - {end}))"))).prove();
    let document = document.replace(&format!("abs(var('End')-{end})"), "var('End')");
    split(&document).0.replace(&format!("abs({end}-{end})"), &end.to_string())
}

#[test]
fn the_optimum_of_a_schedule_is_checked_under_any_selection() {
    for (text, best) in [(PROJECT, 66), (JOB_SHOP, 851)] {
        for selection in ["min", "leftmost", "auto"] {
            let subject = asked(&text.replace("[min, ", &format!("[{selection}, ")));
            let document = subject.prove();
            assert!(document.contains("\nnogood([])."), "{selection}");
            expect_optimum(&subject, &document, best);
        }
    }
}

#[test]
fn nogoods_spare_work_and_past_the_budget_there_is_an_obligation() {
    let subject = asked(JOB_SHOP);
    let document = subject.prove();
    let work = expect_optimum(&subject, &document, 851);
    assert_eq!(outcome(&subject.within(work / 2).check(&document)), "budget");
    assert_eq!(outcome(&subject.within(work).check(split(&document).0)), "budget");
}

#[test]
fn a_worse_schedule_fails_whatever_nogoods_come_with_it() {
    for (text, worse) in [(PROJECT, 68), (JOB_SHOP, 870)] {
        let subject = asked(text);
        let (honest, forged) = (subject.prove(), ending_at(text, worse));
        let true_records = split(&honest).1;
        let labeling = forged.lines().find(|line| line.starts_with("step(labeling(")).unwrap();
        let values = labeling.split('[').nth(2).unwrap().split(']').next().unwrap();
        let items = values.split(',').count();
        let heading = format!("learned({items}, 0, [{values}]).\n");
        for records in [
            true_records.to_owned(),
            String::new(),
            format!("{heading}{}", true_records.split_once('\n').unwrap().1),
            format!("{heading}nogood([]).\n"),
            format!("{heading}nogood([le(1, 5)]).\nnogood([ge(1, 6)]).\nnogood([]).\n"),
            format!("{heading}nogood([le({items}, {})]).\nnogood([]).\n", worse - 1),
            format!("learned({items}, 0, []).\nnogood([]).\n"),
        ] {
            let report = subject.check(&format!("{forged}{records}"));
            expect_fault(&subject, &report, Condition::Answers, "not at its best");
        }
    }
}

#[test]
fn the_checker_finds_a_schedule_that_is_better_by_one() {
    for (text, worse) in [(PROJECT, 67), (JOB_SHOP, 852)] {
        let subject = asked(text).within(3 * BUDGET);
        let fault = format!("a solution has the value {}", worse - 1);
        expect_fault(&subject, &subject.check(&ending_at(text, worse)), Condition::Answers, &fault);
    }
}

#[test]
fn a_better_schedule_fails() {
    let subject = asked(PROJECT);
    let forged = subject.prove().replace("66", "65");
    expect_fault(&subject, &subject.check(&forged), Condition::ReDecision, "does not hold");
}

#[test]
fn a_claim_of_no_schedule_is_not_checked_by_the_nogoods_of_a_tighter_bound() {
    let bounded = |end| asked(&PROJECT.replace("End in 0..180", &format!("End in 0..{end}")));
    let none = bounded(65).prove();
    assert!(none.contains("\nlearned(31, 0, [])."), "{none:.2000}");
    assert_eq!(outcome(&bounded(65).check(&none)), "all(0)");
    assert_ne!(outcome(&bounded(66).check(&none)), "all(0)");
    let in_order = bounded(66).text().replace("once(labeling([min, min(End)], Vars))", "label(Vars)");
    assert_ne!(outcome(&asked(&in_order).check(&none)), "all(0)");
}

#[test]
fn labelings_that_were_backtracked_over_have_their_records() {
    let text = PROJECT
        .replace("once(labeling([min, min(End)], Vars))", "between(63, 66, End), labeling([min], Vars), !");
    let subject = asked(&text);
    let document = subject.prove();
    assert!(document.matches("\nlearned(31, 0, [])").count() > 1);
    assert_eq!(subject.check(&document).verdict(), Verdict::Checked);
}

#[test]
fn a_worse_solution_may_be_what_a_later_goal_wanted() {
    let text = ":- use_module(library(clpfd)).\n\
                run(X-Y) :- [X, Y] ins 0..3, labeling([ff, min(X)], [X, Y]), X > 1, Y > 1, !.\n";
    let subject = asked(text);
    assert!(subject.check(&subject.prove()).is_valid());
}

#[test]
fn a_shared_step_may_hide_a_labeling_with_a_better_best() {
    let text = ":- use_module(library(clpfd)).\n\
                least(Low) :- X in Low..5, once(labeling([min(X)], [X])).\n\
                two(Y) :- once(member(Y, [1, 2])), Y = 2, !, least(3).\n\
                two(2) :- least(1).\n\
                run(Y) :- two(2), two(Y), \\+ (between(1, 100000, N), N < 0).\n";
    let subject = asked(text).within(20_000);
    let document = subject.prove();
    assert!(!document.contains("least(1),"), "{document}");
    assert_eq!(outcome(&subject.check(&document)), "budget");
}

#[test]
fn a_program_that_asks_for_a_shortcut_of_the_engine_is_unsettled() {
    let program = |goal: &str| asked(&format!(":- use_module(library(clpfd)).\nrun(1) :- {goal}.\n"));
    let (subject, none) = (program("clpfd:'$fd_machine_sized'([1], [1])"), program("fail").prove());
    assert_eq!(outcome(&subject.check(&none)), "unsupported");
    assert!(subject.check(&subject.prove()).is_valid());
    let subject = program("S in 0..2, serialized([0, S], [2, 1]), label([S])");
    assert_eq!(outcome(&subject.check(&subject.prove())), "all(1)");
}

#[test]
fn the_records_read_in_the_rule_language_too() {
    let pairs = (0..11).flat_map(|one| (0..one).map(move |other| format!("fd_ne(X{one}, X{other})")));
    let items = (0..11).map(|place| format!("X{place}")).collect::<Vec<_>>().join(", ");
    let pairs = pairs.collect::<Vec<_>>().join(", ");
    let subject = rules(&format!("query(fd_in([{items}], -5, 2), {pairs}, label([{items}]))\n")).complete();
    let document = subject.prove();
    let document =
        format!("{}learned(11, 0, [])\nnogood([le(1, -6), ne(2, 11, -1)])\nnogood([])\n", split(&document).0);
    let record = &subject.try_read(&document).unwrap().learned[0];
    assert_eq!((record.lemmas.nogoods.len(), record.lemmas.nogoods[0][1].value), (2, -1));
    assert_eq!(outcome(&subject.check(&document)), "all(0)");
}

#[test]
fn a_malformed_record_fails_at_its_line() {
    let subject = prolog("p(1).\n?- p(X).\n").complete();
    let document = subject.prove();
    let line = document.lines().count() as u32 + 1;
    for (records, fault) in [
        ("learned(-1, 0, []).", "a learned record has"),
        ("learned(99999999999, 0, []).", "a learned record has"),
        ("learned(2, N, []).", "a learned record has"),
        ("learned(2, 0, [1]).", "a learned record has"),
        ("learned(1, 0, [a]).", "a learned record has"),
        ("learned(2, 0, []). nogood(le(1, 1)).", "a nogood is"),
        ("learned(2, 0, []). nogood([le(0, 1)]).", "a nogood is"),
        ("learned(2, 0, []). nogood([le(1, 3, 1)]).", "a nogood is"),
        ("learned(2, 0, []). nogood([lt(1, 1)]).", "a nogood is"),
        ("learned(2, 0, []). nogood([le(1, 1.5)]).", "a nogood is"),
        ("learned(2, 0, []). nogood([le(1, 99999999999999999999)]).", "a nogood is"),
        ("learned(2, 0, []). nogood([le(1, 1)|_]).", "a nogood is"),
    ] {
        let report = subject.check(&format!("{document}{records}\n"));
        expect_fault(&subject, &report, Condition::Justification, fault);
        assert_eq!(report.failures[0].position.map(|position| position.line), Some(line), "{records}");
    }
}

#[test]
fn records_with_extreme_numbers_prove_nothing() {
    let subject = asked(PROJECT).within(BUDGET / 4);
    let (forged, (least, most)) = (ending_at(PROJECT, 80), (i64::MIN, i64::MAX));
    let nogoods = format!("nogood([le(1, {most})]).\nnogood([ge(1, 2, {least})]).\nnogood([ne(3, 3, 1)]).\n");
    let solution = vec![most.to_string(); 31].join(", ");
    let records = format!("learned(4294967295, 4294967295, []).\nlearned(31, 0, [{solution}]).\n{nogoods}");
    expect_fault(
        &subject,
        &subject.check(&format!("{forged}{records}")),
        Condition::Answers,
        "not at its best",
    );
    let subject = asked(&PROJECT.replace("End in 0..180", "End in 0..65"));
    let honest = subject.prove();
    let (steps, records) = split(&honest);
    assert_eq!(outcome(&subject.check(&format!("{steps}learned(31, 0, []).\n{nogoods}{records}"))), "all(0)");
}

#[test]
fn a_claim_may_look_like_a_record_anywhere() {
    let subject = prolog("learned(1, 0, []).\nnogood([]).\n?- learned(A, B, C).\n?- nogood(X).\n");
    let steps = "step(learned(1, 0, []), fact(1), [], []).\nstep(nogood([]), fact(2), [], []).\n";
    let claims = "learned(1, 0, []).\nnogood([]).\n";
    let with_records = subject.complete().prove() + "learned(2, 0, []).\nnogood([]).\n";
    for document in [subject.prove(), format!("{steps}{claims}"), format!("{claims}{steps}"), with_records] {
        for subject in [&subject, &subject.complete()] {
            assert_eq!(subject.accepts(&document, "").claims.len(), 2);
        }
    }
}

#[test]
fn a_sort_carries_unknowns_along_but_does_not_compare_them() {
    let sorted = |goal: &str| {
        let text = format!(
            ":- use_module(library(clpfd)).\nrun(L) :- [X, Y] ins 0..1, X #< Y, {goal}, label([X, Y]).\n"
        );
        let subject = asked(&text);
        outcome(&subject.check(&subject.prove()))
    };
    assert_eq!(sorted("keysort([b-X, a-Y], L)"), "all(1)");
    assert_eq!(sorted("sort(2, @>=, [t(X, 1), t(Y, 2)], L)"), "all(1)");
    assert_eq!(sorted("keysort([Y-a, 0-b], L)"), "propagation");
    assert_eq!(sorted("sort(0, @>=, [t(1, Y), t(1, 0)], L)"), "propagation");
}
