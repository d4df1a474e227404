//! Rational numbers in proofs.

use crate::support::{prolog, rules};

const SHARES: &str = "
    :- table total/2.
    share(ann, 1r2). share(bob, 1r3). share(cy, 1r6).
    total(0, 0).
    total(N, Sum) :- N > 0, M is N - 1, total(M, Before), Sum is Before + 1 rdiv N.
    large(Who) :- share(Who, Part), rational(Part), Part > 0.25, \\+ integer(Part).
";

#[test]
fn they_are_written_read_back_and_recomputed() {
    for goal in ["total(5, S)", "large(W)", "share(W, 1r3)", "rational(-2r6, N, D)", "X is -(1r3) - -1r2"] {
        prolog(SHARES).asked(goal).proves("");
        prolog(SHARES).asked(goal).complete().proves("");
    }
}

#[test]
fn a_wrong_one_is_rejected() {
    let subject = prolog(SHARES).asked("total(3, S)");
    let document = subject.prove();
    for wrong in ["11r7", "1.8333333333333333"] {
        assert!(!subject.check(&document.replace("11r6", wrong)).is_valid(), "{wrong}");
    }
}

#[test]
fn the_rule_language_can_show_one() {
    let subject = rules("").asked("sum_list([-1r2, 1r3], X)");
    assert!(subject.prove().contains("-1r6"));
    subject.proves("");
}
