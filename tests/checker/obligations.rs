//! The engine's own proofs, and exactly what each leaves to trust.

use crate::support::{prolog, rules};

#[track_caller]
fn trusts(program: &str, goal: &str, obligations: &str) {
    prolog(program).asked(goal).proves(obligations);
}

#[test]
fn a_cut_that_might_have_blocked_a_step_is_an_obligation() {
    trusts("banned(bo). allowed(P) :- banned(P), !, fail. allowed(_).", "allowed(ada)", "cut:rule(2)");
    trusts("q. p(X) :- q, ( X = 1, ! ; fail ). p(2).", "p(2)", "cut:rule(2)");
    let subject = prolog("sign(X, S) :- X > 0, !, S = plus. sign(_, other).").asked("sign(X, S)");
    subject.accepts("sign(1, other). step(sign(1, other), fact(2), [], []).", "cut:rule(1)");
}

#[test]
fn a_cut_in_an_earlier_branch_counts_as_one_in_an_earlier_clause() {
    trusts("q(1). p(X) :- ( q(X), !, fail ; true ).", "p(2)", "cut:earlier_branch");
    trusts("q(1). p(X) :- ( q(X), ! ; true ).", "p(1)", "");
    trusts("p(X) :- ( X = f(_), !, fail ; true ).", "p(g)", "");
    let subject = prolog("p(X) :- ( X = f(_), !, fail ; true ).").asked("p(X)");
    let proof = |inner: &str| {
        let control = format!("(f(1) = f({inner}), !, fail ; true)");
        format!(
            "p(f(1)). step(p(f(1)), rule(1), [], [{control}]).
             step({control}, control, [], [true]). step(true, builtin, [], [])."
        )
    };
    subject.within(1).accepts(&proof("A"), "commit:budget cut:earlier_branch");
    subject.rejects(&proof("A"), "C6");
    subject.rejects(&proof("2"), "C1@0");
}

#[test]
fn a_cut_that_is_plainly_not_reached_is_none() {
    trusts("p(1) :- !. p(2).", "p(2)", "");
    trusts("max(X, Y, X) :- X >= Y, !. max(_, Y, Y).", "max(1, 2, M)", "");
    trusts("even(X, yes) :- R is X mod 2, R =:= 0, !. even(_, _).", "even(3, A)", "");
    trusts("p(X) :- X = [_|_], !. p(_).", "p(f(_))", "");
    trusts("p(X) :- number(X), !. p(_).", "p(f(_))", "");
    trusts("p(X) :- \\+ (X = 1, !), X = 3. p(1).", "p(1)", "");
}

#[test]
fn negated_primitives_are_decided() {
    trusts("", r"\+ 1 > 2", "");
    trusts("t(L, K) :- ( L = [_|_] -> K = some ; K = none ).", "t([], K)", "");
    trusts("t(X, K) :- ( X > 0, X < 5 -> K = in ; K = out ).", "t(7, K)", "");
    trusts("p(1).", r"\+ p(2)", "absent:theory_scoped");
}

#[test]
fn what_cannot_be_redone_is_assumed() {
    trusts(":- dynamic p/1. p(1).", "p(X)", "assumed:dynamic");
    trusts("", "assertz(new(1)), new(X)", "assumed:not_repeatable assumed:dynamic");
    trusts("", "var(X), X = 1", "assumed:timing");
    trusts("", r"\+ X == 1, X = 1", "assumed:timing");
    trusts("", "X is random(5)", "assumed:not_repeatable");
    trusts("", "catch(throw(a), _, true)", "assumed:exception");
    trusts("", "format(atom(A), '~w', [_])", "assumed:captured_output");
    trusts("", "format(atom(A), '~w', [1])", "");
    trusts(":- use_module(library(clpfd)).", "X #> 1", "assumed:pending");
    trusts(":- table best(min). best(2). best(1).", "best(X)", "assumed:mode_tabled");
    rules("query(is_var(X), unify(X, 1))").proves("assumed:timing");
}

#[test]
fn mutable_and_cyclic_terms_still_have_honest_proofs() {
    for program in ["t :- X = f(X), p(X). p(f(_)).", "t :- X = f(a), p(X), setarg(1, X, b). p(f(a))."] {
        let subject = prolog(program).asked("t");
        let report = subject.check(&subject.prove());
        assert!(report.is_valid() && !report.obligations.is_empty(), "{}", report.text(&subject.theory));
    }
}

