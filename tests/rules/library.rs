//! The library evaluates its caller's expressions as the rule language does.

use hornbook::{Error, Request};

use crate::{answers, load, run};

const FACTS: &str = "fact(line('pen', 2, 100), line('desk', 90, 1), line('ink', 5, 2))\n";

/// Each line is a body, ` ==> `, and the values of `R`. The proof of each is checked.
fn assert_results(table: &str) {
    for line in table.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (body, expected) = line.split_once(" ==> ").unwrap();
        let found = answers(&format!("{FACTS}implied_by(r(R), [{body}])\nquery(r(R))"));
        let expected: Vec<_> = expected.split(" ; ").map(|value| format!("r({value})")).collect();
        assert_eq!(found, expected, "{body}");
    }
}

#[test]
fn summaries() {
    assert_results(
        "
        aggregate_all(sum(P * Q), line(_, P, Q), R) ==> 300
        aggregate_all(sum(P / 2), line(_, P, _), R) ==> 48.5
        aggregate_all(sum(-P // 2), line(_, P, _), R) ==> -49
        aggregate_all(max(P * Q, I), line(I, P, Q), R) ==> max(200, 'pen')
        aggregate_all(min(P / Q, I), line(I, P, Q), R) ==> min(0.02, 'pen')
        aggregate_all(r(count, max(P ** 2), min(round(P / Q))), line('ink', P, Q), R) ==> r(1, 25, 2)
        aggregate_all(sum(P / 2), P, line(_, P, _), R) ==> 48.5
        aggregate(max(P / Q), line('ink', P, Q), R) ==> 2.5
        call(aggregate_all(sum(P / Q), line('ink', P, Q)), R) ==> 2.5
        ",
    );
}

#[test]
fn lists_and_text() {
    assert_results(
        "
        line('ink', P, Q), sum_list([P / Q, P * Q], R) ==> 12.5
        line('ink', P, Q), max_list([P / Q, Q], R) ==> 2.5
        line('ink', P, Q), min_list([P, round(P / Q), P % 3.5 + 1], R) ==> 2
        line('ink', P, Q), maplist(sum_list, [[P / Q], [-P // Q]], R) ==> [2.5, -3]
        line('ink', P, Q), abs(-P / Q, R) ==> 2.5
        line('ink', P, Q), format(atom(R), '~2f ~d', [P / Q, P * Q]) ==> '2.50 10'
        line('ink', P, Q), with_output_to(atom(R), tab(P // Q)) ==> '  '
        line('ink', P, Q), flag('k', _, P / Q), flag('k', R, R) ==> 2.5
        line('ink', P, Q), struct('>', P / Q, 2), unify(R, 1) ==> 1
        ",
    );
}

#[test]
fn the_librarys_own_expressions_stay_prologs() {
    assert_results(
        "
        divmod(-7, 2, Q, M), unify(R, [Q, M]) ==> [-4, 1]
        nth_integer_root_and_remainder(3, -30, N, M), unify(R, [N, M]) ==> [-3, -3]
        empty_assoc(A), put_assoc(2, A, 0, B), put_assoc(1, B, 0, C), assoc_to_keys(C, R) ==> [1, 2]
        random_between(4, 4, R) ==> 4
        in_module('system', is_(R, abs(div(7, 2)))) ==> 3.5
        ",
    );
}

#[test]
fn constraints() {
    assert_results(
        "
        fd_in(R, -9, 0), sum([-1, -1], '#=', R // 2), label([R]) ==> -4 ; -3
        fd_in(R, 0, 9), scalar_product([2], [9], '#=', 2 * R ** 2), label([R]) ==> 3
        fd_in(R, -3, 3), once(labeling([min((R - 2) * (R - 2))], [R])) ==> 2
        fd_in(X, -9, 0), fd_eq(X // 2, -2), findall(X, true, [R]), label([R]) ==> -4 ; -3
        ",
    );
}

#[test]
fn what_has_no_value_is_an_error() {
    let program = load(FACTS);
    for (goal, error) in [
        ("aggregate_all(max(I), line(I, _, _), R)", "type_error('evaluable'"),
        ("aggregate_all(min(P * I, I), line(I, P, _), R)", "type_error('evaluable'"),
        ("aggregate(max(P / 0), line('ink', P, _), R)", "zero_divisor"),
        ("sum_list([[1], [2]], R)", "type_error('evaluable'"),
        ("max_list([1, 'inf'], R)", "type_error('evaluable'"),
        ("unify(X, 7), sum([R], '#=', X / 2)", "clpfd_expression"),
        ("unify(X, 7), struct('#=', R, X / 2)", "clpfd_expression"),
        ("fd_in(X, 0, 9), labeling([max(X / 2)], [X])", "clpfd_expression"),
    ] {
        match run(&program, goal) {
            Err(Error::Uncaught { term, .. }) => assert!(term.contains(error), "{goal}: {term}"),
            other => panic!("{goal}: {other:?}"),
        }
    }
}

#[test]
fn a_proof_in_prologs_arithmetic_is_refused() {
    let program = load("");
    let request = || Request::new().goal("sum_list([div(5, 2)], R)");
    let proof = program.prove(request()).unwrap().document;
    assert!(program.check(proof.clone(), request()).unwrap().is_valid());
    assert!(!program.check(proof.replace("2.5", "2"), request()).unwrap().is_valid());

    let goal = "sum([3], '#=', floordiv(7, 2))";
    let proof = program.prove(goal).unwrap().document.replace("floordiv", "div");
    assert!(!program.check(proof, goal.replace("floordiv", "div").as_str()).unwrap().is_valid());
}
