//! Random programs give the same answers compiled as under a plain interpreter written in Prolog,
//! in each way that the compiler can compile them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{limited, load, outcomes};

const INTERPRETER: &str = "
    solve(Goal) :- body(Goal, Cut), ( Cut == cut -> !, fail ; true ).
    % Gives the solutions, and then `cut` if backtracking reaches a cut.
    body(!, Cut) :- !, ( Cut = no ; Cut = cut ).
    body((A, B), Cut) :- !, body(A, First), ( First == cut -> Cut = cut ; body(B, Cut) ).
    body((If -> Then ; Else), Cut) :- !, ( solve(If) -> body(Then, Cut) ; body(Else, Cut) ).
    body((A ; B), Cut) :- !, ( body(A, Cut) ; body(B, Cut) ).
    body(\\+ Goal, no) :- !, \\+ solve(Goal).
    body(findall(X, Goal, List), no) :- !, findall(X, solve(Goal), List).
    body(Goal, no) :- \\+ \\+ (functor(Goal, Name, 3), functor(Head, Name, 3), rule(Head, _)), !,
        rule(Goal, Body), body(Body, Cut), ( Cut == cut -> !, fail ; true ).
    body(Goal, no) :- call(Goal).
";

fn variable() -> impl Strategy<Value = String> {
    prop::sample::select(vec!["A", "B", "C", "D", "E", "_"]).prop_map(str::to_owned)
}

fn term() -> impl Strategy<Value = String> {
    let constant = prop::sample::select(vec!["0", "1", "2", "a", "[]", "1.5"]).prop_map(str::to_owned);
    prop_oneof![5 => variable(), 2 => constant].prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            3 => variable(),
            1 => (inner.clone(), inner.clone()).prop_map(|(head, tail)| format!("[{head}|{tail}]")),
            1 => (inner.clone(), inner).prop_map(|(left, right)| format!("f({left}, {right})")),
        ]
    })
}

fn head(predicate: usize) -> impl Strategy<Value = String> {
    (term(), term(), term()).prop_map(move |(a, b, c)| format!("p{predicate}({a}, {b}, {c})"))
}

/// Calls only predicates with lower numbers, so every program ends.
fn body(predicate: usize) -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        5 => (0..predicate).prop_flat_map(head),
        3 => (variable(), term()).prop_map(|(left, right)| format!("{left} = {right}")),
        1 => (variable(), prop::sample::select(vec!["==", "\\==", "\\="]), term()).prop_map(|(a, op, b)| format!("{a} {op} {b}")),
        1 => (prop::sample::select(vec!["var", "nonvar", "atomic"]), variable()).prop_map(|(test, x)| format!("{test}({x})")),
        1 => Just("(integer(A), integer(B) -> C is A + B, A < C ; true)".to_owned()),
        1 => Just("!".to_owned()),
    ];
    leaf.prop_recursive(3, 10, 3, |goal| {
        prop_oneof![
            5 => (goal.clone(), goal.clone()).prop_map(|(a, b)| format!("({a}, {b})")),
            2 => (goal.clone(), goal.clone()).prop_map(|(a, b)| format!("(true, {a} ; {b})")),
            3 => (goal.clone(), goal.clone(), goal.clone()).prop_map(|(a, b, c)| format!("({a} -> {b} ; {c})")),
            1 => goal.clone().prop_map(|a| format!("\\+ ({a})")),
            1 => (variable(), goal).prop_map(|(x, a)| format!("findall({x}, ({a}), F), length(F, N), E = N")).prop_map(|it| format!("({it})")),
        ]
    })
}

fn program() -> impl Strategy<Value = Vec<(String, String)>> {
    let facts = prop::collection::vec((head(0), Just("true".to_owned())), 2..5);
    let rules = |predicate| prop::collection::vec((head(predicate), body(predicate)), 1..4);
    (facts, rules(1), rules(2)).prop_map(|(facts, first, second)| [facts, first, second].concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn compiled_programs_agree_with_an_interpreter(clauses in program(), goal in head(2)) {
        let written = |form: fn(&(String, String)) -> String| {
            format!(":- set_prolog_flag(occurs_check, true).\n{}", clauses.iter().map(form).collect::<String>())
        };
        let answers = |text: &str, call: &str| {
            let request = limited("t(X)", |limits| limits.inferences = Some(2_000_000)).max_answers(50);
            outcomes(&load(&format!("{text}\nt(X) :- X = {goal}, {call}.")), request)
        };
        let expected = answers(&(written(|(head, body)| format!("rule({head}, {body}).\n")) + INTERPRETER), "solve(X)");
        let plain = written(|(head, body)| format!("{head} :- {body}.\n"));
        for extra in ["", "waits :- freeze(_, true).\n", ":- dynamic p0/3, p1/3, p2/3.\n"] {
            prop_assert_eq!(&answers(&format!("{extra}{plain}"), "X"), &expected, "{}{}", extra, plain);
        }
        let proof = load(&plain).prove(hornbook::Request::from(goal.as_str()).max_answers(20)).unwrap();
        prop_assert!(proof.report.is_valid(), "{}\n{}\n{}", plain, proof.document, proof.report);
    }
}
