//! One posting, or one run of a propagator, cannot pause. It must still meet the limits.

use std::cell::Cell;

use hornbook::{Error, Limit, Limits, Program, Request, stop_when};

use crate::check;

const MODELS: &str = ":- use_module(library(clpfd)).
    integers(Count, Low, High, List) :- length(List, Count), List ins Low..High.
    evens(Count, List) :- findall(Even, (between(1, Count, I), Even is 2 * I), List).
    holed(Count, Set) :- evens(Count, Evens), list_to_fdset(Evens, Set).
    rows(Count, Rows) :- findall([I, I], between(1, Count, I), Rows).
    pairs(Count, Tuples) :- findall([_, _], between(1, Count, _), Tuples).
    keys(Count, Pairs) :- findall(Key-_, between(1, Count, Key), Pairs).
    copies(Count, Item, List) :- length(List, Count), maplist(=(Item), List).
";

fn count_within(memory_mb: u64, goal: &str) -> Result<u64, Error> {
    let mut limits = Limits::default();
    limits.memory_mb = memory_mb;
    Program::load(MODELS).unwrap().count(Request::new().goal(goal).limits(limits))
}

#[test]
fn a_constraint_that_would_take_the_square_of_its_size_is_refused() {
    let goals = [
        "length(L, 20000), circuit(L)",
        "integers(20000, 1, 19999, L), all_distinct(L)",
        "integers(20000, 0, 50000, L), evens(20000, E), append(E, L, All), all_different(All)",
        "holed(20000, S), length(L, 20000), L ins S",
        "length(L, 20000), keys(20000, K), global_cardinality(L, K)",
        "pairs(20000, T), rows(20000, R), tuples_in(T, R)",
        "pairs(5000, T), rows(5000, R), tuples_in(T, R) #<==> _",
        "numlist(1, 20000, Row), copies(20000, Row, R), length(T, 20000), tuples_in([T], R)",
        "holed(20000, S), X in S, copies(20000, X, L), element(_, L, _)",
        "length(L, 3000), copies(3000, 1, D), serialized(L, D)",
    ];
    for goal in goals {
        assert!(matches!(count_within(32, goal), Err(Error::Limit(Limit::Memory(32)))), "{goal}");
    }
}

#[test]
fn the_memory_limit_is_neither_caught_nor_taken_for_failure() {
    for goal in ["catch(circuit(L), _, true)", "\\+ circuit(L)", "(circuit(L) -> true ; true)"] {
        let outcome = count_within(32, &format!("length(L, 20000), {goal}"));
        assert!(matches!(outcome, Err(Error::Limit(Limit::Memory(32)))), "{goal}");
    }
}

#[test]
fn a_deadline_is_tested_within_one_run_of_a_propagator() {
    let program = Program::load(MODELS).unwrap();
    let mut query = program.query("integers(1500, 1, 1499, L), all_distinct(L)").unwrap();
    let tests = Cell::new(0);
    let is_late = move || tests.replace(tests.get() + 1) > 5;
    assert!(stop_when(is_late, || query.next()).is_none());
}

#[test]
fn a_long_circuit_sees_through_its_ranges() {
    let halves = "length(A, 100), length(B, 101), A = [Out|As], B = [Back|Bs], As ins 1..100, Bs ins 101..201, append(A, B, L)";
    let outcome = |bridges: &str| format!("{halves}, {bridges}, (circuit(L) -> R = yes ; R = no)");
    check(&outcome("Out in 1..100, Back in 101..201"), &["no"]);
    check(&outcome("Out in 1..101, Back in 100..201"), &["yes"]);
    check("length(L, 130), circuit(L), once(label(L)), sum_list(L, R)", &["8515"]);
}

#[test]
fn a_contradiction_over_infinite_domains_ends_and_shows_once_they_are_finite() {
    let program = Program::load(MODELS).unwrap();
    for cycle in [
        "Y #>= X + 3, X #> Y",
        "Y #= 2 * X, X #= Y + 1",
        "X #> abs(X)",
        "X #> X * X",
        "X #> 2 ^ X",
        "Y #= X ^ X, X #> Y",
        "Y #> 0, sum([X, Y], #<, X)",
        "element(I, [Y, Z], X), Y #> X, Z #> X, label([I])",
    ] {
        let goal = format!("findall(X, (X #> 1, {cycle}, X #< 50, label([X])), R)");
        check(&goal, &["[]"]);
        for goal in [goal, format!("X #> 1, {cycle}, B in 0..1, label([B])")] {
            assert!(program.prove(Request::from(&*goal).complete(true)).unwrap().report.is_valid(), "{goal}");
        }
    }
}
