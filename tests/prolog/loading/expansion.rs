//! What runs while a program loads: hooks, computed operators, and what they cannot do.

use hornbook::{Error, Notation, Program, Verdict};

use crate::common::try_load;
use crate::{answers, load};

/// The line and the message of each error that keeps the program from loading.
pub fn errors(text: &str) -> Vec<(u32, String)> {
    let Err(Error::Invalid(found)) = try_load(Notation::Prolog, text, &[]) else {
        panic!("it loads: {text}")
    };
    found.into_iter().map(|error| (error.location.map_or(0, |place| place.line), error.message)).collect()
}

fn is_checked(program: &Program, goal: &str) -> bool {
    program.prove(goal).unwrap().report.verdict() == Verdict::Checked
}

#[test]
fn only_the_hooks_above_a_term_apply() {
    let program = load(
        "p(1). q :- r(1). term_expansion(p(X), p(f(X))). goal_expansion(r(_), fail). p(2). q :- r(2). r(_).",
    );
    assert_eq!(answers(&program, "p(X)"), ["p(1)", "p(f(2))"]);
    assert_eq!(program.count("q").unwrap(), 1);
    assert!(is_checked(&program, "p(X), q"));
}

#[test]
fn a_modules_hook_comes_before_users_and_stays_in_it() {
    let module = ":- module(m, [p/1]). term_expansion(a, [b, p(own)]). user:term_expansion(b, c).
        system:term_expansion(c, p(last)). goal_expansion(here(X), X = m). a. p(X) :- here(X).";
    let program =
        try_load(Notation::Prolog, ":- use_module(m). a. here(user). q(X) :- here(X).", &[("m.pl", module)])
            .unwrap();
    assert_eq!(answers(&program, "p(X)"), ["p(last)", "p(own)", "p(m)"]);
    assert_eq!(answers(&program, "a, q(X)"), ["a, q(user)"]);
    assert!(is_checked(&program, "p(X)"));
}

#[test]
fn hooks_may_have_four_arguments_or_be_asserted_and_retracted() {
    assert_eq!(answers(&load("term_expansion(a, P, b, P). a."), "b"), ["b"]);
    let program =
        load(":- assertz(term_expansion(p(X), p(f(X)))). p(1). :- retractall(term_expansion(_, _)). p(2).");
    assert_eq!(answers(&program, "p(X)"), ["p(f(1))", "p(2)"]);
}

#[test]
fn goals_are_expanded_inside_meta_arguments_closures_and_directives() {
    let program = load(
        "goal_expansion(twice(X, Y), Y is 2 * X). goal_expansion(old(X, Y), succ(X, Y)).
        :- meta_predicate run(0). run(G) :- G.
        :- twice(4, N), assertz(n(N)).
        t([A, B, C, D, E]) :- maplist(twice, [1, 2], A), maplist(old, [1], B), run(twice(3, C)),
            setof(Y, X^(member(X, [1]), twice(X, Y)), D), maplist([P, Q]>>twice(P, Q), [5], E).",
    );
    assert_eq!(answers(&program, "t(L), n(N)"), ["t([[2, 4], [2], 6, [2], [10]]), n(8)"]);
    assert!(program.prove("t(L)").unwrap().report.is_valid());
}

#[test]
fn a_hook_sees_the_program_as_it_has_grown() {
    let program = load(
        ":- discontiguous got/1. :- table reach/1. :- discontiguous reach/1.
        reach(X) :- reach(X). reach(a).
        term_expansion(ask, got(L-Xs)) :- last([1, 2], L), findall(X, reach(X), Xs).
        ask. last(_, mine). reach(b). ask.",
    );
    assert_eq!(answers(&program, "got(X)"), ["got(2-[a])", "got(mine-[a, b])"]);
}

#[test]
fn a_hook_may_capture_output_and_order_variables() {
    let program = load(
        "term_expansion(a, t(A, N, V)) :- with_output_to(atom(A), (write(a), format(\"~a~t~4|\", b), writeq('A'))),
            list_to_set([X, Y, X, Y], S), setof(Z, member(Z, S), Zs), length(Zs, N),
            b_setval(v, 1), ( b_setval(v, 2), fail ; b_getval(v, V) ).
        a.",
    );
    assert_eq!(answers(&program, "t(A, N, V)"), ["t('ab  \\'A\\'', 2, 1)"]);
}

#[test]
fn an_expanded_clause_keeps_the_place_of_its_source() {
    let program =
        load("term_expansion(a, (p :- missing)).\ngoal_expansion(b, gone).\n\na.\nq :-\n  b,\n  absent.");
    let lines: Vec<_> =
        program.warnings().into_iter().map(|it| (it.location.unwrap().line, it.message)).collect();
    let expected = [(4, "missing"), (5, "gone"), (7, "absent")];
    assert_eq!(lines, expected.map(|(line, name)| (line, format!("unknown predicate {name}/0"))));
}

#[test]
fn what_a_hook_cannot_do_is_an_error_at_the_term() {
    for (body, reason) in [
        ("helper(_)", "it calls the unknown predicate helper/1"),
        ("throw(oops)", "it throws oops"),
        ("must_be(integer, x)", "it raises type_error(integer, x)"),
        ("atom_length(_, _)", "atom_length(A, B) raises an error"),
        ("read(_)", "read(A) cannot be run while loading"),
        ("_ is random(6)", "A is random(6) cannot be run while loading"),
        ("catch(read(_), _, true)", "read(A) cannot be run while loading"),
        ("X = f(X), assertz(p(X))", "it makes a cyclic term"),
    ] {
        let found = errors(&format!("term_expansion(a, b) :- {body}.\nfine.\na.\nhelper(1)."));
        assert_eq!(found, [(3, format!("term_expansion cannot expand this term: {reason}"))]);
    }
    let found = errors(":- dynamic p/1.\n:- read(X), assertz(p(X)).\ngoal_expansion(a, X) :- p(X).\nq :- a.");
    assert!(
        found[0].0 == 4 && found[0].1.ends_with("there read(A) cannot be run while loading"),
        "{found:?}"
    );
}

