//! What a program may ask about its modules, its flags and the system.

use hornbook::{Notation, Program};

use super::expansion::errors;
use crate::common::try_load;
use crate::{answers, ball, load};

#[track_caller]
fn holds(program: &Program, goal: &str) {
    assert_eq!(program.count(goal).unwrap_or_else(|error| panic!("{goal}: {error}")), 1, "{goal}");
}

#[test]
fn modules_and_predicates_have_properties() {
    let module =
        ":- module(m, [p/1, run/1, here/2, op(200, xfx, by)]).\n:- meta_predicate run(0).\np(1).\np(2) :- q.
        q. run(G) :- G. here(A, B) :- context_module(A), strip_module(q, B, _).";
    let program =
        try_load(Notation::Prolog, ":- use_module(m). :- multifile own/0.", &[("m.pl", module)]).unwrap();
    for goal in [
        "findall(M, current_module(M), [m, system, user]), current_module(lists), \\+ current_module(other)",
        "assertz(made:f), current_module(made)",
        "module_property(m, exports([p/1, run/1, here/2])), module_property(m, file('m.pl'))",
        "module_property(m, exported_operators([op(200, xfx, by)])), current_op(200, xfx, m:by)",
        "predicate_property(m:p(_), exported), \\+ predicate_property(m:q, exported)",
        "predicate_property(p(_), imported_from(m)), \\+ predicate_property(m:p(_), imported_from(_))",
        "predicate_property(p(_), number_of_clauses(2)), predicate_property(p(_), number_of_rules(1))",
        "predicate_property(p(_), line_count(3)), predicate_property(own, multifile)",
        "predicate_property(run(_), meta_predicate(run(0))), predicate_property(findall(_, _, _), meta_predicate(findall(?, 0, ?)))",
        "findall(M, current_predicate(M:q/0), [m]), findall(M, predicate_property(M:q, defined), [m])",
        "findall(P, current_predicate(m:P), [p/1, q/0, run/1, here/2])",
        "assertz(made:f), findall(P, current_predicate(made:P), [f/0])",
        "here(m, m), context_module(user), findall(M, default_module(m, M), [m, user, system])",
    ] {
        holds(&program, goal);
    }
}

#[test]
fn a_whole_rule_may_stand_under_a_module() {
    let program = load(
        "price(0). shop:price(3). shop:(cost(N, C) :- price(P), C is N * P). shop:(user:own(P) :- price(P)).",
    );
    assert_eq!(answers(&program, "shop:cost(4, C), own(P)"), ["shop:cost(4, 12), own(3)"]);
    assert_eq!(program.prove("shop:cost(4, C)").unwrap().report.verdict(), hornbook::Verdict::Checked);
}

#[test]
fn flags_are_the_same_while_loading_and_running() {
    let program = load(
        "term_expansion(flag(F), flag(F, V)) :- current_prolog_flag(F, V). flag(dialect). flag(version). flag(version_data). flag(bounded).",
    );
    assert_eq!(program.count("flag(F, V), current_prolog_flag(F, V)").unwrap(), 4);
    holds(&program, "flag(dialect, swi), flag(version, 90004), \\+ current_prolog_flag(windows, _)");
}

#[test]
fn a_program_may_make_flags() {
    let program =
        load(":- create_prolog_flag(level, 1, []), create_prolog_flag(fixed, a, [access(read_only)]).");
    holds(
        &program,
        "set_prolog_flag(level, 2), create_prolog_flag(level, 3, [keep(true)]), current_prolog_flag(level, 2)",
    );
    assert!(ball(&program, "set_prolog_flag(fixed, b)").contains("permission_error(modify, flag, fixed)"));
    assert!(
        ball(&program, "create_prolog_flag(iso, true, [])").contains("permission_error(create, flag, iso)")
    );
}

#[test]
fn a_directive_may_ask_where_it_stands() {
    let program =
        load("\n:- prolog_load_context(module, M), source_location(_, Line), assertz(at(M, Line)).");
    assert_eq!(answers(&program, "at(M, Line)"), ["at(user, 2)"]);
}

#[test]
fn notations_that_are_absent_are_named() {
    for text in ["p(point{x: 1}).", "p(_{}).", "p(D, X) :- X = D.key.", "p(A, B) :- A :< B."] {
        assert_eq!(errors(text), [(1, "dicts are not available".to_owned())], "{text}");
    }
    assert!(errors("s --> noun{true}.")[0].1.starts_with("expected"));
    let chr = "Constraint Handling Rules (CHR) are not available".to_owned();
    assert_eq!(errors("p.\n:- use_module(library(chr)).\na, a <=> a.\nb ==> a."), [(2, chr.clone())]);
    assert_eq!(errors(":- chr_constraint a/0.\na, a <=> a."), [(1, chr)]);
}

#[test]
fn predicates_that_are_absent_are_named() {
    let program = load(":- use_module(library(clpr)). thread_of(a).");
    for (goal, words) in [
        ("{X = 2 * 3}", "(clpr, clpq) are not available"),
        ("thread_create(true, _, [])", "threads are not available"),
        ("get_dict(a, _, _)", "dicts are not available"),
        ("maximize(_)", "it may belong to library(clpr)"),
        ("thread_off(_)", "did you mean thread_of/1?"),
    ] {
        let error = program.count(goal).unwrap_err();
        assert!(format!("{error:?}").contains(words), "{error:?}");
    }
}
