//! Writing and reading documents and reports.

use hornbook::write_document;
use kernel::check::Verdict;
use kernel::proof::{Justification, Proof, Step};
use kernel::syntax::FileId;
use kernel::term::Term;

use crate::support::{Subject, prolog, rules};

fn content(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with(['%', '/'])).collect()
}

fn step(goal: &Term, justification: Justification, uses: &[&Term]) -> Step {
    Step {
        goal: goal.clone(),
        justification,
        bindings: Vec::new(),
        uses: uses.iter().copied().cloned().collect(),
    }
}

#[test]
fn a_prolog_document_and_its_report() {
    let subject = prolog("dog(rex, _). pet(X) :- dog(X, _), X \\== tom.").asked("pet(X)");
    let document = subject.prove();
    let expected = r"pet(rex).
clause(1, dog(rex, anonymous(1)), true).
clause(2, pet(var('X')), (dog(var('X'), anonymous(1)), var('X') \== tom)).
step(pet(rex), rule(2), ['X' = rex], [dog(rex, A), rex \== tom]).
step(dog(rex, A), fact(1), [], []).
step(rex \== tom, builtin, [], []).";
    assert_eq!(content(&document), content(expected));
    let report = subject.check(&document).text(&subject.theory);
    assert_eq!(content(&report)[..2], ["pet(rex).", "condition('C1', resolution, ok, 2)."]);
    assert_eq!(content(&report).last(), Some(&"verdict(checked)."));
}

#[test]
fn a_rule_language_report_lists_failures_and_obligations() {
    let subject = rules("fact(p(1))\nquery(not_(p(_)))");
    let document = "not(p(Z))\n  step(not(p(Z)), 'absent', {}, [])";
    let text = subject.check(document).text(&subject.theory);
    assert!(text.starts_with("// Unverified"));
    for line in [
        "condition('C6', 'boundary_consistency', failed(1), 0)",
        "failure('C6', not(p(A)), 'a plain run of the question gives no answer')",
        "obligation('absent', 'theory_scoped', not(p(A)))",
        "verdict(failed(1))",
    ] {
        assert!(content(&text).contains(&line), "{line} in\n{text}");
    }
    let json = serde_json::to_value(subject.public_report(document)).unwrap();
    assert_eq!((&json["valid"], &json["verdict"]), (&false.into(), &"failed".into()));
    assert_eq!((&json["failures"][0]["line"], &json["failures"][0]["column"]), (&1.into(), &1.into()));

    let json =
        serde_json::to_value(subject.strict().public_report(&document.replace("p(Z)", "p(2)"))).unwrap();
    let failure = &json["failures"][0];
    assert_eq!((&failure["conclusion"], &failure["step"]), (&"not(p(2))".into(), &0.into()));
    assert_eq!((&failure["line"], &failure["column"]), (&2.into(), &3.into()));
}

#[test]
fn claims_that_look_like_records_read_back_as_claims() {
    let texts =
        ["step(a, builtin, [], [])", "clause(1, a, true)", "clause(1, a)", "claim(a)", "shared(X, a)"];
    for subject in [prolog(""), rules("")] {
        let read = |text: &str| subject.theory.read_goal(text, FileId::Goal(0)).unwrap().term;
        let mut claims: Vec<Term> = texts.iter().map(|text| read(text)).collect();
        claims.extend(texts.iter().map(|text| read(&format!("claim(claim({text}))"))));
        claims.extend(["-", "dynamic", "end_of_file", "a b", "$VAR"].map(Term::atom));
        claims.extend([Term::string("s"), Term::compound("$VAR", [Term::Int(1)])]);
        let steps = claims.iter().map(|claim| Step {
            bindings: vec![("X".into(), claim.clone())],
            ..step(claim, Justification::Assumed, &[claim, claim])
        });
        let proof = Proof { steps: steps.collect(), claims };
        assert_eq!(subject.read(&write_document(&subject.theory, &proof).unwrap()), proof);
    }
}

#[test]
fn the_operators_and_flags_of_a_program_do_not_disturb_its_documents() {
    let program = ":- op(700, xfx, ===>). :- op(200, fy, builtin). :- set_prolog_flag(double_quotes, codes).
        a ===> \"b\". t(X, S) :- a ===> X, atom_string(a, S), Y = (p :- q, r), Y = _.";
    prolog(program).asked("t(X, S)").proves("");
}

/// 100 nodes that would be written as 2^100.
fn doubled(name: &str, leaf: Term) -> Term {
    (0..100).fold(leaf, |term, _| Term::compound(name, [term.clone(), term]))
}

