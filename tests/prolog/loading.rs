mod comments;
mod expansion;
mod reflection;

use hornbook::{Program, Source};

use crate::{answers, load};

fn load_files(files: &[(&str, &str)]) -> Program {
    let sources: Vec<_> = files.iter().map(|(name, text)| Source::new(*name, *text)).collect();
    Program::from_sources(sources[..1].to_vec(), None, &sources).unwrap()
}

fn warnings(program: &Program) -> Vec<String> {
    program.warnings().into_iter().map(|warning| warning.message).collect()
}

const SHAPES: &str = ":- module(shapes, [area/2, twice/2, sides//1, seen/1, all/1, op(200, xfx, by)]).
    :- meta_predicate twice(2, ?).
    :- dynamic note/1.
    area(W by H, A) :- scale(W, H, A).
    scale(A, B, C) :- C is A * B.
    twice(Step, X-Z) :- call(Step, X, Y), call(Step, Y, Z).
    sides(N) --> phrase((side, side)), [N].
    side --> [s].
    seen(Notes) :- assertz(note(1)), findall(N, note(N), Notes).
    all(Areas) :- maplist([X, A]>>scale(X, X, A), [1, 2], Squares), maplist(scale(2), Squares, Areas).";

#[test]
fn a_module_keeps_its_private_names() {
    let main =
        ":- use_module(shapes). scale(_, _, mine). scale(X, Y) :- Y is X + 1. note(mine). side --> [mine].";
    let program = load_files(&[("main.pl", main), ("shapes.pl", SHAPES)]);
    assert_eq!(warnings(&program), [""; 0]);
    for (goal, answer) in [
        ("area(2 by 3, A)", "area(2 by 3, 6)"),
        ("scale(1, 1, A)", "scale(1, 1, mine)"),
        ("shapes:scale(2, 2, A)", "shapes:scale(2, 2, 4)"),
        ("twice(scale, 1-Z)", "twice(scale, 1-3)"),
        ("phrase(sides(1), L)", "phrase(sides(1), [s, s, 1])"),
        ("seen(Ns), note(N)", "seen([1]), note(mine)"),
        ("all(As)", "all([2, 8])"),
    ] {
        assert_eq!(answers(&program, goal), [answer]);
        let report = program.prove(goal).unwrap().report;
        assert!(report.is_valid(), "{report}");
    }
}

#[test]
fn imports_can_be_chosen_renamed_passed_on_and_overridden() {
    let program = load_files(&[
        ("main.pl", ":- use_module(lib/outer, [a/1 as first, b/1]). b(own)."),
        ("lib/outer.pl", ":- module(outer, []). :- reexport(inner)."),
        ("lib/inner.pl", ":- module(inner, [a/1, b/1, c/1]). a(1). b(2). c(3)."),
    ]);
    assert_eq!(answers(&program, "first(A), b(B)"), ["first(1), b(own)"]);
    assert!(program.solve_once("c(C)").is_err());
}

#[test]
fn files_are_loaded_once_and_included_in_place() {
    let program = load_files(&[
        (
            "main.pl",
            "p(1). :- include(middle). p(3). :- [facts]. :- ensure_loaded('facts.pl'). :- consult(absent).",
        ),
        ("middle.pl", "p(2). :- include(middle)."),
        ("facts.pl", ":- ensure_loaded(main). q(\"a\")."),
    ]);
    assert_eq!(answers(&program, "findall(X, p(X), Xs), q(Q)"), ["findall(A, p(A), [1, 2, 3]), q(\"a\")"]);
    assert_eq!(warnings(&program), ["`absent` is not loaded: no such file", "this file includes itself"]);
}

#[test]
fn the_programs_definitions_do_not_change_the_library() {
    let program = load(
        "select(_, _, no). append(_, _, no). t(P, L) :- assertz(last(a, b)), permutation([1], P), last(a, L).",
    );
    assert_eq!(answers(&program, "t(P, L)"), ["t([1], b)"]);
}

#[test]
fn double_quotes_follow_the_flag() {
    let program =
        load(":- set_prolog_flag(double_quotes, codes). a(\"a\"). :- use_module(library(dcgs)). a(\"a\").");
    assert_eq!(answers(&program, "a(X), Y = \"b\""), ["a([97]), [b]=[b]", "a([a]), [b]=[b]"]);
}

#[test]
fn a_goal_may_use_constraints_that_its_program_does_not() {
    assert_eq!(answers(&load(""), "X in 1..3, X #> 2"), ["3 in 1..3, 3#>2"]);
}

#[test]
fn declarations_of_older_systems_are_accepted() {
    let program = load(":- mode p(+, ?), q(-). :- public p/2. :- mode(q(+)). p(_, _) :- not q(1). q(2).");
    assert_eq!((warnings(&program), answers(&program, "p(1, 2)")), (vec![], vec!["p(1, 2)".to_owned()]));
}

