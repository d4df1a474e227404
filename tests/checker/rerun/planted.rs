//! Bugs that an engine might have, each caught by C10.
//!
//! The engine has no switch for them. It runs a neighbour of the program that behaves as the bug would, and the
//! proof is edited to speak of the real program.

use kernel::check::{Condition, Verdict};

use super::{honest, outcome, shown};
use crate::support::{Subject, prolog, rules};

/// The neighbour has `buggy` where the program has `real`. No condition but C10 may object, and for this `fault`.
#[track_caller]
fn caught(subject: &Subject, [real, buggy]: [&str; 2], fault: &str) {
    assert!(subject.text().contains(real) && !subject.text().contains(buggy));
    assert_eq!(honest(subject, &subject.complete().prove()).verdict(), Verdict::Checked);
    let neighbour = subject.complete().with_text(&subject.text().replace(real, buggy));
    let report = subject.complete().check(&neighbour.prove().replace(buggy, real));
    assert_eq!(outcome(&report), Condition::Answers.id(), "{}", shown(subject, &report));
    assert!(report.failures[0].detail.contains(fault), "{}", shown(subject, &report));
}

const COLOURS: &str = "colour(red). colour(green). colour(blue). warm(red).
    cool(C) :- colour(C), \\+ warm(C).
    colours(N) :- findall(C, colour(C), Cs), length(Cs, N).
    favourite(C) :- colour(C), !, atom(C).
    pick(C) :- once(colour(C)).";

#[test]
fn a_clause_is_lost() {
    let lost = ["colour(green).", "colour(green) :- fail."];
    caught(&prolog(COLOURS).asked("colour(C)"), lost, "colour(green) is not among");
    caught(&prolog(COLOURS).asked("colour(green)"), lost, "colour(green) is not among");
}

#[test]
fn a_clause_is_lost_under_a_collection_or_a_negation() {
    caught(&prolog(COLOURS).asked("colours(N)"), ["colour(blue).", "colour(blue) :- fail."], "colours(3)");
    caught(&prolog(COLOURS).asked("cool(C)"), ["warm(red).", "warm(red) :- fail."], "does not give this");
}

#[test]
fn a_commit_is_ignored() {
    let subject = prolog("p(1). p(2).\nq(X) :- p(X), !, X > 0.").asked("q(X)");
    caught(&subject, ["!", "otherwise"], "does not give this");
    caught(&prolog(COLOURS).asked("pick(C)"), ["once(", "call("], "does not give this");
}

#[test]
fn a_cut_goes_too_far() {
    let subject = prolog("p(1). p(2).\nq(X) :- call(p(X)).").asked("q(X)");
    caught(&subject, ["call(", "once("], "q(2) is not among");
}

#[test]
fn an_answer_is_given_twice() {
    let subject = prolog("p(1).\np(2) :- fail.\nq(a) :- p(_).").asked("q(X)").complete();
    let twice = subject.prove().replace("\nq(a).\n", "\nq(a).\nq(a).\n").replace("1, 1, all", "1, 2, all");
    let report = subject.check(&twice);
    assert_eq!(outcome(&report), "C10");
    assert!(report.failures[0].detail.contains("not this often"));
}

const COINS: &str = ":- use_module(library(clpfd)).
    pay(Fives, Twos) :- Fives in 0..9, Twos in 0..20, 5 * Fives + 2 * Twos #= 33.
    ways(Fives, Twos) :- pay(Fives, Twos), label([Fives, Twos]).
    fewest(Count) :- pay(Fives, Twos), Count #= Fives + Twos, once(labeling([min(Count)], [Fives, Twos])).
    in_order(Fives) :- pay(Fives, Twos), labeling([up], [Fives, Twos]).
    any_order(Fives) :- pay(Fives, Twos), labeling([ff], [Fives, Twos]).";

#[test]
fn a_value_is_pruned_from_a_domain() {
    caught(&prolog(COINS).asked("ways(F, T)"), ["0..9", "2..9"], "ways(1, 14) is not among");
    caught(&prolog(COINS).asked("ways(5, T)"), ["0..9", "0..4"], "ways(5, 4) is not among");
    caught(&prolog(COINS).asked("any_order(F)"), ["0..9", "0..4"], "any_order(5) is not among");
}

#[test]
fn the_optimum_is_missed() {
    caught(&prolog(COINS).asked("fewest(N)"), ["0..9", "0..4"], "fewest(9) is not among");
    caught(&prolog(COINS).asked("fewest(N)"), ["min(", "max("], "fewest(9) is not among");
}

#[test]
fn an_optimum_missed_in_a_free_order_fails_a_complete_check() {
    let free = COINS.replace("[min(", "[ff, min(");
    let proof =
        prolog(&free.replace("0..9", "0..4")).asked("fewest(N)").complete().prove().replace("0..4", "0..9");
    let subject = prolog(&free).asked("fewest(N)");
    assert_eq!(outcome(&subject.complete().check(&proof)), "C10");
    subject.accepts(&proof, "commit:free_order");
}

#[test]
fn values_are_tried_in_the_wrong_order() {
    caught(&prolog(COINS).asked("in_order(F)"), ["[up]", "[down]"], "earlier");
}

#[test]
fn a_table_is_completed_too_early() {
    let paths = ":- table path/2.\nedge(a, b). edge(b, c). edge(c, a).\npath(X, Y) :- edge(X, Y).
        path(X, Y) :- path(X, Z), edge(Z, Y).\nreach(N) :- aggregate_all(count, path(a, _), N).";
    let lost = ["edge(b, c).", "edge(b, c) :- fail."];
    caught(&prolog(paths).asked("path(a, Y)"), lost, "is not among");
    caught(&prolog(paths).asked("reach(N)"), lost, "reach(3) is not among");
}

const ROADS: &str = "fact(road(1, 2), road(2, 3), road(3, 4))
implies(road(X, Y), way(X, Y))
implies([way(X, Y), road(Y, Z)], way(X, Z))
implies([road(X, _), not_(way(X, 4))], cut_off(X))
implies(road(X, 2), start(X))
";

#[test]
fn a_derived_fact_is_lost() {
    let lost = ["[way(X, Y), road(Y, Z)]", "['fail', way(X, Y), road(Y, Z)]"];
    caught(&rules(ROADS).asked("way(1, Y)"), lost, "way(1, 3) is not among");
    caught(&rules(ROADS).asked("cut_off(X)"), lost, "does not give this");
    caught(&rules(ROADS), lost, "way(1, 3) is not among");
}
