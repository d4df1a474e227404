//! Clauses that make no difference to the answers.

use hornbook::{Program, Request};

fn unused(text: &str) -> Vec<String> {
    Program::load(text).unwrap().unused(Request::new()).unwrap()
}

#[test]
fn what_no_proof_cites_is_unused() {
    let text = "fact(p(1), z(2))\nimplies(p(X), q(X))\nimplies(p(X), r(X, _))\nquery(q(X))\nquery(q(5))";
    let expected = [
        "unused(line(1), fact(z(2)))",
        "unused(line(3), implies(p(X), r(X, _0)))",
        "unused(line(5), query(q(5)))",
    ];
    assert_eq!(unused(text), expected);
}

#[test]
fn a_clause_can_matter_without_being_cited() {
    let text = "fact(m(1), m(2))\nfact(owes(2))\nfact(owes(3))\nimplies([m(X), ~owes(X)], ok(X))";
    assert_eq!(unused(text), ["unused(line(1), fact(m(2)))", "unused(line(3), fact(owes(3)))"]);
    assert_eq!(unused("fact(p(1))\nfact(p(2))\nimplies(findall(X, p(X), L), all(L))"), [""; 0]);
    let blocking = "fact(p(1))\nfact(p(2))\nquery(once(p(X)), X > 1)";
    assert!(!unused(blocking).contains(&"unused(line(1), fact(p(1)))".to_owned()));
}

#[test]
fn a_clause_that_keeps_a_search_finite_matters() {
    let text = "fact(stop)\nimplied_by(stop, stop)\nquery(~~stop)";
    assert_eq!(unused(text), ["unused(line(2), implied_by('stop', 'stop'))"]);
}

#[test]
fn what_is_listed_can_be_deleted_together() {
    let twice = "fact(fined('bo'))\nfact(late('bo'))\nimplied_by(barred(X), fined(X))\n\
        implied_by(barred(X), late(X))\nquery(~barred('bo') | true)\nquery(findall(1, ~barred('bo'), L))";
    assert_eq!(
        unused(twice),
        ["unused(line(2), fact(late('bo')))", "unused(line(4), implied_by(barred(X), late(X)))"]
    );
}

#[test]
fn a_last_clause_keeps_its_predicate_defined() {
    assert_eq!(unused("banned(bo).\n?- \\+ banned(ada).\n"), [""; 0]);
    assert_eq!(
        unused("p :- q.\np.\nq :- fail.\n?- p.\n"),
        ["unused(line(1), (p:-q)).", "unused(line(3), (q:-fail))."]
    );
    assert_eq!(unused("fact(last('a', 'b'))\nquery(last([1], X) | unify(X, 0))"), [""; 0]);
}

#[test]
fn what_a_directive_needs_or_writes_is_used() {
    assert_eq!(
        unused("n(1).\nn(2).\nok.\nspare.\n:- forall(n(X), write(X-_)).\n:- ok.\n"),
        ["unused(line(4), spare)."]
    );
}

#[test]
fn prolog_clauses_too() {
    let text = "p(X) :- q(X), !, fail.\np(_).\nq(1).\nr(X) :- q(X).\n?- member(X, [1, 2]), p(X).\n";
    assert_eq!(unused(text), ["unused(line(4), (r(X):-q(X)))."]);
}

#[test]
fn a_fact_that_keeps_a_conclusion_from_being_reported_matters() {
    assert_eq!(unused("fact(b(1), b(2), d(1))\nimplies(b(X), d(X))\nimplies(b(X), e(X))"), [""; 0]);
}