#[test]
fn a_module_may_be_named_like_one_of_the_librarys() {
    let program =
        load_files(&[("main.pl", "?- use_module(rules)."), ("rules.pl", ":- module(rules, []). p(1).")]);
    assert_eq!(answers(&program, "rules:p(X)"), ["rules:p(1)"]);
}

#[test]
fn lambdas_may_be_written_with_hats() {
    let program = load("t(Ys) :- use_module(library(lambda)), maplist(\\X^Y^(Y is X + 1), [1, 2], Ys).");
    assert_eq!(answers(&program, "t(Ys)"), ["t([2, 3])"]);
}

#[test]
fn a_variable_alternative_is_proved_as_a_call_even_if_it_becomes_an_if_then() {
    let program = load("p(G) :- true, ( G ; true ).");
    for goal in ["p((true -> fail))", "p((true *-> fail))"] {
        let report = program.prove(goal).unwrap().report;
        assert_eq!((answers(&program, goal).len(), report.verdict()), (1, hornbook::Verdict::Checked));
    }
}

#[test]
fn a_library_predicate_answers_until_a_run_changes_it() {
    let program =
        load("clear :- retractall(member(_, _)). add :- assertz(last(a, b)). drop :- retract(last(_, _)).");
    assert_eq!(answers(&program, "member(X, [1, 2])"), ["member(1, [1, 2])", "member(2, [1, 2])"]);
    assert_eq!(answers(&program, "\\+ drop, last([1], X)"), ["\\+drop, last([1], 1)"]);
    assert_eq!(answers(&program, "last([1], _), add, findall(X, last(X, _), L)").len(), 1);
    assert_eq!(answers(&program, "add, ( last([1], X) ; last(a, X) )").len(), 1);
    assert_eq!(answers(&program, "clear, member(X, [1])"), [""; 0]);
    assert!(program.prove("member(X, [1])").unwrap().report.is_valid());
    let found = warnings(&program);
    assert!(found.len() == 2 && found[0].starts_with("member/2 is the library's"), "{found:?}");
    assert_eq!(warnings(&load(":- dynamic last/2. add :- assertz(last(a, b)).")), [""; 0]);
}

#[test]
fn one_predicate_in_two_files_is_a_warning_unless_declared() {
    let two = |main: &str, first: &str| {
        load_files(&[
            ("main.pl", &format!("{main} :- consult(a). :- consult(b).")),
            ("a.pl", first),
            ("b.pl", "rate(2)."),
        ])
    };
    let warning = "rate/1 is also defined in a.pl, and the clauses of both files are used";
    assert_eq!(warnings(&two("", "rate(1).")), [warning]);
    assert_eq!(warnings(&two("", ":- discontiguous rate/1. rate(1).")), [warning]);
    assert_eq!(answers(&two("", "rate(1)."), "rate(X)"), ["rate(1)", "rate(2)"]);
    assert_eq!(warnings(&two(":- multifile rate/1.", "rate(1).")), [""; 0]);
    assert_eq!(warnings(&two("", ":- dynamic rate/1. rate(1).")), [""; 0]);
    assert_eq!(warnings(&two("", ":- module(a, []). rate(1).")), [""; 0]);
    assert_eq!(
        warnings(&two("", ":- module(a, [rate/1]). rate(1).")),
        ["rate/1 of a is not imported, since user defines it too"]
    );
}

#[test]
fn a_condition_is_decided_or_warned_of() {
    let taken = |before: &str, condition: &str| {
        let program = load(&format!("{before} :- if({condition}). r(yes). :- else. r(no). :- endif."));
        (answers(&program, "r(yes)").len() == 1, warnings(&program).len())
    };
    assert_eq!(taken("", "current_prolog_flag(double_quotes, string)"), (true, 0));
    assert_eq!(
        taken(":- set_prolog_flag(double_quotes, codes).", "current_prolog_flag(double_quotes, codes)"),
        (true, 0)
    );
    assert_eq!(taken(":- set_prolog_flag(iso, true).", "current_prolog_flag(iso, true)"), (true, 0));
    assert_eq!(taken("level(2).", "(level(2), \\+ level(3))"), (true, 0));
    assert_eq!(taken("level(2).", "current_predicate(user:level/1)"), (true, 0));
    assert_eq!(taken("level(X) :- X > 1.", "level(2)"), (true, 0));
    assert_eq!(taken("", "(current_prolog_flag(version, V), V >= 70000)"), (true, 0));
    assert_eq!(taken("", "current_prolog_flag(of_another_system, _)"), (false, 0));
    assert_eq!(taken(":- assertz(on(a)).", "(on(X), atom(X))"), (true, 0));
    assert_eq!(taken(":- create_prolog_flag(mine, 3, []).", "current_prolog_flag(mine, 3)"), (true, 0));
    assert_eq!(taken("", "catch(use_module(library(chr)), _, fail)"), (false, 0));
    assert_eq!(taken("", "(exists_source(library(lists)), \\+ exists_source(library(pce)))"), (true, 0));
    assert_eq!(taken("", "catch(_ is no_such_function(1), _, true)"), (true, 0));
    assert_eq!(taken("", "not_defined"), (false, 1));
    assert_eq!(taken("", "(X is random(2), X >= 0)"), (false, 1));
}

