use hornbook::Verdict;
use hornbook::playground::{Fold, Playground, ProofView, StepKind, Text, ViewChoice, Workspace};

use crate::replay::{APPEND, PUSH, accumulating};
use crate::{ask, example, first_proof, judged, prolog};

fn queens() -> ProofView {
    first_proof(&example("queens.py"), "once(queens(8, Board))")
}

fn outline(view: &ProofView) -> Vec<String> {
    let rows = view.tree.rows(0, usize::MAX).into_iter();
    rows.map(|row| {
        format!("{}{}{}", " ".repeat(row.depth as usize), row.goal, if row.repeat { " again" } else { "" })
    })
    .collect()
}

/// For each mark, the goal of the step that placed it.
fn placing_goals(workspace: &Workspace, goal: &str) -> Vec<String> {
    let view = first_proof(workspace, goal);
    let marks = view.picture(ViewChoice::default()).unwrap().marks;
    marks.iter().map(|mark| view.detail(mark.step.unwrap() as usize).unwrap().goal).collect()
}

#[test]
fn the_default_example_checks_in_153_steps() {
    let verdict = judged(queens().check().unwrap());
    assert_eq!(
        (verdict.verdict, verdict.summary.as_str()),
        (Verdict::Checked, "153 steps, none taken on trust.")
    );
    let counts: Vec<_> = verdict.conditions.iter().map(|condition| condition.covered).collect();
    assert_eq!(counts, [77, 153, 153, 181, 76, 0, 154, 0]);
}

#[test]
fn rows_follow_expansion() {
    let mut view = queens();
    assert_eq!(view.tree.row_count(), 6);
    view.tree.set_expanded(1, false);
    assert_eq!(view.tree.row_count(), 2);
    let row = view.tree.reveal(view.tree.home(100).unwrap());
    assert_eq!(view.tree.rows(row, 1)[0].step, 100);
    view.tree.set_all_expanded(true);
    let rows = view.tree.rows(0, usize::MAX);
    assert_eq!(rows.len(), 181);
    assert!(rows.iter().filter(|row| !row.repeat).map(|row| row.step).eq(0..153));
}

#[test]
fn a_repeated_step_stands_where_it_is_used() {
    let view = first_proof(&prolog("p :- 1 < 2, q.\nq :- r, 1 < 2.\nr."), "p");
    let (first, again) = (view.detail(1).unwrap(), view.detail_at(4).unwrap());
    assert_eq!((first.step, first.reached, first.repeat, first.place.unwrap().line), (1, 1, false, 1));
    assert_eq!((again.step, again.reached, again.repeat, again.place.unwrap().line), (1, 3, true, 2));
    assert_eq!(again.parent, Some(2));
    let uses: Vec<_> = view.detail(2).unwrap().uses.iter().map(|used| used.entry).collect();
    assert_eq!(uses, [Some(3), Some(4)]);
    assert!(view.detail_at(5).is_none());
}

#[test]
fn the_expansion_carries_over_to_another_tree() {
    let (mut view, mut other) = (queens(), queens());
    view.tree.reveal(120);
    other.tree.set_expansion(&view.tree.expansion());
    assert_eq!(other.tree.rows(0, usize::MAX), view.tree.rows(0, usize::MAX));
    other.tree.set_expansion(&[u32::MAX]);
    assert_eq!(other.tree.row_count(), 181);
}

#[test]
fn a_step_has_a_sentence_and_a_place() {
    let (view, program) = (queens(), example("queens.py").program);
    let written = |step| {
        view.detail(step)
            .unwrap()
            .place
            .map(|place| &program[place.from as usize..place.to as usize])
            .unwrap()
    };
    let step = view.tree.search("CLEAR(8, [5, 1], 1)")[0];
    assert_eq!(
        view.detail(step).unwrap().sentence,
        "By rule 9, with Queen = 8, Rival = 5, Further = [1], Gap = 1 and Wider = 2, \
         because 8 ≠ 5 + 1, 8 ≠ 5 − 1, 1 + 1 = 2 and clear(8, [1], 2)."
    );
    assert!(written(step).starts_with("implied_by(\n  clear(Queen"));
    assert_eq!(written(step + 2), "ne(Queen, sub(Rival, Gap))");
    assert_eq!(view.detail(step + 2).unwrap().parent, view.tree.home(step));
    assert!(view.detail(153).is_none());
}

