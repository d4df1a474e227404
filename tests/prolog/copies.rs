//! Every way to copy a term keeps what constrains it.

use crate::{answers, load, pending};

const WAYS: [&str; 14] = [
    "copy_term(X, Y)",
    "duplicate_term(X, Y)",
    "findall(X, true, [Y])",
    "setof(X, true, [Y])",
    "findnsols(2, X, true, [Y])",
    "aggregate_all(max(1, X), true, max(_, Y))",
    "nb_setval(k, X), nb_getval(k, Y)",
    "( nb_setval(k, f(X)), fail ; nb_getval(k, f(Y)) )",
    "( nb_setval(k, X), nb_getval(k, Z), nb_setval(j, Z), fail ; nb_getval(j, Y) )",
    "functor(S, s, 1), ( nb_setarg(1, S, f(X)), fail ; S = s(f(Y)) )",
    "catch(throw(b(X)), b(Y), true)",
    "catch(catch(throw(b(X)), other, true), b(Y), true)",
    "catch(atom_length(f(X), _), error(type_error(_, f(Y)), _), true)",
    "recorda(k, X), recorded(k, Y)",
];

/// Each leaves X the values 2 and 3 out of 1 to 4.
const CONSTRAINTS: [&str; 6] = [
    "X in 2..3",
    "dif(X, 1), dif(4, X)",
    "freeze(X, memberchk(X, [2, 3]))",
    "X #= H + 1, dif(H, 0), dif(H, 3)",
    "when(ground(X), H = X), H in 2..3",
    "put_attr(X, user, [1]), put_attr(X, user, [2, 3])",
];

#[test]
fn a_copy_takes_only_the_values_that_its_original_could() {
    for way in WAYS {
        for constraint in CONSTRAINTS {
            let program = load(&format!(
                "attr_unify_hook(Values, Value) :- memberchk(Value, Values).
                t(Y) :- {constraint}, {way}, Y \\== X, between(1, 4, Y), var(X).
                u(L) :- findall(Y, t(Y), L)."
            ));
            assert_eq!(answers(&program, "u(L)"), ["u([2, 3])"], "{constraint}, {way}");
        }
    }
}

#[test]
fn the_solver_knows_the_domain_of_a_copy() {
    for way in WAYS {
        let program = load(&format!("t(Y) :- X in 2..4, {way}."));
        assert_eq!(pending(&program, "t(Y)"), ["A in 2..4"], "{way}");
        assert_eq!(program.count("t(Y), label([Y])").unwrap(), 3, "{way}");
        assert_eq!(program.count("t(Y), fd_sup(Y, 4)").unwrap(), 1, "{way}");
        assert_eq!(program.count("t(Y), Y #> 4").unwrap(), 0, "{way}");
    }
}

#[test]
fn an_attribute_of_a_copy_can_be_changed() {
    let program = load(
        "attr_unify_hook(Value, Value). t(Y) :- put_attr(X, user, 1), copy_term(X, Y), put_attr(Y, user, 2), between(1, 2, Y).",
    );
    assert_eq!(answers(&program, "t(Y)"), ["t(2)"]);
}

#[test]
fn a_plain_copy_has_none() {
    assert_eq!(load("").count("dif(X, a), copy_term_nat(X, a), copy_term(X, a, _)").unwrap(), 1);
}

#[test]
fn solutions_that_differ_in_their_constraints_are_distinct() {
    assert_eq!(load("").count("distinct(X, (X #< 3 ; X #> 5 ; X #< 3))").unwrap(), 2);
}

#[test]
fn a_term_that_looks_like_a_package_is_copied_as_it_is() {
    let goal = "T = '$packed'(a, []), copy_term(T, C), findall(T, true, [F]), C == T, F == T";
    assert_eq!(load("").count(goal).unwrap(), 1);
}

#[test]
fn a_kept_copy_is_checked_when_it_meets_another_variable() {
    let program = load("t(Low) :- A in 1..3, nb_setval(k, A), nb_getval(k, P), B in Low..6, P = B.");
    assert_eq!(answers(&program, "member(Low, [3, 5]), t(Low)"), ["member(3, [3, 5]), t(3)"]);
}

#[test]
fn a_lambda_shares_the_ground_terms_that_it_captures() {
    let program = load(
        "count(List, N) :- S = s(0), maplist([_]>>(arg(1, S, A), B is A + 1, nb_setarg(1, S, B)), List), S = s(N).
         struck(Row) :- Row = r(1, 2, 3), maplist([I]>>setarg(I, Row, 0), [1, 3]).
         doubled(0, Leaf, Leaf).
         doubled(N, Leaf, f(T, T)) :- N > 0, M is N - 1, doubled(M, Leaf, T).
         copied(Term, Copy) :- call([X]>>(X = Term), Copy).",
    );
    assert_eq!(answers(&program, "count([a, b, c], N)"), ["count([a, b, c], 3)"]);
    assert_eq!(answers(&program, "struck(R)"), ["struck(r(0, 2, 0))"]);
    for goal in [
        "doubled(60, a, T), copied(T, C), same_term(T, C)",
        "doubled(60, V, T), copied(T, C), term_variables(C, [W]), W \\== V",
        "T = f(T, V), copied(T, C), C = f(D, W), D == C, W \\== V",
        "length(L, 100000), copied(L, C), L =@= C, L \\== C",
        "numlist(1, 500, L), T = [V|L], ( V = 0, copied(T, _), fail ; copied(T, [1|_]), var(V) )",
        "numlist(1, 500, L), copied(L, _), setarg(1, L, V), copied(L, [1|_]), var(V)",
    ] {
        assert_eq!(program.count(goal).unwrap(), 1, "{goal}");
    }
}
