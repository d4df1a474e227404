//! Exact amounts and dates in arithmetic, in matching and in print.

use kernel::data::decimal_of_float;
use kernel::term::Number;

use crate::{Files, answers, load, values};

const CLAIMS: Files = &[(
    "claim.csv",
    "id,amount,day\nc1,16.10,2026-01-15\nc2,48.20,2026-02-28\nc3,35.70,2025-12-31\nc4,19.99,2026-03-01\nc5,500.00,2026-01-15\n",
)];

const PROLOG: &str = ":- facts_from('claim.csv').
price(19.99).
amount(I, A) :- claim(I, A, _).
priced(I) :- price(P), amount(I, P).
total(T) :- aggregate_all(sum(A), (claim(amount=A), A < 100), T).
taxed(I, T) :- amount(I, A), T is A * 1.5.";

#[test]
fn amounts_are_exact_and_match_their_literals() {
    let program = load(PROLOG, CLAIMS);
    let cases = [
        ("total(X)", "119.99"),
        ("claim(X, 19.99, _)", "c4"),
        ("claim(id=X, amount=500.00)", "c5"),
        ("amount(X, 16.10)", "c1"),
        ("priced(X)", "c4"),
        ("total(119.99), X = yes", "yes"),
        ("amount(X, A), A == 48.2", "c2"),
        ("amount(X, A), memberchk(A, [35.7, 19.99])", "c3 c4"),
        ("amount(X, A), A >= 19.99, A =< 19.99", "c4"),
        ("amount(X, A), A > 500.00", ""),
        ("taxed(c5, X)", "750.0"),
        ("taxed(X, 750.0)", "c5"),
        ("amount(c1, A), X is A / 3", "161r30"),
        ("amount(c5, A), X is A / 3", "500r3"),
        ("amount(c5, A), A / 7 * 7 =:= A, A / 5000 + A / 2500 =:= 3 / 10, X = yes", "yes"),
        ("amount(X, A), B is A / 1000, B == 0.5", "c5"),
        ("aggregate_all(sum(A / 1000), amount(_, A), X)", "0.61999"),
        ("R = 0.5, Y is R * 3, X is Y / 2, X = 0.75", "0.75"),
        ("X is 7 / 2, X = 3.5", "3.5"),
        ("taxed(c5, T), X is T / 2, X = 375.0", "375.0"),
        ("amount(c1, A), X is -A / 1000", "-0.0161"),
        ("amount(c1, A), format(atom(X), '~w ~2f ~q', [A, A, A])", "'16.1 16.10 161r10'"),
        ("amount(c1, A), atomic_list_concat([over, A], ' ', X)", "'over 16.1'"),
    ];
    for (goal, expected) in cases {
        assert_eq!(values(&program, goal).join(" "), expected, "{goal}");
    }
    let proof = program.prove("total(T)").unwrap();
    assert!(proof.document.contains("\ntotal(11999r100).\n"));
    assert!(proof.report.to_string().contains("\ntotal(119.99).\n"));
}

#[test]
fn a_literal_is_matched_inside_lists_structures_and_closures() {
    let bodies = [
        ("prices(L), amount(X, A), member(A, L)", "c4"),
        ("band(upto(A)), amount(X, A)", "c4"),
        ("findall(I-A, amount(I, A), L), msort(L, S), member(X-19.99, S)", "c4"),
        ("amount(X, A), f(X, A) = f(_, 19.99)", "c4"),
        ("amount(X, A), nth1(_, [19.99], A)", "c4"),
        ("call(amount, X, 19.99)", "c4"),
        ("cutoff(C), claim(id=X, day=D), D > C", "c4"),
        ("amount(c5, A), B = x-A, B = _-C, X is C - 1.0", "499.0"),
    ];
    for (body, expected) in bodies {
        let text =
            format!("{PROLOG}\nprices([19.99]). band(upto(19.99)). cutoff('2026-02-28').\np(X) :- {body}.");
        assert_eq!(values(&load(&text, CLAIMS), "p(X)").join(" "), expected, "{body}");
    }
}