#[test]
fn terms_that_double_are_harmless_everywhere() {
    for subject in [prolog("p(X, X). ?- p(_, _)."), rules("fact(p(X, X))\nquery(p(X, Y))")] {
        for (leaf, verdict) in [(Term::Var(0), Verdict::Checked), (Term::Int(1), Verdict::Failed(1))] {
            let goal = Term::compound("p", [doubled("f", Term::Var(0)), doubled("f", leaf)]);
            let proof = Proof { steps: vec![step(&goal, Justification::Clause(1), &[])], claims: vec![goal] };
            let document = write_document(&subject.theory, &proof).unwrap();
            assert_eq!(subject.read(&document), proof);
            let report = subject.check(&document);
            assert_eq!(report.verdict(), verdict);
            let json = serde_json::to_string(&subject.public_report(&document)).unwrap();
            assert!(document.len() + report.text(&subject.theory).len() + json.len() < 20_000);
        }
    }
}

#[test]
fn goals_that_double_are_harmless() {
    let subject = prolog(":- use_module(library(clpfd)).");
    let sum = doubled("+", Term::Int(1));
    let goals = [
        Term::compound("once", [doubled(",", Term::TRUE)]),
        Term::compound("call", [doubled(",", Term::TRUE)]),
        Term::compound("\\+", [doubled(";", Term::atom("fail"))]),
        Term::compound("\\+", [doubled(",", Term::atom("p"))]),
        Term::compound("<", [sum.clone(), Term::Int(1)]),
        Term::compound("#<", [doubled("*", Term::Int(0)), Term::Int(0)]),
        Term::compound("@<", [doubled("f", Term::Var(0)), doubled("f", Term::Var(0))]),
        doubled("#\\/", Term::Int(0)),
        doubled(",", Term::atom("fail")),
    ];
    for goal in goals {
        for justification in
            [Justification::Builtin, Justification::Control, Justification::Absent, Justification::Assumed]
        {
            let proof = Proof { steps: vec![step(&goal, justification, &[])], claims: vec![goal.clone()] };
            let report = subject.check(&write_document(&subject.theory, &proof).unwrap());
            assert!(
                report.failures.len() > 1 || !report.obligations.is_empty(),
                "{goal:?} is unasked and false"
            );
        }
    }
}

#[test]
fn a_long_text_that_repeats_is_written_once() {
    let (subject, text) = (prolog(""), Term::string("x".repeat(100_000)));
    let claims = (0..100).map(|number| Term::compound("p", [Term::Int(number), text.clone()]));
    let proof = Proof { claims: claims.collect(), steps: Vec::new() };
    let document = write_document(&subject.theory, &proof).unwrap();
    assert!(document.len() < 110_000);
    assert_eq!(subject.read(&document), proof);
}

#[test]
fn a_term_deeper_than_the_readers_allow_is_written_in_pieces() {
    let subject = rules("");
    let deep = (0..2_100_000).fold(Term::NIL, |term, _| Term::compound("s", [term]));
    let proof = Proof { claims: vec![deep], steps: Vec::new() };
    assert!(subject.read(&write_document(&subject.theory, &proof).unwrap()) == proof);
}

/// The size of the document, and the slices of fuel that its check takes.
fn cost(subject: &Subject) -> (usize, usize) {
    let document = subject.prove();
    let mut checker = subject.checker(&document);
    let (slices, report) = (1..).find_map(|slices| Some((slices, checker.advance(1000)?))).unwrap();
    assert!(report.is_valid());
    (document.len(), slices)
}

#[test]
fn a_walk_over_a_long_list_takes_linear_space() {
    let walk = "walk([]). walk([_|T]) :- walk(T).
        last_of(L) :- ( L = [_] -> true ; L = [_|T], last_of(T) ).";
    for goal in
        ["findall(I, between(1, N, I), L), walk(L)", "length(L, N), walk(L)", "length(L, N), last_of(L)"]
    {
        let subject = prolog(&format!("{walk} t(N) :- {goal}."));
        let [(small, _), (large, slices)] =
            [2_000, 8_000].map(|length| cost(&subject.asked(&format!("t({length})"))));
        assert!(large < 5 * small, "{goal}: {small} bytes, then {large}");
        assert!(slices > 10);
    }
}

#[test]
fn a_stored_proof_by_retired_clauses_holds_if_its_answer_still_does() {
    let program = "\n:- use_module(library(dcg/basics)).\nl(X) --> [X], {X \\== 0}.\nt(L) :- phrase(sequence(l, [0], L), [1,0,2]).";
    let subject = prolog(program).asked("t(L)");
    for document in [include_str!("pinned/sequence.proof"), &subject.prove()] {
        assert_eq!(subject.check(document).verdict(), Verdict::Checked, "{document}");
    }
    let goal = "sequence(l, [0], [], [1], [1])";
    let forged = format!("{goal}.\nstep({goal}, library(sequence/5, 2), ['S0' = [1]], []).\n");
    let report = prolog(program).asked("sequence(l, [0], L, [1], R)").check(&forged);
    assert_eq!(
        Vec::from_iter(report.failures.iter().map(|it| it.condition.name())),
        ["boundary_consistency"]
    );
}