#[test]
fn a_loop_or_a_vast_result_ends_loading_with_one_error() {
    let tree = "tree(0, a) :- !. tree(N, f(T, T)) :- M is N - 1, tree(M, T).";
    for text in [
        "term_expansion(_, _) :- format(atom(A), '~*c', [500000, 97]), repeat, atom_length(A, 0).\na.\nb."
            .to_owned(),
        format!("{tree} term_expansion(a, p(T)) :- tree(60, T).\na.\na."),
    ] {
        let found = errors(&text);
        assert!(
            found.len() == 1 && found[0].0 == 2 && found[0].1.ends_with("than loading allows"),
            "{found:?}"
        );
    }
}

#[test]
fn many_terms_are_expanded_against_a_growing_database() {
    let facts: String = (0..3000).map(|number| format!("raw({}).\n", number % 2000)).collect();
    let hook = "term_expansion(raw(X), New) :- ( seen(X) -> New = [] ; asserta(seen(X)), New = item(X) ).";
    let program = load(&format!(":- dynamic seen/1. {hook}\n{facts}"));
    assert_eq!((program.count("item(_)").unwrap(), program.count("seen(_)").unwrap()), (2000, 2000));
}

#[test]
fn operators_may_be_computed() {
    for declaration in [
        ":- forall(member(Op, [likes, knows]), op(700, xfx, Op)).",
        "infix(Op) :- op(700, xfx, Op). setup :- maplist(infix, [likes]). :- setup.",
        ":- maplist(op(700, xfx), [likes]).",
        ":- P is 350 * 2, op(P, xfx, likes).",
        ":- assertz(verb(likes)). :- forall(verb(V), op(700, xfx, V)).",
    ] {
        let program = load(&format!("{declaration} ann likes tea."));
        assert_eq!(answers(&program, "ann likes X"), ["ann likes tea"], "{declaration}");
        assert!(program.prove("ann likes X").unwrap().report.is_valid());
    }
    let found = errors("setup :- read(Op), op(700, xfx, Op).\n:- setup.\nann likes tea.");
    assert!(found[0].0 == 2 && found[0].1.ends_with("read(A) cannot be run while loading"), "{found:?}");
}

#[test]
fn a_directive_that_loading_has_run_takes_effect_once() {
    let program =
        load(":- dynamic n/1. :- assertz(n(1)), op(700, xfx, likes). :- if(n(1)). a likes b. :- endif.");
    assert_eq!(answers(&program, "n(X), a likes Y"), ["n(1), a likes b"]);
}

#[test]
fn a_condition_may_look_for_a_file() {
    let text = ":- if((exists_source(here), \\+ exists_source(gone))). p. :- endif.";
    assert_eq!(answers(&try_load(Notation::Prolog, text, &[("here.pl", "")]).unwrap(), "p"), ["p"]);
}

#[test]
fn a_faulty_record_is_an_error() {
    let found = errors(":- use_module(library(record)).\n:- record point(1).");
    assert_eq!(found, [(2, "this record cannot be declared: it raises type_error(atom, 1)".to_owned())]);
    assert_eq!(answers(&load("record(X) :- assertz(p(X)). :- record(f(a))."), "p(X)"), ["p(f(a))"]);
}

#[test]
fn clauses_that_loading_needs_are_not_listed_as_unused() {
    let program = load("two(2).\nterm_expansion(a, [p(1), q(N)]) :- two(N).\na.\nidle.");
    assert_eq!(program.unused("p(X)").unwrap(), ["unused(line(4), idle)."]);
}

#[test]
fn a_hook_may_add_auxiliary_clauses() {
    let program = load(
        "goal_expansion(square(X, Y), aux(X, Y)) :-
            ( current_predicate(aux/2) -> true ; compile_aux_clauses([(aux(A, B) :- B is A * A)]) ).
        t(0). t(X) :- square(2, X). t(X) :- square(3, X).",
    );
    assert_eq!(answers(&program, "t(X)"), ["t(0)", "t(4)", "t(9)"]);
    assert!(program.warnings().is_empty() && is_checked(&program, "t(X)"));
}

#[test]
fn a_meta_argument_has_its_module_while_loading() {
    let program =
        load(":- meta_predicate home(:, -). home(M:_, M). term_expansion(a, t(M)) :- home(x, M). a.");
    assert_eq!(answers(&program, "t(M)"), ["t(user)"]);
}

#[test]
fn an_expansion_does_not_make_a_disjunction_conditional() {
    let program = load(
        "goal_expansion(only(C, T), (C -> T)). goal_expansion(each(C, T), (C *-> T)).
        p(X) :- ( only(true, X = 1) ; each(true, X = 2) ; true -> X = 3 ; X = 4 ).",
    );
    assert_eq!(answers(&program, "p(X)"), ["p(1)", "p(2)", "p(3)"]);
}

#[test]
fn a_dynamic_hook_does_not_need_what_other_directives_leave() {
    let program = load(
        ":- dynamic term_expansion/2, goal_expansion/2, seed/1.\n:- random(X), assertz(seed(X)).
        term_expansion(a, (b :- seed(_))). a.",
    );
    assert_eq!(answers(&program, "b"), ["b"]);
}
