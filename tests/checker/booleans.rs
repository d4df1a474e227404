//! Boolean constraints are recomputed where their variables have values, and otherwise are obligations.

use crate::support::prolog;

const ISLAND: &str = "
    :- use_module(library(clpb)).
    knights(A, B) :- sat(A =:= ~A + B).
    two([A, B, C]) :- sat(card([2], [A, B, C])), labeling([A, B, C]).
";

#[test]
fn a_formula_with_values_is_recomputed() {
    for goal in ["knights(A, B)", "two(Bits)", "sat(*([X, Y # 1, +([Y, Z]), X >= Y, Y < Z]))"] {
        prolog(ISLAND).asked(goal).proves("");
    }
}

#[test]
fn any_other_is_an_obligation() {
    prolog(ISLAND).asked("sat(X + Y)").proves("assumed:pending");
    prolog(ISLAND).asked("sat(X^(X * Y)), X = 0").proves("assumed:timing");
    prolog(ISLAND).asked("F = A * B, sat(F)").proves("commit:unsupported");
    prolog(ISLAND).asked("sat_count(X + Y, N)").proves("assumed:not_repeatable");
}

#[test]
fn a_false_formula_is_rejected() {
    let subject = prolog(ISLAND).asked("sat(X # Y)");
    subject.accepts("sat(0 # 1).\nstep(sat(0 # 1), builtin, [], []).\n", "");
    for formula in ["1 # 1", "2 # 1", "a # 1"] {
        let document = format!("sat({formula}).\nstep(sat({formula}), builtin, [], []).\n");
        subject.rejects(&document, "C5@0");
    }
}