#[test]
fn hooks_that_are_not_applied_are_warned_of() {
    assert!(warnings(&load(":- assertz(portray(_)).")).concat().contains("is not applied"));
    assert_eq!(
        warnings(&load(":- dynamic portray/1. :- assertz(portray(_)). message_hook(_, _, _).")),
        [""; 0]
    );
}

#[test]
fn a_value_that_a_lambda_would_lose_is_warned_of() {
    let warned = |body: &str| warnings(&load(&format!("t(L, R) :- {body}.")));
    assert_eq!(
        warned("maplist([X]>>(X = Y), L), R = Y"),
        ["a lambda is copied at each call, so its Y is not the Y after it"]
    );
    for body in [
        "maplist(Y/[X]>>(X = Y), L), R = Y",
        "Y = 1, maplist([X]>>(X = Y), L), R = Y",
        "maplist([X]>>(Y is X, Y > 0), L), maplist([X]>>(Y is X, Y > 0), R)",
        "maplist([X]>>(X > 0), L), member(X, R)",
    ] {
        assert_eq!(warned(body), [""; 0], "{body}");
    }
}

#[test]
fn a_qualified_call_looks_for_its_goals_in_that_module() {
    let program = load_files(&[
        (
            "main.pl",
            ":- use_module(m). p(user). q(user). a(X) :- m:run(p, X). b(X) :- lists:maplist(q, [X]). c(X) :- run(p, X). d(G, X) :- m:run(G, X).",
        ),
        ("m.pl", ":- module(m, [run/2]). :- meta_predicate run(1, ?). run(G, X) :- call(G, X). p(m)."),
    ]);
    let goal = "a(A), b(B), c(C), d(p, D)";
    assert_eq!(answers(&program, goal), ["a(m), b(user), c(user), d(p, m)"]);
    assert!(program.prove(goal).unwrap().report.is_valid());
}

#[test]
fn likely_mistakes_are_warned_of() {
    let messages = |text: &str| -> Vec<String> {
        crate::load(text).warnings().into_iter().map(|it| it.message).collect()
    };
    assert_eq!(messages("p(X)."), ["singleton variable X: it occurs only once"]);
    assert_eq!(messages(":- style_check(-singleton).\np(X)."), [""; 0]);
    assert_eq!(messages("p. q. p."), ["the clauses of p/0 are not together"]);
    assert_eq!(messages("nl."), ["this clause is skipped: nl/0 is built in, and cannot be redefined"]);
    assert_eq!(messages("p :- assertz(q), q, r."), ["unknown predicate r/0"]);
    assert!(messages(":- use_module(library(pce)).")[0].contains("not available"));
}

#[test]
fn what_is_absent_says_so() {
    let messages = |text: &str| -> Vec<String> {
        crate::load(text).warnings().into_iter().map(|it| it.message).collect()
    };
    assert_eq!(
        messages("p :- mutex_lock(a), mutex_lock(b)."),
        ["mutex_lock/1 cannot be called: threads are not available"]
    );
    assert_eq!(messages("mutex_lock(_).\np :- mutex_lock(a)."), [""; 0]);
    assert!(messages(":- use_module(library(lazy_lists)).")[0].contains("not available"));
}

#[test]
fn a_bar_is_stored_as_a_disjunction_is() {
    let program = crate::load(":- dynamic p/1.");
    for or in ["';'", "'|'"] {
        let goal = format!("assertz((p(G) :- {or}(G, true))), clause(p(a), {or}(Left, _))");
        assert_eq!(
            program.solve_once(goal.as_str()).unwrap().unwrap().get("Left").unwrap().to_string(),
            "call(a)"
        );
    }
}

#[test]
fn a_predicate_of_the_library_may_be_imported_under_another_name() {
    let program = load(
        ":- use_module(library(lists), [append/3 as joined, member/2]).
         :- use_module(library(lists), [append/3 as joined]).
         :- use_module(library(apply), except([maplist/2 as all])).
         :- use_module(library(dcg/basics), [integer//1 as whole]).
         append(_, _, mine).
         small(N) :- N < 3.",
    );
    assert_eq!(warnings(&program), [""; 0]);
    assert_eq!(answers(&program, "joined([a], [b], L)"), ["joined([a], [b], [a, b])"]);
    assert_eq!(answers(&program, "phrase(whole(N), `7`)"), ["phrase(whole(7), [55])"]);
    assert_eq!(answers(&program, "all(small, [1, 2])"), ["all(small, [1, 2])"]);
}
