//! What errors and warnings advise, and what their fix buttons do.

use hornbook::Notation;
use hornbook::playground::{Editor, Problem, Workspace};

use crate::{prolog, rules};

fn problems(workspace: &Workspace) -> Vec<Problem> {
    Editor::default().diagnose(workspace, "")
}

/// The program as each fix would leave it.
fn fixed(workspace: &Workspace) -> Vec<String> {
    let apply = |problem: Problem| {
        let (fix, mut text) = (problem.fix?, workspace.program.clone());
        text.replace_range(fix.place.from as usize..fix.place.to as usize, &fix.replacement);
        Some(text)
    };
    problems(workspace).into_iter().filter_map(apply).collect()
}

fn offered(program: &str) -> Vec<String> {
    problems(&prolog(program)).into_iter().filter_map(|problem| Some(problem.fix?.replacement)).collect()
}

#[test]
fn a_misspelt_variable_is_respelt() {
    assert_eq!(fixed(&prolog("q(1). p(Child) :- q(Chlid).")), ["q(1). p(Child) :- q(Child)."]);
    assert_eq!(offered("q(1). p(Chlid) :- q(Child), q(Child)."), ["Child"]);
    assert_eq!(offered("child(1). p(Chlid) :- child(Child)."), ["Child"]);
    assert_eq!(offered("q(1). p(Xs) :- q(XS)."), ["Xs"]);
    for (program, meant) in [
        ("implied_by(p(Child), q(Chlid))", "implied_by(p(Child), q(Child))"),
        ("implies(q(Child), p(Chlid))", "implies(q(Child), p(Child))"),
    ] {
        assert_eq!(fixed(&rules(&format!("fact(q(1))\n{program}"))), [format!("fact(q(1))\n{meant}")]);
    }
}

#[test]
fn a_capital_on_a_constant_is_lowered_and_a_missing_one_restored() {
    assert_eq!(offered("parent(Tom, Bob)."), ["tom", "bob"]);
    assert_eq!(offered("parent(ann, Jo)."), ["jo"]);
    assert_eq!(offered("likes(mary, wine). happy :- likes(Mary, wine)."), ["mary"]);
    assert_eq!(fixed(&prolog("man(a). mortal(X) :- man(x).")), ["man(a). mortal(X) :- man(X)."]);
}

#[test]
fn an_underscore_is_offered_only_where_nothing_else_can_be_meant() {
    assert_eq!(offered("has(X, [X|Tail])."), ["_Tail"]);
    assert_eq!(offered("parent(a, b). is_parent(X) :- parent(X, Y)."), ["_Y"]);
    for program in [
        "parent(a, b). grand(X, Z) :- parent(X, Y), parent(Y, W).",
        "parent(a, b). grand(X, Z) :- parent(X, Y), parent(Y, X).",
        "size([], Count). size([_|T], N) :- size(T, M), N is M + 1.",
    ] {
        assert!(!problems(&prolog(program)).is_empty() && offered(program).is_empty(), "{program}");
    }
}

#[test]
fn another_predicate_is_no_misspelling() {
    for program in [
        "t :- parent(_, _).",
        "mother(a). t :- father(_).",
        "male(a). t :- female(_).",
        "married(a). t :- unmarried(_).",
        "step1(a). t :- step2(_).",
    ] {
        let problem = problems(&prolog(program)).remove(0);
        assert_eq!((problem.fix, problem.help), (None, None), "{program}");
    }
    assert_eq!(offered("t :- lenght([], _), isList([])."), ["length", "is_list"]);
}

#[test]
fn a_missing_file_explains_unknown_predicates() {
    let problem = problems(&prolog(":- consult(family).\nparents(a, b).\nt :- parent(_, _).")).remove(1);
    assert_eq!(problem.help.as_deref(), Some("it may be defined in `family`, which is not loaded"));
    assert_eq!(problem.fix, None);
}

#[test]
fn a_program_in_the_other_notation_gets_one_error_and_a_switch() {
    let switches = |workspace: Workspace| -> Vec<_> {
        problems(&workspace).into_iter().map(|problem| problem.fix.and_then(|fix| fix.notation)).collect()
    };
    assert_eq!(switches(rules("parent(a, b).\nparent(b c).\nparent(c, d).")), [Some(Notation::Prolog)]);
    assert_eq!(switches(rules("fact(0, 1).\nfact(N, F) :- f(N, F).")), [Some(Notation::Prolog)]);
    assert_eq!(switches(prolog("fact(p(1))\nfact(p(2))\nquery(p(X))")), [Some(Notation::Rules)]);
    assert_eq!(fixed(&rules("fact(p(1)).\nfact(p(2))")), ["fact(p(1))\nfact(p(2))"]);
}

#[test]
fn an_unfinished_line_is_blamed_however_the_next_is_indented() {
    for (first, mark, rest) in [
        ("parent(a, b)", ".", "\n    parent(b, c)."),
        ("parent(a, b)", ".", " % one\n\tparent(b, c)."),
        ("p(X) :- q(X)", ".", "\n    r(X) :- q(X)."),
        ("p(X) :- q(X)", ".", "\n    q(1)."),
        ("p(X) :- q(X)", ".", "\n    :- dynamic q/1."),
        ("p :- q", ".", "\n    \n    q."),
        ("p(X) :- q(X)", ",", "\n    r(X)."),
        ("main :- write(a)", ",", "\n    nl."),
        ("grand(X, Z)", " :-", "\n    parent(X, Y), parent(Y, Z)."),
    ] {
        let workspace = prolog(&format!("{first}{rest}"));
        let place = problems(&workspace).remove(0).place.unwrap();
        assert_eq!((place.line, place.from as usize), (1, first.len()), "{first}{rest}");
        assert_eq!(fixed(&workspace), [format!("{first}{mark}{rest}")]);
    }
    assert!(problems(&prolog("p :- X = a\n    = X."))[0].message.starts_with("operator priority clash"));
}