#[test]
fn a_literal_that_only_a_typed_goal_brings_to_a_column_is_warned_of() {
    let program = load(&format!("{PROLOG}\nfee(16.10)."), CLAIMS);
    let warnings = |goal: &str| crate::described(&program.goal_warnings([goal.to_owned()]).unwrap());
    crate::assert_says(&warnings("fee(F), amount(I, F)"), "16.1 matches no cell");
    assert_eq!(warnings("fee(F), price(P), amount(I, P), P > F"), [""; 0]);
}

#[test]
fn the_rule_language_computes_with_amounts() {
    let program = load("facts_from('claim.csv')", CLAIMS);
    let cases = [
        ("int(A * 100)", "1999"),
        ("round(A, 1)", "20"),
        ("round(A / 2, 2)", "10"),
        ("round(A / 3, 2)", "6.66"),
        ("round(A, -1)", "20"),
        ("A // 3", "6"),
        ("int(A) / 3", "19r3"),
        ("int(A) / 2.0", "9.5"),
        ("-A % 3", "1.01"),
        ("A ** 2", "399.6001"),
        ("max(A, 7)", "19.99"),
        ("A + 0.0", "19.99"),
    ];
    for (expression, expected) in cases {
        assert_eq!(
            values(&program, &format!("claim('c4', A, _), is_(X, {expression})")),
            [expected],
            "{expression}"
        );
    }
    assert_eq!(values(&program, "claim(id=X, amount=A), eq(A, 19.99)"), ["'c4'"]);
}

#[test]
fn amounts_that_a_forward_rule_rejects_are_collected() {
    let rows: String = (0..6000).map(|row| format!("{row}.25\n")).collect();
    let text = "facts_from('t.csv')\nimplies(t(A), seen(A))\nimplies([seen(A), A < 0], low(A))";
    let program = load(text, &[("t.csv", &format!("a\n{rows}"))]);
    let request = crate::common::limited(|limits| limits.inferences = Some(100_000)).goal("low(A)");
    assert!(program.query(request).unwrap().next().is_none());
}

#[test]
fn every_amount_equals_the_float_that_is_written_like_it() {
    let floats =
        (1..30_000).map(|cents| f64::from(cents) / 100.0).chain([0.1 + 0.2, 1.234_567_890_123_456_7e-7]);
    for float in floats {
        let exact = decimal_of_float(float).unwrap().as_number().unwrap();
        assert!(exact.compare(&Number::Float(float)).is_eq(), "{float}");
        assert!(exact.compare(&Number::Float(float.next_up())).is_lt(), "{float}");
    }
}

#[test]
fn a_program_without_tables_shows_rationals_as_they_are_read() {
    assert_eq!(answers(&load(":- true.\np(X) :- X is 1 rdiv 4.", &[]), "p(X)"), ["p(1r4)"]);
}

#[test]
fn dates_compare_subtract_and_fit_the_date_predicates() {
    let program = load(PROLOG, CLAIMS);
    let cases = [
        ("claim(id=X, day=D), D < date(2026, 1, 1)", "c3"),
        ("claim(id=X, day=D), D @> date(2026, 2, 1)", "c2 c4"),
        ("claim(id=X, day=D), D @> '2026-02-28'", "c4"),
        ("claim(id=X, day=D), D >= '2026-02-28'", "c2 c4"),
        ("claim(id=X, day='2026-01-15')", "c1 c5"),
        ("claim(c2, _, A), claim(c4, _, B), X is B - A", "1"),
        ("claim(c1, _, D), day_of_the_week(D, X)", "4"),
        ("aggregate_all(max(D), claim(day=D), X)", "date(2026, 3, 1)"),
        ("X is date(2025, 13, 32) - date(2026, 2, 1)", "0"),
    ];
    for (goal, expected) in cases {
        assert_eq!(values(&program, goal).join(" "), expected, "{goal}");
    }
    let rules = load("facts_from('claim.csv')", CLAIMS);
    assert_eq!(values(&rules, "claim(id=X, day=D), date(2026, 3, 1) - D > 50"), ["'c3'"]);
}
