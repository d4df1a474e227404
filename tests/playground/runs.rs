use hornbook::Verdict;
use hornbook::playground::{LimitName, PictureKind, Playground, RunEnding, ViewChoice};

use crate::{ask, example, judged, prolog, prove, rules, run, run_request, settled};

#[test]
fn answers_come_as_they_are_wanted() {
    let mut session = run(&example("queens.py"), "queens(6, C)", 1);
    assert_eq!((session.progress().answers, session.progress().ending), (1, None));
    while !session.advance(usize::MAX) {}
    assert_eq!(session.progress().answers, 4);
    assert!(matches!(session.progress().ending, Some(RunEnding::Finished { .. })));
    let last = session.answers(3, 10).remove(0);
    assert_eq!(last.text, "queens(6, [5, 3, 1, 6, 4, 2])");
    assert_eq!(
        (last.bindings[0].name.as_str(), last.bindings[0].value.as_str()),
        ("C", "[5, 3, 1, 6, 4, 2]")
    );
    assert_eq!(session.views(0), [PictureKind::Chessboard, PictureKind::Figure]);
}

#[test]
fn any_answer_can_be_proved_in_any_order() {
    let mut session = run(&example("queens.py"), "queens(6, C)", 4);
    for answer in [2, 3, 0, 0, 1] {
        let view = prove(&mut session, answer);
        assert_eq!(view.tree.rows(0, 1)[0].goal, session.answers(answer, 1)[0].text);
        assert_eq!(judged(view.check().unwrap()).verdict, Verdict::Checked);
    }
    assert!(session.prove(4).is_err());
}

#[test]
fn derived_facts_are_answers_with_proofs() {
    let mut session = run(&rules("fact(a(1))\nimplies(a(X), b(X))\nimplies(b(X), c(X))"), "", 10);
    let texts: Vec<_> = session.answers(0, 10).into_iter().map(|row| row.text).collect();
    assert_eq!(texts, ["b(1)", "c(1)"]);
    assert_eq!(judged(prove(&mut session, 1).check().unwrap()).summary, "3 steps, none taken on trust.");
}

#[test]
fn output_is_given_once_and_proving_adds_none() {
    let mut session = run(&prolog("p :- write(a), write(b)."), "p", 1);
    assert_eq!(session.progress().output[0].text, "ab");
    prove(&mut session, 0);
    assert!(session.progress().output.is_empty());
}

#[test]
fn an_ending_names_its_limit_and_keeps_the_answers() {
    let mut request = ask(&prolog("p(1).\np(_) :- repeat, fail."), "p(X)");
    request.limits.inferences = Some(50_000);
    let progress = run_request(&request, usize::MAX).progress();
    let Some(RunEnding::Limit { limit, message }) = progress.ending else { panic!("{progress:?}") };
    assert_eq!((progress.answers, limit), (1, LimitName::Inferences));
    assert!(message.contains("50,000 inferences"), "{message}");
}

#[test]
fn kept_answers_count_towards_the_memory_limit() {
    let mut request = ask(&prolog(""), "between(1, inf, X)");
    request.limits.memory_mb = 16;
    let ending = run_request(&request, usize::MAX).progress().ending;
    assert!(matches!(ending, Some(RunEnding::Limit { limit: LimitName::MemoryMb, .. })), "{ending:?}");
}

#[test]
fn an_answer_that_depends_on_the_clock_has_a_proof() {
    let program = prolog(
        "p(N, T, R) :- between(1, 3, N), get_time(T), set_random(seed(random)), R is random(1 << 60).",
    );
    let mut session = run(&program, "p(N, T, R)", 0);
    for answer in 0..3 {
        while !session.advance(answer + 1) {}
        assert_eq!(prove(&mut session, answer).tree.rows(0, 1)[0].goal, session.answers(answer, 1)[0].text);
    }
}

#[test]
fn why_not_sees_the_time_that_the_run_saw() {
    let mut playground = Playground::default();
    let request = ask(&prolog("p :- get_time(T), write(T), T < 0."), "p");
    let mut session = playground.run(&request).unwrap();
    while !session.advance(1) {}
    let time = session.progress().output.remove(0).text;
    let mut inquiry = session.why_not(ViewChoice::default()).unwrap();
    let summary = settled(|| inquiry.advance()).summary;
    assert!(summary.contains(&time), "{summary} for {time}");
}

#[test]
fn a_long_check_goes_in_slices() {
    let program = prolog("down(0).\ndown(N) :- N > 0, M is N - 1, down(M).");
    let mut judge = prove(&mut run(&program, "down(5000)", 1), 0).check().unwrap();
    assert!(judge.advance().unwrap().is_none());
    assert_eq!(judged(judge).verdict, Verdict::Checked);
}

#[test]
fn an_error_is_placed_at_its_line() {
    let ending = run(&prolog("p.\nq(X) :- X is foo + 1."), "q(X)", 1).progress().ending.unwrap();
    let RunEnding::Error { problem, .. } = ending else { panic!("{ending:?}") };
    assert_eq!(problem.place.unwrap().line, 2);
}

#[test]
fn an_answer_that_prints_as_two_to_the_hundred_is_cut_short() {
    let program = prolog("t(0, a) :- !.\nt(N, f(T, T)) :- M is N - 1, t(M, T).");
    let text = run(&program, "t(100, T)", 1).answers(0, 1).remove(0).text;
    assert!(text.len() < 5000 && text.ends_with("..."));
}
