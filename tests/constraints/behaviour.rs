//! How constraints meet the rest of the machine: binding, backtracking, pending goals and proofs.

use hornbook::{Program, Verdict};

use super::{check, library, results, squeezed};

#[test]
fn known_values_are_only_computed() {
    check("R #= 3 + 4 * 5 - 7 // 2 + abs(-1) + 2 ^ 3 + -7 mod 3", &["31"]);
    check("10 #= R + 3", &["7"]);
    check("12 #= 3 * R", &["4"]);
    check("13 #= 3 * R", &[]);
    check("R #= 1 // 0", &[]);
    check("R #= 2 ^ -1", &[]);
    check("2 ^ 70 #> 2 ^ 69, 2 ^ 70 - 1 #= X, R #= X mod 10", &["3"]);
    check("2 ^ 70 #=< 2 ^ 69, R = wrong", &[]);
    check("R #<==> fd_in([1, 5], 1, 4) #\\/ fd_lt(add(1, 1), 2)", &["0"]);
    check("R #= 7 / 2 + sign(-4)", &["2"]);
}

#[test]
fn nothing_overflows() {
    check("R #= 9223372036854775807 + 1", &["9223372036854775808"]);
    check("R #= 4294967296 * 4294967296", &["18446744073709551616"]);
    check("-R #= -4611686018427387904 * 2", &["9223372036854775808"]);
    check("R #= X * X * X, X = 10000000000", &["1000000000000000000000000000000"]);
    check(
        "R #> 2 ^ 64, R #< 2 ^ 64 + 4, R #\\= 2 ^ 64 + 2, label([R])",
        &["18446744073709551617", "18446744073709551619"],
    );
    check("all_different([X, R]), X is 2 ^ 70, R is 2 ^ 70", &[]);
    check(
        "R in 0..1000000000000000000000, R mod 7 #= 3, once(labeling([down], [R]))",
        &["999999999999999999997"],
    );
}

#[test]
fn unification_tells_the_solver() {
    check("X in 1..3, member(X, [0, 2, 4]), R = X", &["2"]);
    check("X in 1..5, Y in 5..9, X = Y, R = X", &["5"]);
    check("X #= Y, X == Y, R = same", &["same"]);
    check("X #\\= Y, X = Y, R = equal", &[]);
    check("X #< Y, X = Y, R = equal", &[]);
    check("all_different([X, _, Y]), X = Y, R = equal", &[]);
    check("R #<==> X #= Y, X = Y", &["1"]);
    check("Y #= X + 1, member(f(X, Y), [f(1, 1), f(2, 3), f(Z, Z)]), R = Y", &["3"]);
    check("freeze(Y, R = woken), X in 1..3, X = Y, X #> 2", &["woken"]);
    check("X in 1..3, freeze(Y, true), Y = X, Y #> 2, R = X", &["3"]);
}

#[test]
fn backtracking_and_exceptions_undo_constraints() {
    check("X in 1..4, (X #> 3 ; X #< 2), R = X", &["4", "1"]);
    check("X in 1..4, \\+ \\+ X #> 2, catch((X #> 1, throw(up)), up, true), fd_dom(X, R)", &["1..4"]);
    check("[X, Y] ins 1..2, label([X]), Y #\\= X, R = X-Y", &["1-2", "2-1"]);
    check("[X, Y] ins 1..3, X #< Y, (once(label([X])) ; X = 2), label([Y]), R = X-Y", &["1-2", "1-3", "2-3"]);
}

#[test]
fn waiting_goals_prune_the_search() {
    let model = "length(L, 40), L ins 1..3, L = [X, Y|_], dif(X, Y)";
    for (options, first) in [("", "1-2"), ("ff, bisect", "1-2"), ("down, enum", "3-2")] {
        check(&format!("{model}, once(labeling([{options}], L)), R = X-Y"), &[first]);
    }
    check("[X, Y] ins 1..2, dif(X, Y), labeling([max(X)], [X, Y]), R = X-Y", &["2-1", "1-2"]);
}

#[test]
fn constraints_outlive_garbage_collection() {
    let text = ":- use_module(library(clpfd)).
        churn(0).
        churn(N) :- N #> 0, length(_, 200), M #= N - 1, churn(M).";
    let goal = "[X, Y] ins 1..2, X + Y #= Z, churn(20000), label([X]), churn(20000), Y = 2, R = Z";
    assert_eq!(results(&Program::load(text).unwrap(), goal).unwrap(), ["3", "4"]);
}

