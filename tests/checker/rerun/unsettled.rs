//! Where a rerun could differ from a run, it must give up and say why. That is never "no answer".

use kernel::check::{ObligationKind, Verdict};

use super::{honest, outcome, shown};
use crate::support::{Subject, prolog, rules};

fn subject(program: &str, goal: &str) -> Subject {
    prolog(&format!(":- use_module(library(clpfd)).\n{program}")).asked(goal).within(200_000)
}

/// A complete check of the engine's proof ends so. If there is an answer, "no answer" is not confirmed.
#[track_caller]
fn ends(program: &str, goal: &str, expected: &str) {
    let subject = subject(program, goal);
    let report = honest(&subject, &subject.complete().prove());
    assert_eq!(outcome(&report), expected, "{}", shown(&subject, &report));
    let denial = subject.complete().check("asked(1, 0, all).\n");
    assert!(report.claims.is_empty() || denial.verdict() != Verdict::Checked, "{}", shown(&subject, &denial));
}

/// The engine writes no proof, and one that says "no answer" stays open for this reason.
#[track_caller]
fn stays_open(program: &str, goal: &str, reason: &str) {
    let subject = subject(program, goal).complete();
    let report = subject.check("asked(1, 0, all).\n");
    assert_eq!(outcome(&report), reason, "{}", shown(&subject, &report));
}

#[test]
fn a_commit_that_depends_on_the_strength_of_propagation() {
    let program = "t(G, R) :- length(Xs, 3), Xs ins 1..2, ( call(G, Xs) -> R = posted ; R = refused ).";
    ends(program, "t(all_distinct, R)", "pending");
    ends(program, "t(all_different, R)", "pending");
    ends("t :- [X, Y, Z] ins 1..2, \\+ all_distinct([X, Y, Z]), X = 1, Y = 1, Z = 1.", "t", "propagation");
}

#[test]
fn a_test_of_a_constrained_unknown() {
    for test in ["nonvar(X)", "X == 2", "_ is X + 1", "fd_dom(X, 2..2)", "\\+ var(X)", "ground(X)"] {
        ends(&format!("t :- [X, Y] ins 1..2, X #> Y, {test}."), "t", "propagation");
    }
}

#[test]
fn constraints_left_at_an_answer_or_a_collected_item() {
    ends("", "X #> 3", "pending");
    ends("", "dif(X, a)", "pending");
    ends("t(N) :- findall(X, X in 1..3, L), length(L, N).", "t(N)", "pending");
    ends("t(N) :- findall(X, dif(X, a), L), length(L, N).", "t(N)", "pending");
    ends("", "dif(X, a), member(X, [a, b])", "all(1)");
}

#[test]
fn constraints_that_cannot_be_met_on_hidden_variables() {
    ends("t :- length(Xs, 3), Xs ins 1..2, all_different(Xs).", "t", "pending");
}

#[test]
fn coroutines() {
    ends("", "freeze(X, X > 1), member(X, [1, 2])", "not_repeatable");
    ends("", "when(ground(X), X > 1), member(X, [1, 2])", "not_repeatable");
}

#[test]
fn a_negation_is_run_as_it_was_called() {
    ends("p(1).", "\\+ p(X), X = 2", "all(0)");
    ends("p(1).", "X = 2, \\+ p(X)", "all(1)");
    ends("p(1).", "\\+ \\+ p(X), X = 2", "all(1)");
    let flounders = rules("fact(p(1))\nimplied_by(q(X), [not_(p(X)), unify(X, 2)])\n").asked("q(X)");
    assert_eq!(outcome(&flounders.complete().check("asked(1, 0, 'all')\n")), "error");
}

#[test]
fn errors() {
    for goal in ["X is foo + 1", "throw(ball)", "missing(X)", "atom_length(X, Y)", "\\+ missing", "call(X)"] {
        stays_open("", goal, "error");
    }
    ends("", "catch(throw(ball), ball, X = caught)", "error");
    ends("", "catch(member(X, [1, 2]), _, fail)", "all(2)");
}

#[test]
fn dynamic_predicates() {
    let stock = ":- dynamic stock/1.\nstock(pen).\n";
    ends(stock, "stock(X)", "all(1)");
    ends(&format!("{stock}:- assertz(stock(ink))."), "stock(X)", "dynamic");
    ends(&format!("{stock}:- initialization(retract(stock(pen)))."), "stock(X)", "dynamic");
    ends(stock, "assertz(stock(ink)), stock(X)", "not_repeatable");
    ends(stock, "retract(stock(X))", "not_repeatable");
}

#[test]
fn a_later_question_does_not_trust_what_an_earlier_one_may_have_changed() {
    let subject = prolog(":- dynamic s/1.\n?- s(X).\n?- assertz(s(1)).\n?- s(Y).\n");
    let report = honest(&subject, &subject.complete().prove());
    assert_eq!(outcome(&report), "all(0) not_repeatable dynamic");
}

#[test]
fn side_effects() {
    ends("", "member(X, [1, 2]), write(X), nl, format('~w~n', [X])", "all(2)");
    for goal in [
        "read(X)",
        "random_between(1, 6, X)",
        "X is random(6)",
        "get_time(X)",
        "T = f(1), setarg(1, T, 2)",
        "nb_setval(k, 1), nb_getval(k, X)",
        "set_prolog_flag(occurs_check, true)",
    ] {
        ends("", goal, "not_repeatable");
    }
    stays_open("", "halt", "not_repeatable");
}

