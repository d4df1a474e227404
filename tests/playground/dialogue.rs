//! Goals asked one after another: what carries over, and that each answer keeps its proof.

use hornbook::playground::{PagedRun, Playground, RunEnding, Standing, ViewChoice, Workspace};
use hornbook::{Limits, Verdict};

use crate::{ask, judged, prolog, prove, rules, run, run_request, settled};

fn then(earlier: &mut PagedRun, program: &Workspace, goal: &str, wanted: usize) -> PagedRun {
    let mut next = earlier.ask(&ask(program, goal)).unwrap();
    while !next.advance(wanted) {}
    next
}

fn verdict(run: &mut PagedRun, answer: usize) -> Verdict {
    judged(prove(run, answer).check().unwrap()).verdict
}

#[test]
fn answers_are_equations() {
    for (goal, shown) in [
        ("X = f(Y), Y = 2", "X = f(2),\nY = 2"),
        ("X = Y", "X = Y"),
        ("X = f(Y, _, _Z), _A = 1", "X = f(Y, _B, _Z)"),
        ("X = (a :- b), Y = (1, 2)", "X = (a:-b),\nY = (1, 2)"),
        ("dif(X, a)", "dif(X, a)"),
        ("X = f(X)", "X = f(X)"),
        ("X = f(Y, Z), Y = [a|Y], W = g(1)", "X = f(Y, Z),\nY = [a|Y],\nW = g(1)"),
        ("_ = 1", "true"),
    ] {
        assert_eq!(run(&prolog(""), goal, 1).equations(1), [shown], "{goal}");
    }
    assert_eq!(run(&prolog("p(1).\n?- p(X)."), "", 1).equations(1), ["p(1)"]);
    assert_eq!(run(&rules("fact(p('a'))"), "p(X)", 1).equations(1), ["X = 'a'"]);
}

#[test]
fn every_answer_of_the_transcript_keeps_its_proof() {
    let program = prolog(":- dynamic likes/2.\nlikes(mary, wine).\ndrink(wine). drink(beer).");
    let mut first = run(&program, "likes(_, What)", 9);
    let mut added = then(&mut first, &program, "assertz(likes(john, beer))", 9);
    let changed = added.progress().changes.unwrap().predicates;
    assert_eq!((changed[0].name.as_str(), changed[0].clauses), ("likes/2", 2));
    let mut both = then(&mut added, &program, "likes(_, What)", 9);
    let mut removed = then(&mut both, &program, "retractall(likes(_, _))", 9);
    let mut plain = then(&mut removed, &program, "drink(D)", 9);
    assert_eq!(first.equations(9), ["What = wine"]);
    assert_eq!(both.equations(9), ["What = wine", "What = beer"]);
    assert_eq!(verdict(&mut both, 1), Verdict::CheckedWithObligations);
    assert_eq!(verdict(&mut plain, 1), Verdict::Checked);
    both.leave();
    assert_eq!(prove(&mut both, 0).tree.rows(0, 1)[0].goal, "likes(mary, wine)");
}

#[test]
fn a_goal_is_checked_as_the_dialogue_read_it() {
    let program = prolog("likes(mary, wine).");
    for (change, goal) in
        [("op(700, xfx, likes)", "mary likes X"), ("set_prolog_flag(double_quotes, codes)", "X = \"ab\"")]
    {
        let mut later = then(&mut run(&program, change, 1), &program, goal, 9);
        let document = prove(&mut later, 0).document().unwrap().to_owned();
        assert_eq!(
            judged(later.check(document, Limits::default())).verdict,
            verdict(&mut later, 0),
            "{goal}"
        );
        assert!(matches!(verdict(&mut later, 0), Verdict::Checked | Verdict::CheckedWithObligations));
        let found = settled(|| later.found());
        let mut auditor = Playground::default().check_completely(&ask(&program, goal), found).unwrap();
        assert!(settled(|| auditor.advance()).detail.contains("what earlier goals changed"), "{goal}");
    }
}

#[test]
fn a_count_after_a_menu_at_startup_is_not_put_down_to_chance() {
    let program = prolog(":- dynamic item/1.\n:- initialization((read(X), assertz(item(X)))).");
    let mut menu = run(&program, "", 1);
    menu.give_input(Some("a.\n"));
    while !menu.advance(1) {}
    let mut later = then(&mut menu, &program, "item(X)", 9);
    let found = settled(|| later.found());
    let mut auditor = Playground::default().check_completely(&ask(&program, "item(X)"), found).unwrap();
    assert!(settled(|| auditor.advance()).detail.contains("what earlier goals changed"));
}

#[test]
fn a_count_that_rests_on_earlier_goals_is_not_called_checked() {
    let program = prolog(":- dynamic p/1.\np(1).");
    for change in ["retract(p(1))", "assertz(p(2))"] {
        let mut later = then(&mut run(&program, change, 1), &program, "p(X)", 9);
        let found = settled(|| later.found());
        let mut auditor = Playground::default().check_completely(&ask(&program, "p(X)"), found).unwrap();
        let check = settled(|| auditor.advance());
        assert_eq!(check.standing, Standing::Open, "{change}");
        assert!(check.detail.contains("earlier goals"), "{}", check.detail);
    }
}