#[test]
fn an_honest_absence_or_collection_is_not_refuted_by_what_pruning_hid() {
    let collected = "collected:theory_scoped";
    trusts("", "findall(X, true, [Y]), X = 2, Y = a", collected);
    trusts("p(1) :- !. p(2).", "findall(X, p(X), L)", collected);
    trusts("q(1). q(2). p(X) :- once(q(X)).", "findall(X, p(X), L), p(2)", collected);
    trusts("p(X) :- integer(X).", "findall(X, p(X), L), p(2)", collected);
    trusts("p(_) :- !, fail. p(1).", r"\+ p(1)", "absent:theory_scoped");
    let constrained = ":- use_module(library(clpfd)). p(1).";
    trusts(constrained, r"X #> 3, \+ p(X)", "assumed:pending absent:theory_scoped");
    rules("fact(q(1), q(2))\nimplied_by(p(X), once(q(X)))\nquery(findall(X, p(X), L), p(2))")
        .proves(collected);
}

#[test]
fn witnesses_that_the_engine_invents_are_the_ones_expected() {
    for rule in [
        "implies(p(X), r(X, V, W))",
        "implies([p(X), any(V)], r(V, X, W))",
        "implies([p(X), unify(V, f(_))], r(V, X, W))",
        "implies(p(X) | p(Y), r(X, Y))",
        "implies([p(X), findall(W, p(W), L)], r(W, L))",
        "implies(p(X), [r(W), s(X)])",
    ] {
        let subject = rules(&format!("fact(p(1), any(_))\n{rule}"));
        let report = subject.check(&subject.prove());
        assert!(report.is_valid(), "{}", report.text(&subject.theory));
        assert!(report.covered(kernel::check::Condition::WitnessIntegrity) > 0, "{rule}");
    }
}

#[test]
fn a_contradiction_is_proved_whatever_was_asked() {
    let subject = rules("fact(p(1))\nimplies(p(X), q(X))\ncontradiction(p(X), q(X))").asked("p(X)");
    let proof = "q(1) 'false' clause(3, contradiction(p(X), q(X)))
        step(q(1), clause(2), {}, [p(1)]) step('false', clause(3), {}, [p(1), q(1)])";
    subject.accepts(proof, "");
}

#[test]
fn the_library_grammars_and_modules_need_no_trust() {
    trusts("", "append(X, [c], [a, b, c]), reverse(X, Y), nth1(1, Y, Z), sum_list([1, 2], S)", "");
    trusts("double(X, Y) :- Y is 2 * X.", "maplist(double, [1, 2], L), foldl(plus, L, 0, S)", "");
    trusts(
        "",
        r"numlist(1, 3, L), \+ numlist(1, 3, [1, 3, 3]), \+ numlist(1, 2, L), \+ numlist(1, 0, [])",
        "",
    );
    trusts("append(mine, _, _).", "append([[a], [b]], L)", "");
    trusts("s --> [a], s, [b]. s --> [].", "phrase(s, [a, b])", "");
    trusts("m:p(X) :- m:q(X). m:q(1). q(2).", "m:p(X), q(Y)", "");
    rules("query(append(X, [2], [1, 2]), between(1, 2, N), sum_list(X, S))").proves("");
}

#[test]
fn output_that_cannot_be_confirmed_is_an_obligation_however_it_is_justified() {
    for goal in
        [r#"format("~@", [true])"#, r#"format(user_error, "~@", [true])"#, "debug(topic)", "tab(random(2))"]
    {
        let subject = prolog("").asked(goal);
        subject.proves("assumed:not_repeatable");
        subject.accepts(&format!("{goal}. step({goal}, builtin, [], [])."), "assumed:not_repeatable");
    }
}

#[test]
fn values_that_change_after_the_call_fail_no_proof() {
    for body in [
        "empty_nb_set(S), S =.. L, add_nb_set(a, S), L = [_|_]",
        "ht_new(T), T = ht(Old), ht_put(T, a, 1), nonvar(Old)",
        "element(1, [1, X], _), X = none",
        r#"format("~w", X), X = [a, b]"#,
        r#"L = [1], format("~d", L), setarg(1, L, a)"#,
        r#"name(X, "007"), X = 7, \+ name(7, "007")"#,
        "atomic_list_concat(L, ',', 12), L = [_]",
        "X is -nan, msort([9, X, 2, -1.5NaN], [X, X, 2, 9])",
    ] {
        let subject = prolog(&format!(":- use_module(library(clpfd)). p :- {body}.")).asked("p");
        let report = subject.check(&subject.prove());
        assert!(report.is_valid() && report.claims.len() == 1, "{}", report.text(&subject.theory));
    }
}