#[test]
fn a_search_without_end() {
    stays_open("loop :- loop.", "loop", "budget");
    stays_open("", "repeat, fail", "budget");
    stays_open("", "length(L, N), N < 0", "budget");
    stays_open(":- table n/1.\nn(0).\nn(N) :- n(M), N is M + 1.", "n(X), X < 0", "budget");
    let counts = rules("fact(n(0))\nimplies([n(M), is_(N, M + 1)], n(N))\n").asked("n(-1)");
    assert_eq!(outcome(&counts.complete().within(200_000).check("asked(1, 0, 'all')\n")), "budget");
}

#[test]
fn narrowing_that_is_slow() {
    let program = "t :- [X, Y] ins 0..1000000000000, X * X #> Y * Y, Y * Y #> X * X, label([X, Y]).";
    stays_open(program, "t", "budget");
}

#[test]
fn a_search_that_fills_its_memory() {
    let program = "grow(Kept) :- functor(Term, f, 100000), grow([Term|Kept]), Kept = [].";
    let report = prolog(program).asked("grow([])").complete().within(u64::MAX).check("asked(1, 0, all).\n");
    assert_eq!(outcome(&report), "memory");
}

#[test]
fn the_occurs_check() {
    ends("t :- X = f(X).", "t", "cyclic_term");
    ends("same(X, X).\nt :- same(Y, f(Y)).", "t", "cyclic_term");
    ends("", "unify_with_occurs_check(X, f(X))", "all(0)");
    ends(":- set_prolog_flag(occurs_check, true).\nt :- X = f(X).", "t", "all(0)");
    let subject = rules("fact(same(X, X))\n").asked("same(Y, f(Y))");
    assert_eq!(outcome(&honest(&subject, &subject.complete().prove())), "all(0)");
}

#[test]
fn the_order_of_two_variables() {
    for goal in ["compare(O, X, Y)", "msort([X, Y], L)", "sort([f(X), f(Y)], L)", "( X @< Y ; Y @< X )"] {
        ends("", goal, "variable_order");
    }
    ends("", "msort([b, X, 1], L)", "all(1)");
}

const FREE: &str = ":- table t/1.\nt(1). t(2). t(3).
    pair(X, Y) :- [X, Y] ins 1..3, X #\\= Y, labeling([ff], [X, Y]).";

#[test]
fn a_free_order_matters_only_to_a_commit_or_a_list() {
    for goal in ["once(t(X))", "findall(X, t(X), L)", "once(pair(X, Y))", "findall(X, pair(X, _), L)"] {
        ends(FREE, goal, "one_of");
    }
    for goal in
        ["setof(X, t(X), L)", "aggregate_all(count, pair(_, _), N)", "forall(t(X), X > 0)", "\\+ t(4)"]
    {
        ends(FREE, goal, "all(1)");
    }
    ends(FREE, "pair(X, Y)", "all(6)");
}

#[test]
fn a_free_order_that_the_proof_does_not_show() {
    let program = format!("{FREE}\nlucky :- once(t(X)), X > 1.\nunlucky :- once(t(X)), X < 2.");
    let outcomes = ["lucky", "unlucky"]
        .map(|goal| outcome(&subject(&program, goal).complete().check("asked(1, 0, all).\n")));
    assert_eq!(outcomes, ["one_of", "free_order"]);
}

#[test]
fn tables_that_are_more_than_sets() {
    stays_open(":- table p/0, q/0.\np :- \\+ q.\nq :- \\+ p.", "p", "table_cycle");
    stays_open(":- table p/1.\np(1).\np(N) :- findall(X, p(X), L), length(L, N).", "p(0)", "table_cycle");
    stays_open(":- table p/1.\np(1).\np(2) :- once(p(_)).", "p(X), X > 2", "table_cycle");
    ends(":- table best(min).\nbest(2). best(1).", "best(X)", "mode_tabled");
}

#[test]
fn a_contradiction() {
    let subject = rules("fact(p(1))\ncontradiction(p(1))\n").asked("p(2)").complete();
    assert_eq!(outcome(&subject.check("asked(1, 0, 'all')\n")), "contradiction");
}

#[test]
fn more_answers_than_a_proof_without_a_record_claims() {
    let subject = subject("p(1). p(2).", "p(X)");
    assert_eq!(outcome(&honest(&subject, &subject.try_prove(Some(1)).unwrap())), "more_answers");
}

#[test]
fn what_the_rerun_does_not_do() {
    ends("", "format(atom(A), '~@', [write(x)])", "unsupported");
    ends(":- det(p/1).\np(1).", "p(X)", "unsupported");
}

#[test]
fn a_commit_that_is_not_confirmed_is_an_obligation_of_a_default_check() {
    let program = "count(0).\ncount(N) :- N > 0, M is N - 1, count(M).
        slow(1) :- count(100000), fail.\nslow(2).\nfirst(X) :- once(slow(X)).";
    let subject = prolog(program).asked("first(X)");
    let document = subject.prove();
    subject.accepts(&document, "");
    let report = subject.within(1000).accepts(&document, "commit:budget");
    assert_eq!(report.obligations[0].kind, ObligationKind::Commit);
    assert!(!subject.within(1000).strict().check(&document).is_valid());
}