#[test]
fn folding_keeps_the_programs_own_steps_and_obligations() {
    let program = prolog("q(X) :- X > 0.\nr(9).\np :- maplist(q, [1, 2]), \\+ r(1), q(1).");
    let mut view = first_proof(&program, "p");
    view.tree.set_all_expanded(true);
    view.tree.set_fold(Fold { arithmetic: true, library: true });
    assert_eq!(outline(&view), ["p", " maplist(q, [1, 2])", "  q(1)", "  q(2)", " \\+r(1)", " q(1) again"]);
    assert_eq!(view.tree.rows(4, 1)[0].kind, StepKind::Obligation);
    let visited: Vec<_> =
        std::iter::successors(view.tree.neighbour(-1, true), |it| view.tree.neighbour(*it as i64, true))
            .collect();
    assert_eq!(visited.len(), 5);
    assert_eq!(view.tree.neighbour(visited[3] as i64, false), Some(visited[2]));
    assert_eq!(view.tree.reveal(view.tree.home(view.tree.search("2>0")[0]).unwrap()), 3);
}

#[test]
fn each_queen_appears_at_the_step_that_takes_its_column() {
    let goals = placing_goals(&example("queens.py"), "once(queens(8, Board))");
    assert_eq!(
        goals[..3],
        [
            "take(1, [1, 2, 3, 4, 5, 6, 7, 8], [2, 3, 4, 5, 6, 7, 8])",
            "take(5, [5, 6, 7, 8], [6, 7, 8])",
            "take(8, [8], [])"
        ]
    );
}

#[test]
fn queens_appear_one_by_one_in_other_programs() {
    let accumulating = prolog(
        "q(N, Qs) :- go(N, N, [], Qs).
         go(0, _, Qs, Done) :- Done = Qs.
         go(K, N, Qs, Done) :- K > 0, between(1, N, Q), ok(Q, Qs, 1), J is K - 1, go(J, N, [Q|Qs], Done).
         ok(_, [], _).
         ok(Q, [R|Rs], D) :- Q =\\= R, abs(Q - R) =\\= D, E is D + 1, ok(Q, Rs, E).",
    );
    assert_eq!(
        placing_goals(&accumulating, "q(4, Qs)"),
        [3, 1, 4, 2].map(|it| format!("between(1, 4, {it})"))
    );
    let goals = placing_goals(&example("permutation-queens.pl"), "queens(4, Board)");
    assert!(
        goals
            .iter()
            .zip([2, 4, 1, 3])
            .all(|(goal, column)| goal.contains("select") && goal.contains(&column.to_string())),
        "{goals:?}"
    );
}

#[test]
fn queens_that_are_reversed_or_appended_appear_where_they_were_chosen() {
    for (grow, finish) in [(PUSH, "reverse(Placed, Qs)"), (APPEND, "Qs = Placed")] {
        let goals = placing_goals(&accumulating(grow, finish), "q(4, Qs)");
        assert_eq!(goals, [2, 4, 1, 3].map(|it| format!("between(1, 4, {it})")));
    }
}

#[test]
fn constrained_queens_appear_at_labeling() {
    let goals = placing_goals(&prolog(crate::replay::CONSTRAINED), "queens(4, [], Qs)");
    assert!(goals.iter().all(|goal| goal.starts_with("labeling")), "{goals:?}");
}

#[test]
fn a_tampered_proof_fails_at_its_step() {
    let document =
        queens().document().unwrap().replace("step(ge(8, 0), 'builtin'", "step(ge(8, 0), clause(2)");
    let verdict =
        judged(Playground::default().check(&ask(&example("queens.py"), ""), document.clone()).unwrap());
    let (failure, place) = (&verdict.failures[0], verdict.failures[0].place.as_ref().unwrap());
    assert_eq!((verdict.verdict, failure.step, place.text), (Verdict::Failed, Some(3), Text::Proof));
    assert!(document[place.from as usize..].starts_with("step(ge(8, 0)"));
}

#[test]
fn a_proof_of_an_earlier_text_fails_with_that_cause_first() {
    let document = first_proof(&prolog("p(1)."), "p(X)").document().unwrap().to_owned();
    let verdict =
        judged(Playground::default().check(&ask(&prolog("p(0).\np(1)."), "p(X)"), document).unwrap());
    assert!(
        verdict.summary.starts_with("program has changed since this proof was written. "),
        "{}",
        verdict.summary
    );
}

#[test]
fn a_proof_of_a_hundred_thousand_steps_is_read_in_windows() {
    let program = prolog("% view: chessboard\ndown(0, [1]).\ndown(N, L) :- N > 0, M is N - 1, down(M, L).");
    let mut view = first_proof(&program, "down(33333, L)");
    assert_eq!(view.tree.proof().steps.len(), 100_000);
    assert_eq!(view.tree.reveal(99_999), 99_999);
    assert_eq!(view.tree.rows(99_999, 50).iter().map(|row| row.depth).collect::<Vec<_>>(), [33_333]);
    assert_eq!(view.picture(ViewChoice::default()).unwrap().marks[0].step, Some(99_999));
}
