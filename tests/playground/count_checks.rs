//! The complete check of a run's answers, and its words.

use hornbook::playground::{CountCheck, Found, Playground, RunRequest, Standing};

use crate::{ask, example, first_proof, judged, prolog, rules, run_request, settled};

const ALL: usize = usize::MAX;
const STAFF: &str = "staff(ann). staff(bob). staff(cy). left(bob).\npresent(P) :- staff(P), \\+ left(P).";

fn found(request: &RunRequest, wanted: usize) -> Found {
    let mut run = run_request(request, wanted);
    settled(|| run.found())
}

fn check_found(request: &RunRequest, found: Found) -> CountCheck {
    let mut auditor = Playground::default().check_completely(request, found).unwrap();
    settled(|| auditor.advance())
}

fn check(request: &RunRequest, wanted: usize) -> CountCheck {
    check_found(request, found(request, wanted))
}

#[test]
fn the_count_is_put_into_words() {
    for (goal, wanted, headline) in [
        ("staff(P)", ALL, "All 3 answers, checked"),
        ("left(P)", ALL, "The only answer"),
        ("left(ann)", ALL, "No answer, checked"),
        ("staff(P)", 1, "The first answer, checked"),
        ("between(1, inf, N)", 1200, "The first 1,200 answers, checked"),
        ("once(staff(P))", ALL, "The first answer, checked"),
        ("staff(P), !", ALL, "The first answer, checked"),
        ("Xs = [_, _], Xs ins 1..3, once(labeling([ff], Xs))", ALL, "One possible result, checked"),
    ] {
        let check = check(&ask(&prolog(STAFF), goal), wanted);
        assert_eq!((check.standing, check.headline.as_str()), (Standing::Confirmed, headline), "{goal}");
    }
}

#[test]
fn negations_are_settled_in_both_notations() {
    let lending =
        rules("fact(reader('ada'), owes('bo'))\nimplies([reader(P), not_(owes(P))], may_borrow(P))\n");
    for request in [ask(&prolog(STAFF), "present(P)"), ask(&lending, "")] {
        let check = check(&request, ALL);
        assert!(check.standing == Standing::Confirmed && check.settles_all, "{check:?}");
    }
}

#[test]
fn only_the_first_answer_of_its_question_is_the_best() {
    let program = prolog("p(1). p(2).\n?- p(X).\n?- X in 3..5, labeling([max(X)], [X]).");
    let best = check(&ask(&program, ""), ALL).best;
    assert_eq!(best.iter().map(|best| best.answer).collect::<Vec<_>>(), [2]);
    assert!(best[0].detail.contains("reaches 5") && best[0].detail.ends_with("more."), "{best:?}");
}

#[test]
fn the_best_of_one_branch_is_not_the_best_possible() {
    let program = prolog("cost(S, C) :- ( S = a, C in 7..9 ; S = b, C in 1..3 ), labeling([min(C)], [C]).");
    for goal in ["cost(S, C)", "once(cost(S, C))"] {
        assert!(check(&ask(&program, goal), ALL).best.is_empty(), "{goal}");
    }
    assert_eq!(check(&ask(&program, "cost(b, C)"), ALL).best.len(), 1);
    assert_eq!(check(&ask(&example("knapsack.pl"), ""), 1).best.len(), 1);
}

#[test]
fn a_fact_derived_before_a_contradiction_is_checked_whatever_was_asked() {
    let program = rules("fact(a(1))\nimplies(a(X), b(X))\ncontradiction(b(1))");
    for goal in ["", "a(X)", "b(X)"] {
        let judgement = judged(first_proof(&program, goal).check().unwrap());
        assert!(judgement.failures.is_empty() && judgement.obligations.is_empty(), "{goal}: {judgement:?}");
    }
}

#[test]
fn a_larger_budget_is_offered_only_where_steps_ran_out() {
    let mut request = ask(&example("queens.py"), "queens(6, Board)");
    request.limits.rerun_steps = Some(100);
    let short = check(&request, ALL);
    assert_eq!((short.standing, short.larger_budget), (Standing::Open, Some(1000)));

    let chance = check(&ask(&prolog(STAFF), "random_between(1, 1, N)"), ALL);
    assert_eq!((chance.standing, chance.larger_budget), (Standing::Open, None));
    assert!(chance.detail.contains("chance") && !chance.settles_all, "{chance:?}");
}

#[test]
fn other_answers_than_those_on_the_page_are_never_confirmed() {
    let on_the_page = found(&ask(&prolog("p(1). p(2)."), "p(X)"), ALL);
    for other in ["p(1).", "p(1). p(3).", "p(1). p(2). p(3).", "p(1). p(2). p(_) :- repeat, fail."] {
        let check = check_found(&ask(&prolog(other), "p(X)"), on_the_page.clone());
        assert!(check.standing == Standing::Open && check.detail.contains("went differently"), "{other}");
    }
}