#[test]
fn an_honest_proof_does_not_fail_for_what_earlier_goals_changed() {
    for (program, change, goal) in [
        (prolog(""), "op(700, xfx, likes)", "term_to_atom(a likes b, A)"),
        (prolog(""), "set_prolog_flag(occurs_check, true)", "( X = f(X) -> R = yes ; R = no )"),
        (prolog(":- dynamic p/1.\np(1)."), "retract(p(1))", "\\+ p(1)"),
        (prolog(""), "assertz((q(T) :- setarg(1, T, b)))", "T = f(a), q(T)"),
        (rules("fact(a(1))"), "assertz(b(2))", "once(b(X))"),
    ] {
        let mut later = then(&mut run(&program, change, 1), &program, goal, 1);
        assert_eq!(verdict(&mut later, 0), Verdict::CheckedWithObligations, "{goal}");
    }
}

#[test]
fn looking_ahead_changes_nothing() {
    let program = prolog(":- dynamic p/1.\np(1). p(2). p(3).");
    for (goal, found, left) in [
        ("retract(p(_))", 1, "L = [2, 3]"),
        ("member(X, [a, b, c]), ( X == c -> retractall(p(_)) ; true )", 2, "L = [1, 2, 3]"),
        ("true ; read(_)", 1, "L = [1, 2, 3]"),
        ("true ; halt", 1, "L = [1, 2, 3]"),
    ] {
        let mut first = run(&program, goal, 1);
        while !first.look_ahead(100) {}
        let progress = first.progress();
        assert_eq!((progress.answers, progress.held, progress.prompt), (found, true, None), "{goal}");
        let mut next = then(&mut first, &program, "findall(_X, p(_X), L)", 1);
        assert_eq!(next.equations(1), [left], "{goal}");
        assert_ne!(verdict(&mut next, 0), Verdict::Failed);
    }
}

#[test]
fn a_proof_and_a_replay_use_what_was_typed() {
    let program = prolog("double(Y) :- write('Number? '), read(X), Y is 2 * X.");
    let mut first = run(&program, "double(Y)", 1);
    let prompt = first.progress().prompt.unwrap();
    assert_eq!((prompt.text.as_str(), prompt.wants_term), ("", true));
    first.give_input(Some("21. 50.\n"));
    while !first.advance(1) {}
    let mut second = then(&mut first, &program, "read(X)", 1);
    assert_eq!(second.progress().prompt.unwrap().text, "|: ", "what was left unread is dropped");
    second.give_input(None);
    while !second.advance(1) {}
    assert_eq!(second.equations(1), ["X = end_of_file"]);
    assert!(then(&mut second, &program, "read(X)", 1).progress().prompt.is_some());
    assert_eq!(prove(&mut first, 0).tree.rows(0, 1)[0].goal, "double(42)");
    let mut inquiry = first.why_not(ViewChoice::default()).unwrap();
    assert_eq!(settled(|| inquiry.advance()).outcome, hornbook::Outcome::Holds);
}

#[test]
fn output_keeps_its_place_among_the_answers() {
    let mut first = run(&prolog(""), "member(X, [a, b]), write(X) ; write(end), fail", 9);
    let output: Vec<_> = first.progress().output.into_iter().map(|it| (it.text, it.after)).collect();
    assert_eq!(output, [("a".into(), 0), ("b".into(), 1), ("end".to_owned(), 2)]);
}

#[test]
fn a_limit_ends_only_its_goal() {
    let program = prolog("left :- left, true(_).\ntrue(_).\nspin :- spin.");
    let mut limits = Limits::default();
    (limits.memory_mb, limits.inferences) = (8, Some(2_000_000));
    let within = |goal| hornbook::playground::RunRequest { limits, ..ask(&program, goal) };
    let mut latest = run_request(&within("assertz(kept(1))"), 1);
    for goal in ["left", "spin", "halt", "throw(up)"] {
        latest = latest.ask(&within(goal)).unwrap();
        while !latest.advance(1) {}
        assert!(!matches!(latest.progress().ending, None | Some(RunEnding::Finished { .. })), "{goal}");
        latest = latest.ask(&within("kept(X)")).unwrap();
        while !latest.advance(1) {}
        assert_eq!(latest.equations(1), ["X = 1"], "after {goal}");
    }
    // The runaways changed nothing, so the proof does not wait for them.
    let slices = std::iter::repeat_with(|| latest.prove(0).unwrap()).take_while(Option::is_none).count();
    assert!(slices < 40, "{slices}");
}

#[test]
fn another_run_reaches_the_point_at_which_one_was_stopped() {
    let program =
        prolog(":- dynamic n/1.\nn(0).\nchurn :- repeat, retract(n(N)), M is N + 1, assertz(n(M)), fail.");
    let mut first = run(&program, "churn", 0);
    (0..3).for_each(|_| _ = first.advance(1));
    let mut again = run(&program, "churn", 0);
    let effects = first.progress().effects;
    while !again.reach(0, effects) {}
    let [one, other] =
        [first, again].map(|mut it| then(&mut it, &program, "findall(_N, n(_N), L)", 1).equations(1));
    assert_eq!(one, other);
    assert_ne!(one, ["L = [0]"]);
}

#[test]
fn why_not_sees_the_database_as_it_stands() {
    let program = prolog(":- dynamic age/2.\nadult(P) :- age(P, A), A >= 18.");
    let added = run(&program, "assertz(age(kim, 17))", 1);
    let mut inquiry = added.why_not_next(&ask(&program, "adult(kim)"), ViewChoice::default()).unwrap();
    let text = settled(|| inquiry.advance()).text;
    assert!(text.contains("17 >= 18"), "{text}");
}