#[test]
fn answers_show_what_is_pending() {
    for (goal, expected) in [
        ("X #> 3, X #< 7", vec!["A in 4..6"]),
        ("X #\\= 3", vec!["A in inf..2\\/4..sup"]),
        ("X #< Y", vec!["A #< B"]),
        ("[X, Y] ins 0..5, X + 2 * Y #= 7", vec!["A in 1..5", "B in 1..3", "A + 2*B #= 7"]),
        ("X in 1..2, Y in 5..6, X #< Y, X #\\= Y", vec!["A in 1..2", "B in 5..6"]),
        ("B #<==> X #= 3", vec!["A in 0..1", "B #= 3 #<==> A"]),
        ("all_distinct([X, Y, Z])", vec!["all_distinct([A, B, C])"]),
    ] {
        let answer = library().solve_once(goal).unwrap().unwrap();
        let pending: Vec<_> = answer.pending().map(|goal| squeezed(&goal.to_string())).collect();
        assert_eq!(pending, expected.into_iter().map(squeezed).collect::<Vec<_>>(), "{goal}");
    }
}

#[test]
fn labeling_counts_choices_and_failures() {
    let mut query = library().query("length(L, 3), L ins 1..2, all_different(L), label(L)").unwrap();
    assert!(query.next().is_none());
    assert_eq!((query.statistics().choices, query.statistics().failures), (1, 2));
}

#[test]
fn the_search_can_be_followed_step_by_step() {
    check(
        "[X, Y, Z] ins 1..2, W in 1..2, all_different([X, Y]), X #\\= Z, Y + W #\\= Z + 1,
         clpfd:'$labeling_events'([], [W, X], R)",
        &[
            "chose(1,#=,1,1)",
            "failed(2,#=,1,2)",
            "failed(2,#\\=,1,2)",
            "chose(1,#\\=,1,1)",
            "chose(2,#=,1,2)",
            "solution",
            "chose(2,#\\=,1,2)",
            "solution",
        ],
    );
    check(
        "[X, Y] ins 1..3, X #\\= Y, \\+ [X, Y] ins 2..2, clpfd:'$fd_culprit'(G), X-Y = 1-3, R = G",
        &["1#\\=3"],
    );
}

#[test]
fn each_constraint_is_one_checked_step() {
    for goal in [
        "X in 1..9, X * X #= 49",
        "[X, Y] ins 0..3, X #> 1 #==> Y #= 0 #\\/ Y #= X, once(labeling([max(X + Y)], [X, Y]))",
        "L = [_, _, _], L ins 1..3, all_distinct(L), chain(L, #>), sum(L, #=, 6), element(1, L, 3)",
        "L = [_, _, _], circuit(L), global_cardinality(L, [1-1, 2-1, 3-1]), lex_chain([[3, 0, 0], L])",
        "tuples_in([[X, Y]], [[1, 2], [3, 0]]), scalar_product([2, 1], [X, Y], #>, 5), zcompare(O, X, Y)",
        "[A, B] ins 0..2, cumulative([task(A, 2, _, 1, _), task(B, 1, _, 1, b)]), label([A, B])",
        "[A, B] ins 0..2, serialized([A, B], [2, 1]), disjoint2([r(A, 1, 0, 1), r(B, 1, 0, 1)]), label([A, B])",
        "L = [_, _], automaton(L, [source(a), sink(c)], [arc(a, 0, b), arc(b, 1, c)])",
    ] {
        let report = library().prove(goal).unwrap().report;
        assert_eq!((report.verdict(), report.claims() > 0), (Verdict::Checked, true), "{goal}: {report}");
    }
    assert_eq!(library().prove("X #> 3").unwrap().report.verdict(), Verdict::CheckedWithObligations);
}

#[test]
fn the_rule_language_reaches_the_same_solver() {
    let text = "implied_by(pair([X, Y]), [fd_in([X, Y], 1, 4), fd_eq(X * Y, 4), all_different([X, Y]), label([X, Y])])\n";
    assert_eq!(results(&Program::load(text).unwrap(), "pair(R)").unwrap(), ["[1,4]", "[4,1]"]);
}
