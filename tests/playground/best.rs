//! A long optimisation: its standing, and keeping its best solution.

use hornbook::playground::{
    Arrangement, BestSoFar, KeptBest, LimitName, PagedRun, Playground, RunEnding, RunRequest, Stride,
    ViewChoice,
};
use hornbook::{Limits, Verdict};

use crate::{ask, example, judged, prolog, prove, run};

/// Nobody waits for the end of `hard`: it has to show that forty pigeons need more than thirty-nine holes.
const PIGEONS: &str = ":- use_module(library(clpfd)).
    :- dynamic(seen/1).
    :- table tabled/1.
    apart([]).
    apart([X|Xs]) :- maplist(#\\=(X), Xs), apart(Xs).
    pigeons(Top, [Top|Xs]) :- length(Xs, 40), [Top|Xs] ins 1..60, apart(Xs), maplist(#>=(Top), Xs).
    hard(Top) :- pigeons(Top, [_|Xs]), append(Xs, [Top], All), labeling([min(Top)], All).
    most(Gap) :- pigeons(Top, [_|Xs]), Gap #= 100 - Top, append(Xs, [Top], All), labeling([max(Gap)], All).
    second(Top) :- pigeons(Top, [_|Xs]), A in 3..5, append([A|Xs], [Top], All), labeling([min(A), min(Top)], All).
    none :- pigeons(39, [_|Xs]), Xs = [X|_], labeling([min(X)], Xs).
    tabled(Top) :- once(hard(Top)).
    spin :- spin.
";

fn start(request: &RunRequest) -> PagedRun {
    Playground::default().run(request).unwrap()
}

/// Runs until an optimisation stands as wanted.
fn until(run: &mut PagedRun, is_wanted: impl Fn(&BestSoFar) -> bool) -> BestSoFar {
    loop {
        assert!(!run.advance(usize::MAX), "{:?}", run.progress().ending);
        if let Some(standing) = run.progress().best_so_far.filter(&is_wanted) {
            return standing;
        }
    }
}

fn stop(run: &mut PagedRun) {
    while !run.keep_best() {}
}

fn stopped(goal: &str) -> PagedRun {
    let mut run = start(&ask(&prolog(PIGEONS), goal));
    until(&mut run, |standing| standing.best.is_some());
    stop(&mut run);
    run
}

fn kept(run: &mut PagedRun) -> KeptBest {
    run.progress().kept.unwrap()
}

fn texts(run: &PagedRun) -> Vec<String> {
    run.answers(0, 10).into_iter().map(|row| row.text).collect()
}

#[test]
fn the_standing_says_which_way_is_better_and_for_which_objective() {
    let standing = |goal, objective| {
        let mut run = start(&ask(&prolog(PIGEONS), goal));
        until(&mut run, |it| it.objective == objective && (it.best.is_some() || goal == "none"))
    };
    let least = standing("hard(T)", 1);
    assert!(least.sentence.starts_with("The best value found is 40, and no solution has less than "));
    assert!(least.can_keep && !least.is_proved && least.bound.unwrap().parse::<u32>().unwrap() < 40);
    assert!(
        standing("most(G)", 1).sentence.starts_with("The best value found is 60, and no solution has more")
    );
    assert!(
        standing("second(T)", 2).sentence.ends_with("objective 2 of 2, with those before it at their best.")
    );
    let none = standing("none", 1);
    assert!(none.sentence.starts_with("No solution has been found") && !none.can_keep);
}

#[test]
fn a_short_optimisation_has_no_standing_and_no_caveat() {
    let mut run = run(&example("workshop.pl"), "", usize::MAX);
    let progress = run.progress();
    assert_eq!((progress.best_so_far, progress.kept, &run.answers(0, 1)[0].caveat), (None, None, &None));
}

#[test]
fn stop_gives_the_best_solution_as_the_last_answer_and_marks_it_everywhere() {
    let mut run = stopped("( T = 0 ; hard(T), format('top ~w', [T]) ; T = 1 )");
    let progress = run.progress();
    assert!(matches!(progress.ending, Some(RunEnding::Kept { .. })));
    assert_eq!((progress.answers, progress.kept.unwrap().answer), (2, Some(1)));
    assert_eq!(progress.output[0].text, "top 40");
    let headlines: Vec<_> = run.answers(0, 2).into_iter().map(|row| Some(row.caveat?.headline)).collect();
    assert_eq!(headlines, [None, Some("Not known to be the best".to_owned())]);
    let csv = run.csv(&Arrangement::default()).unwrap();
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(lines[..2], ["T,note", "0,"]);
    assert!(lines[2].starts_with("40,\"Not known to be the best. The search was stopped."));
    assert!(prove(&mut run, 1).document().unwrap().starts_with("% Not known to be the best."));
    assert_eq!(judged(prove(&mut run, 0).check().unwrap()).verdict, Verdict::Checked);
    assert!(!run.found().unwrap().has_ended);
}

#[test]
fn a_kept_solution_is_proved_without_searching_after_an_earlier_answer_was() {
    let mut run = run(&prolog(PIGEONS), "( T = 0 ; hard(T) )", 1);
    prove(&mut run, 0);
    until(&mut run, |standing| standing.can_keep);
    stop(&mut run);
    let proof = (0..100).find_map(|_| run.prove(1).unwrap()).unwrap();
    assert!(judged(proof.check().unwrap()).caveat.is_some());
}

#[test]
fn the_verdict_on_a_kept_solution_is_about_its_steps() {
    let mut run = start(&ask(&example("workshop.pl"), "rush(20, Tasks, End)"));
    let best = until(&mut run, |standing| standing.can_keep).best.unwrap();
    stop(&mut run);
    let end = run.answers(0, 1)[0].bindings[1].value.clone();
    assert!(end.parse::<u32>().unwrap() <= best.parse().unwrap());
    assert!(kept(&mut run).caveat.detail.contains(&format!("is {end},")));
    assert_eq!(run.picture(0, ViewChoice::default()).unwrap().marks.len(), 400);
    let judgement = judged(prove(&mut run, 0).check().unwrap());
    assert!(judgement.caveat.is_some() && judgement.failures.is_empty());
    assert_eq!(judgement.verdict, Verdict::CheckedWithObligations);
    assert!(judgement.summary.ends_with("steps, with any cuts and conditions taken on trust."));
}

#[test]
fn a_kept_solution_that_the_checker_can_beat_is_no_failure() {
    let program = ":- use_module(library(clpfd)).
        best(X) :- X in 0..100000, once(labeling([max(X)], [X])).";
    let mut request = ask(&prolog(program), "best(X)");
    request.limits = limited(3000);
    let mut run = start(&request);
    while !run.advance(1) {}
    let caveat = run.answers(0, 1).remove(0).caveat.unwrap();
    let document = prove(&mut run, 0).document().unwrap();
    assert_ne!(judged(run.check(document.clone(), Limits::default())).verdict, Verdict::Checked);
    let own = judged(run.check_own(0, document, Limits::default()));
    assert_eq!((own.verdict, own.caveat), (Verdict::CheckedWithObligations, Some(caveat)));
}

#[test]
fn a_false_step_fails_in_the_proof_of_a_kept_solution_too() {
    let mut run = stopped("once(hard(T)), T > 0");
    let document = prove(&mut run, 0).document().unwrap();
    let forged = judged(run.check_own(0, document.replace("40 > 0", "40 < 0"), Limits::default()));
    assert_eq!((forged.verdict, forged.caveat), (Verdict::Failed, None));
}

#[test]
fn a_proof_repeats_the_kept_solution_after_earlier_goals_and_optimisations() {
    let workspace = prolog(PIGEONS);
    let mut first = run(&workspace, "X in 1..3, labeling([max(X)], [X]), assertz(seen(X))", 1);
    let goal =
        "seen(X), Y in 1..3, once(labeling([max(Y)], [Y])), once(second(T)), statistics(inferences, I)";
    let mut run = first.ask(&ask(&workspace, goal)).unwrap();
    until(&mut run, |standing| standing.objective == 2);
    stop(&mut run);
    assert_eq!(kept(&mut run).point.unwrap().search, 2);
    assert!(judged(prove(&mut run, 0).check().unwrap()).caveat.is_some());
    let mut replay = run.replay(ViewChoice::default()).unwrap();
    replay.forward(Stride::Event, 1);
    while !replay.travel() {}

    let mut next = run.ask(&ask(&workspace, "seen(X)")).unwrap();
    while !next.advance(1) {}
    assert_eq!((texts(&next), next.progress().kept), (vec!["seen(3)".to_owned()], None));
    assert_eq!(judged(prove(&mut next, 0).check().unwrap()).caveat, None);
}

#[test]
fn nothing_rests_on_a_kept_solution_that_gives_no_answer() {
    let cases = [
        ("hard(T), T < 40", "did not come to an answer"),
        (
            "once(hard(T)), write(seen), T < 40 ; write(wrong), assertz(seen(wrong))",
            "did not come to an answer",
        ),
        ("\\+ ( hard(T), write(seen) ) ; write(wrong)", "did not come to an answer"),
        ("once(hard(T)), numlist(1, 300000, L), length(L, 3) ; write(wrong)", "did not come to an answer"),
        ("hard(T), write(seen), assertz(seen(T))", "change something"),
        ("hard(T), spin", "too long"),
        ("hard(T), sleep(1000)", "too long"),
        ("hard(T), throw(oops)", "without an answer"),
    ];
    for (goal, obstacle) in cases {
        let mut run = stopped(goal);
        let progress = run.progress();
        let kept = progress.kept.expect(goal);
        assert!(kept.obstacle.expect(goal).contains(obstacle), "{goal}: {kept:?}");
        assert!(kept.values.unwrap().ends_with(", 40]") && kept.caveat.detail.contains("is 40,"), "{goal}");
        let written: String = progress.output.into_iter().map(|it| it.text).collect();
        assert_eq!(
            (progress.answers, &*written),
            (0, if goal.contains("write(seen)") { "seen" } else { "" }),
            "{goal}"
        );
        assert!(run.advance(1) && texts(&run).is_empty(), "{goal}");
        let mut next = run.ask(&ask(&prolog(PIGEONS), "\\+ seen(_), write(next)")).unwrap();
        while !next.advance(1) {}
        assert_eq!((texts(&next).len(), &*next.progress().output[0].text), (1, "next"), "{goal}");
    }
}

#[test]
fn a_script_writes_its_best_solution() {
    let script = format!("{PIGEONS}main :- hard(T), print(T), nl.\n:- initialization(main).");
    let mut run = start(&ask(&prolog(&script), "true"));
    until(&mut run, |standing| standing.can_keep);
    stop(&mut run);
    let progress = run.progress();
    assert_eq!((&*progress.output[0].text, progress.answers), ("40\n", 0));
}

#[test]
fn a_search_for_a_collection_or_a_table_is_only_paused() {
    for goal in ["findall(T, hard(T), Ts)", "aggregate_all(max(T), hard(T), N)", "tabled(T)"] {
        let mut run = stopped(goal);
        let progress = run.progress();
        assert_eq!((progress.ending, progress.kept), (None, None), "{goal}");
        assert_eq!(progress.best_so_far.unwrap().best.unwrap(), "40", "{goal}");
        assert!(!until(&mut run, |_| true).can_keep, "{goal}");
    }
}

#[test]
fn a_bound_of_the_program_leaves_no_standing_behind() {
    let mut run = start(&ask(&prolog(PIGEONS), "call_with_inference_limit(hard(_), 400000, _), spin"));
    until(&mut run, |standing| standing.can_keep);
    while run.progress().inferences < 450_000 {
        run.advance(1);
    }
    stop(&mut run);
    let progress = run.progress();
    assert_eq!((progress.best_so_far, progress.kept, progress.ending), (None, None, None));
}

#[test]
fn another_run_stops_at_the_same_point() {
    let request = ask(&example("workshop.pl"), "rush(20, Tasks, End)");
    let mut first = start(&request);
    until(&mut first, |standing| standing.can_keep);
    (0..20).for_each(|_| assert!(!first.advance(1)));
    stop(&mut first);
    let mut second = start(&request);
    second.stop_at(kept(&mut first).point.unwrap());
    while !second.reach(1, 0) {}
    assert_eq!((texts(&second), kept(&mut second)), (texts(&first), kept(&mut first)));
}

fn limited(inferences: u64) -> Limits {
    let mut limits = Limits::default();
    limits.inferences = Some(inferences);
    limits
}

#[test]
fn the_limit_on_inferences_keeps_the_best_solution_wherever_it_falls() {
    let at_limit = |most| {
        let mut run = start(&RunRequest { limits: limited(most), ..ask(&prolog(PIGEONS), "once(hard(T))") });
        while !run.advance(usize::MAX) {}
        assert!(matches!(run.progress().ending, Some(RunEnding::Limit { limit: LimitName::Inferences, .. })));
        assert_eq!((texts(&run), kept(&mut run).point), (vec!["once(hard(40))".to_owned()], None), "{most}");
        run
    };
    let mut run = at_limit(60_000);
    assert!(judged(prove(&mut run, 0).check().unwrap()).caveat.unwrap().detail.starts_with("A limit ended"));
    // One pause of the search takes 2,049, and its edge is what matters.
    let edge = run.progress().inferences;
    for most in (edge - 2060..edge + 10).step_by(97).chain(edge - 150..edge) {
        at_limit(most);
    }
}
