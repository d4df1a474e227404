//! Atoms that a run makes: garbage ones are freed, and no other is.

use hornbook::{Limit, Notation, Program, Progress, Request, Shape, Source};

use crate::{limited, load, outcomes, reached};

/// `fresh` makes an atom that no source has. `churn` makes enough others to use every freed number again.
const HELPERS: &str = "
    fresh(Tag, Atom) :- atomic_list_concat([Tag, made, late], '_', Atom).
    long(I, Atom) :- format(atom(Atom), '~*c~d', [500, 0'x, I]).
    churn :- forall(between(1, 3000, I), long(I, _)).
";

fn in_two_megabytes(goal: &str) -> Request {
    limited(goal, |limits| limits.memory_mb = 2)
}

#[test]
fn garbage_atoms_are_freed_whatever_was_done_with_them() {
    let uses = [
        "true",
        "atom_length(A, _), sub_atom(A, 1, _, 0, _), upcase_atom(A, _), atom_codes(A, _)",
        "with_output_to(string(_), (write(A), writeq(f(A)), write_canonical([A]), format('~a~w', [A, A])))",
        "atom_concat(A, z, B), msort([B, A], _), A @< B, \\+ atom_number(A, _)",
        "assertz(f(A)), retract(f(A))",
        "assertz((g(X) :- X = A)), g(_), retractall(g(_))",
        "findall(A, true, _), copy_term(f(A), _), nb_setval(k, f(A)), catch(throw(A), _, true)",
        "T =.. [A, 1], functor(T, N, _), functor(_, N, 2)",
        "term_to_atom(f(A, _), Text), term_to_atom(_, Text)",
        "format(string(S), '~q(X~d).', [A, I]), open_string(S, In), read_term(In, _, []), close(In)",
        "catch(_ is A + 1, _, true), \\+ nb_current(A, _), \\+ current_op(_, _, A)",
        "with_output_to(string(_), portray_clause(A)), \\+ is_stream(A)",
        "elsewhere:forall(member(_, [A]), true)",
    ];
    for used in uses {
        // No other test has these names. One that is kept for good already would hide a leak.
        let text = format!("{HELPERS} t :- forall(between(20001, 29000, I), (long(I, A), {used})).");
        assert_eq!(outcomes(&load(&text), in_two_megabytes("t")), ["t"], "{used}");
    }
}

#[test]
fn an_atom_survives_wherever_it_is_held() {
    // Each puts the atom somewhere, and later gets it back.
    let holders = [
        ("assertz(f(A))", "f(B)"),
        ("T =.. [A, 1], assertz(f(T))", "f(U), functor(U, B, _)"),
        ("assertz((g(X) :- X = A)), forall(between(1, 40, _), g(_))", "g(B)"),
        ("nb_setval(k, A)", "nb_getval(k, B)"),
        ("nb_setval(A, A)", "fresh(Tag, K), nb_getval(K, B)"),
        ("T =.. [A, A], assertz(T), call(T)", "fresh(Tag, N), call(N, B)"),
        ("assertz(A:h(A))", "fresh(Tag, M), M:h(B)"),
        ("op(700, xfx, A)", "current_op(700, xfx, B), sub_atom(B, _, _, 0, made_late)"),
        ("remembered(Tag, _)", "remembered(Tag, B)"),
        ("listed(Tag, _)", "listed(Tag, [B|_])"),
        ("true", "findall(C, (member(I, [1, 2]), (I = 1 -> fresh(Tag, C) ; churn, fail)), [B])"),
        ("true", "catch(setup_call_cleanup(true, (fresh(Tag, C), throw(C)), churn), B, true)"),
        ("true", "S = s(_), \\+ \\+ (fresh(Tag, C), nb_setarg(1, S, C)), churn, S = s(B)"),
        ("true", "fresh(Tag, C), freeze(V, B = C), churn, V = 1"),
    ];
    for (number, (put, get)) in holders.into_iter().enumerate() {
        let text = format!(
            "{HELPERS} :- table remembered/2. remembered(Tag, A) :- fresh(Tag, A).
             :- table listed/2. listed(Tag, [A|L]) :- fresh(Tag, A), numlist(1, 1000, L).
             t(B) :- Tag = {number}, \\+ \\+ (fresh(Tag, A), {put}), churn, {get}, churn, fresh(Tag, B)."
        );
        assert_eq!(outcomes(&load(&text), in_two_megabytes("t(B)")), [format!("t('{number}_made_late')")]);
    }
}

#[test]
fn a_value_keeps_its_atoms_after_its_query_and_its_answer_have_gone() {
    let program = load(&format!("{HELPERS} t(T) :- fresh(value, A), T =.. [A, A]."));
    let value = program.solve_once("t(T)").unwrap().unwrap().get("T").unwrap();
    assert_eq!(outcomes(&program, in_two_megabytes("churn")), ["churn"]);
    assert!(matches!(value.shape(), Shape::Compound("value_made_late", _)));
    assert_eq!(value.to_string(), "value_made_late(value_made_late)");
}

#[test]
fn the_atoms_of_answers_are_freed_with_them() {
    let program = load(HELPERS);
    let answers = program.query(in_two_megabytes("between(1, 9000, I), long(I, A)")).unwrap();
    let is_long = |answer: &hornbook::Answer| matches!(answer.get("A").unwrap().shape(), Shape::Atom(name) if name.len() > 500);
    assert_eq!(answers.map(Result::unwrap).filter(is_long).count(), 9000);
}

#[test]
fn an_atom_made_by_a_run_is_the_one_that_a_later_source_names() {
    let maker =
        load(&format!("{HELPERS} t(R) :- fresh(shared, A), (R = first ; churn, fresh(shared, A), R = A)."));
    let mut query = maker.query(in_two_megabytes("t(R)")).unwrap();
    assert_eq!(query.next().unwrap().unwrap().text(), "t(first)");
    let source = Source::new("later.pl", format!("{HELPERS} u :- churn, fresh(shared, shared_made_late)."));
    let later = Program::from_sources(vec![source], Some(Notation::Prolog), &Vec::new()).unwrap();
    assert_eq!(query.next().unwrap().unwrap().text(), "t(shared_made_late)");
    drop(query);
    assert_eq!(outcomes(&later, in_two_megabytes("u")), ["u"]);
}

#[test]
fn atoms_in_use_count_towards_the_limit() {
    for goal in [
        "findall(A, (between(1, 9000, I), long(I, A)), _)",
        "between(1, 9000, I), long(I, A), nb_setval(A, 1), fail",
    ] {
        assert_eq!(reached(HELPERS, in_two_megabytes(goal)), Limit::Memory(2), "{goal}");
    }
}

#[test]
fn one_query_is_not_charged_for_the_atoms_of_another() {
    let program = load(HELPERS);
    let mut modest = program.query(in_two_megabytes("forall(between(1, 300000, _), length(_, 2))")).unwrap();
    assert!(matches!(modest.advance(100), Ok(Progress::Paused)));
    let greedy = "forall(between(10001, 19000, I), (long(I, A), nb_setval(A, 1)))";
    assert_eq!(program.count(greedy).unwrap(), 1);
    assert!(modest.next().unwrap().is_ok());
}
