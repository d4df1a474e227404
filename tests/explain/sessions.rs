use hornbook::explain::{Bounds, Session, ViewKind};

use crate::{ask, example, prolog, prove, rules, run};

#[test]
fn answers_come_as_they_are_wanted() {
    let mut session = run(&example("queens"), "queens(6, C)", 1);
    assert_eq!((session.status().answers, session.status().ending), (1, None));
    while !session.advance(usize::MAX) {}
    assert_eq!((session.status().answers, session.status().ending.unwrap().kind), (4, "finished"));
    let last = session.answers(3, 10).remove(0);
    assert_eq!(last.text, "queens(6, [5, 3, 1, 6, 4, 2])");
    assert_eq!(
        (last.bindings[0].name.as_str(), last.bindings[0].value.as_str()),
        ("C", "[5, 3, 1, 6, 4, 2]")
    );
    assert_eq!(session.views(0), [ViewKind::Chessboard, ViewKind::Figure]);
}

#[test]
fn any_answer_can_be_proved_in_any_order() {
    let mut session = run(&example("queens"), "queens(6, C)", 4);
    for answer in [2, 3, 0, 0, 1] {
        let tree = prove(&mut session, answer);
        assert_eq!(tree.rows(0, 1)[0].goal, session.answers(answer, 1)[0].text);
        assert_eq!(tree.check().unwrap().verdict, "checked");
    }
    assert!(session.prove(4).is_err());
}

#[test]
fn derived_facts_are_answers_with_proofs() {
    let mut session = run(&rules("fact(a(1))\nimplies(a(X), b(X))\nimplies(b(X), c(X))"), "", 10);
    let texts: Vec<_> = session.answers(0, 10).into_iter().map(|row| row.text).collect();
    assert_eq!(texts, ["b(1)", "c(1)"]);
    assert_eq!(prove(&mut session, 1).check().unwrap().summary, "3 steps, none taken on trust.");
}

#[test]
fn output_is_given_once_and_proving_adds_none() {
    let mut session = run(&prolog("p :- write(a), write(b)."), "p", 1);
    assert_eq!(session.status().output[0].text, "ab");
    prove(&mut session, 0);
    assert!(session.status().output.is_empty());
}

#[test]
fn an_ending_names_its_limit_and_keeps_the_answers() {
    let bounds = Bounds { inferences: Some(50_000), ..Bounds::default() };
    let mut session =
        Session::new(ask(&prolog("p(1).\np(_) :- repeat, fail."), "p(X)"), bounds.into(), || 0.0);
    while !session.advance(usize::MAX) {}
    let status = session.status();
    let ending = status.ending.unwrap();
    assert_eq!((status.answers, ending.limit), (1, Some("inferences")));
    assert!(ending.message.contains("50,000 inferences"), "{}", ending.message);
}

#[test]
fn kept_answers_count_towards_the_memory_limit() {
    let bounds = Bounds { memory_mb: Some(16), ..Bounds::default() };
    let mut session = Session::new(ask(&prolog(""), "between(1, inf, X)"), bounds.into(), || 0.0);
    while !session.advance(usize::MAX) {}
    assert_eq!(session.status().ending.unwrap().limit, Some("memoryMb"));
}

#[test]
fn an_error_is_placed_at_its_line() {
    let ending = run(&prolog("p.\nq(X) :- X is foo + 1."), "q(X)", 1).status().ending.unwrap();
    assert_eq!((ending.kind, ending.problem.unwrap().place.unwrap().line), ("error", 2));
}

#[test]
fn an_answer_that_prints_as_two_to_the_hundred_is_cut_short() {
    let program = prolog("t(0, a) :- !.\nt(N, f(T, T)) :- M is N - 1, t(M, T).");
    let text = run(&program, "t(100, T)", 1).answers(0, 1).remove(0).text;
    assert!(text.len() < 5000 && text.ends_with("..."));
}
