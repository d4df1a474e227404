//! Proofs of many answers, whose derivations have parts in common.

use crate::support::prolog;

#[test]
fn a_goal_that_is_derived_again_keeps_its_step() {
    let text = "down(0).\ndown(N) :- N > 0, M is N - 1, down(M).\np(N) :- between(1, 300, N), down(N).";
    let subject = prolog(text).asked("p(N)");
    assert_eq!(subject.proves("").claims.len(), 300);
    // For each answer: p, between, down, a comparison and a subtraction.
    assert_eq!(subject.read(&subject.prove()).steps.len(), 300 * 5 + 1);
}

#[test]
fn what_follows_another_derivation_of_a_goal_is_read_in_its_place() {
    let text = "q :- a.\nq :- b, b, a.\nq :- (b ; a, b).\na.\nb :- a.\nr(1).\nr(2) :- q.\np(X, Y) :- q, r(X), q, r(Y).";
    let subject = prolog(text).asked("p(X, Y)");
    assert_eq!(subject.proves("").claims.len(), 4 * 5 * 4 * 5);
}

#[test]
fn answers_have_variables_of_their_own() {
    let subject = prolog("p(N, f(X, _), X) :- between(1, 3, N).").asked("p(N, T, X)");
    subject.proves("");
    assert_eq!(subject.try_read(&subject.prove()).unwrap().variables, 6);
}

#[test]
fn the_rerun_does_not_count_up_to_each_answer() {
    let counted = prolog("p(N) :- between(1, 3000, N), nonvar(N).").asked("p(N)");
    let grown = prolog("p(N) :- length(_, N), nonvar(N), N >= 3000.").asked("p(N)");
    for (subject, answers) in [(counted, 3000), (grown, 1)] {
        let report = subject.within(300_000).check(&subject.try_prove(Some(answers)).unwrap());
        assert!(report.is_valid() && report.obligations.is_empty(), "{}", report.text(&subject.theory));
    }
}

#[test]
fn a_later_count_is_no_answer_once_the_first_is_taken() {
    for counter in ["between(0, 5, N)", "length(_, N)"] {
        for body in ["#, N >= @, !", "once((#, N >= @))", "(#, N >= @ -> true ; fail)"] {
            let text = format!("p(N) :- {}.", body.replace('#', counter));
            let other = prolog(&text.replace('@', "3")).asked("p(N)").prove();
            let subject = prolog(&text.replace('@', "2")).asked("p(N)");
            assert!(subject.check(&subject.prove()).is_valid());
            let forged = other.replace(">= 3", ">= 2").replace(">=3", ">=2");
            let report = subject.check(&forged);
            let conditions: Vec<_> = report.failures.iter().map(|failure| failure.condition.id()).collect();
            assert_eq!(conditions, ["C6"], "{text}");
        }
    }
}
