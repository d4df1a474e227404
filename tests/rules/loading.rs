//! Statements, strata and warnings.

use crate::{answers, assert_refused, describe, load, refusal, run};

#[test]
fn statements_are_checked() {
    assert_refused(&[
        ("fact(p(1))\nfcat(p(2))", "2:1 `fcat` is not a statement | did you mean `fact`?"),
        ("parent('a', 'b')", "write fact(parent(...))"),
        ("implies(p, q, r)", "write implies(Body, Head)"),
        ("query()", "write query(Goal, ...)"),
        ("fact(X)", "1:6 a head must be an atom or a compound, not a variable"),
        ("implies(p, [q, 3])", "1:16 a head must be an atom or a compound, not 3"),
        ("implies(p, [])", "concludes nothing"),
        ("implies(p, false)", "write contradiction("),
        ("implied_by([p, q], r)", "exactly one head"),
        ("fact([p, q])", "a list cannot be a fact"),
        ("fact(lt(1, 2))", "`lt/2` is built in"),
        ("implied_by(not_(p), q)", "`not/1` is built in"),
        ("fact(step(1, 2, 3, 4))", "`step/4` is reserved"),
        ("implies(p, in_module('lists', q))", "`in_module/2` is reserved"),
        ("query(p & once(q | 3))", "1:20 3 is not a goal"),
    ]);
}

#[test]
fn every_clause_takes_a_number() {
    let proof = load("fact(a, b)\nquery(c)\ncontradiction(d)\nimplies(b, c)").prove("c").unwrap();
    assert!(
        proof.document.contains("clause(2, fact('b'))\nclause(5, implies('b', 'c'))"),
        "{}",
        proof.document
    );
}

#[test]
fn documents_become_facts() {
    let text = "facts_from('saved.txt')\nfacts_from(text=\"p('a')\")\nquery(p(X))\nquery(p(1, Y, 2))";
    assert_eq!(answers(text), ["p(1)", "p('a')", "p(1, 1, 2)"]);
    assert_refused(&[
        ("facts_from('missing.txt')", "1:12 cannot read `missing.txt`"),
        ("facts_from(path='broken.txt')", "2:5 expected `,` or `)`"),
        ("facts_from(text='p(1)\\n7')", "1:17 in line 2 of this text: a head must be"),
    ]);
}

#[test]
fn a_cycle_through_negation_is_shown() {
    assert_eq!(
        refusal("implies([n(X), ~q(X)], p(X))\nimplied_by(r(Y), p(Y))\nimplies(r(Z), q(Z))\nfact(n(1))"),
        ["1:17 the program cannot be stratified: q(X) depends on itself through `not` | the cycle:\n  \
          p(X) (clause 1) depends on q(X), through `not`\n  q(Z) (clause 3) depends on r(Z)\n  r(Y) (clause 2) depends on p(Y)"]
    );
    assert_refused(&[
        ("implies(findall(X, p(X), L), p(L))", "through `findall`"),
        ("implies(aggregate_all(count, p(_), N), p(N))", "through `aggregate_all`"),
        ("implies(exclude(p, [1], L), p(L))", "through `exclude`"),
        ("implied_by(win(X), [move(X, Y), ~win(Y)])", "cannot be stratified"),
        (
            "implied_by(holds(G), G)\nimplies(holds(p), q)",
            "1:22 a forward rule can reach the variable goal `G`",
        ),
    ]);
}

#[test]
fn strata_tell_whole_terms_apart() {
    let text = "implies([t(X, 'is', 'bird'), ~t(X, 'has', 'injury')], t(X, 'can', 'fly'))\n\
                implies(t(X, 'hit', _), t(X, 'has', 'injury'))\n\
                fact(t('a', 'is', 'bird'), t('b', 'is', 'bird'), t('a', 'hit', 'glass'))";
    assert_eq!(answers(text), ["t('a', 'has', 'injury')", "t('b', 'can', 'fly')"]);
    assert_eq!(answers("fact(n(1))\nimplies([n(X), ~p(X, X)], p(X, f(X)))"), ["p(1, f(1))"]);
}

#[test]
fn negating_a_stated_fact_puts_a_rule_in_a_later_stratum() {
    let order = |negated| {
        answers(&format!("fact(p(X, X), p(1, 2))\nimplies(~~{negated} | true, a)\nimplies(true, b)"))
    };
    assert_eq!(order("p(3, 3)"), ["'b'", "'a'"]);
    assert_eq!(order("p(3, 4)"), ["'a'", "'b'"]);
}

#[test]
fn many_strata_of_one_predicate() {
    let text = "for i in range(5000):\n  implies(~t(s(5000 - i - 1)), t(s(5000 - i)))\nquery(t(s(4999)))\nquery(t(s(5000)))";
    assert_eq!(run(&load(text), hornbook::Request::new()).unwrap(), ["t(s(4999))"]);
}

#[test]
fn a_variable_goal_is_fine_on_demand() {
    assert_eq!(answers("fact(p(1))\nimplied_by(holds(G), G)\nquery(holds(p(X)))"), ["holds(p(1))"]);
}

#[test]
fn warnings() {
    let warnings = |text| load(text).warnings().iter().map(describe).collect::<Vec<_>>();
    assert_eq!(
        warnings("fact(parent(1, 2))\nquery(member(X, [1]), ~parnet(X, _))"),
        ["2:24 nothing defines `parnet/2`, so this goal has no solutions | did you mean `parent/2`?"]
    );
    assert_eq!(warnings("for i in range(50):\n  query(missing(i))").len(), 1);
    assert!(warnings("fact(p(1))\nquery(p(X) & X > 3)")[0].starts_with("2:7 `&` and `|` bind tighter"));
    assert_eq!(warnings("fact(p(1))\nquery(p(X), X & 1 > 0)"), [""; 0]);
}
