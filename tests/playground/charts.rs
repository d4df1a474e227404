use hornbook::playground::{Picture, PictureKind, Port, Stride, ViewChoice, ViewKind};

use crate::{example, first_proof, prolog, rules, run};

const GANTT: ViewChoice = ViewChoice { kind: ViewKind::Gantt, transposed: false };

fn draw(program: &str, answer: &str, view: ViewChoice) -> Option<Picture> {
    run(&prolog(&format!("{program}answer({answer}).")), "answer(A)", 1).picture(0, view)
}

/// Each as `lane/name start..end`, with a `?` if it has no time yet.
fn bars(picture: &Picture) -> String {
    let chart = picture.chart.as_ref().unwrap();
    let texts = chart.bars.iter().map(|bar| {
        let doubt = if bar.mark.is_some() { "" } else { "?" };
        format!("{}/{} {}..{}{doubt}", chart.lanes[bar.lane], bar.name, bar.start, bar.end)
    });
    texts.collect::<Vec<_>>().join(", ")
}

#[test]
fn tasks_are_drawn_by_their_shape() {
    let cases = [
        ("[task(0, 3, 3, 1, a), task(3, 2, 5, 2, b)]", "a/ 0..3, b/ 3..5"),
        ("[task(0, 3, 3, 1, _), task(1, 2, 3, 2, _)]", "1/ 0..3, 2/ 1..3"),
        ("[task(2, 3, _, 1, table-saw)]", "saw/table 2..5"),
        ("[t(0, 1, 1, 1, 7), t(1, 3, 4, 1, 8), t(2, 2, 4, 5, 9)]", "7/ 0..1, 8/ 1..4, 9/ 2..4"),
        ("[task(dig, 0, 3), task(pour, 3, 2)]", "dig/ 0..3, pour/ 3..5"),
        ("[task(dig, 0, 3), task(pour, 3, 5)]", "dig/ 0..3, pour/ 3..5"),
        ("[task(0, 3, \"dig deep\"), task(3, 2, 'Pour')]", "dig deep/ 0..3, Pour/ 3..5"),
        ("[meeting(ada, 9-10), meeting(bo, 9.5-11)]", "ada/ 9..10, bo/ 9.5..11"),
        ("[dig-task(0, 3), pour-task(3, 2)]", "dig/ 0..3, pour/ 3..5"),
        ("[s(a, m, 0, 1, 1), s(b, m, 1, 3, 4), s(a, n, 2, 2, 4)]", "m/a 0..1, m/b 1..4, n/a 2..4"),
        ("[op(1, 2, 0, 4), op(1, 1, 4, 2), op(2, 2, 4, 1)]", "2/1 0..4, 1/1 4..6, 2/2 4..5"),
        ("[saw-[task(a, 0, 3), task(b, 3, 1)], drill-[]]", "saw/a 0..3, saw/b 3..4"),
        ("[machine(saw, [task(a, 4, 3)]), machine(drill, [task(a, 0, 4)])]", "saw/a 4..7, drill/a 0..4"),
        ("[[saw, [task(a, 4, 3)]]]", "saw/a 4..7"),
        ("[[], [task(0, 2), task(2, 1)], [task(1, 1)]]", "2/ 0..2, 2/ 2..3, 3/ 1..2"),
        ("p([task(-5, 0, -5, 1, a), task(-2, 4, 2, 1, b)], [2, 4, 1, 3])", "a/ -5..-5, b/ -2..2"),
    ];
    for (answer, expected) in cases {
        assert_eq!(
            draw("", answer, ViewChoice::default()).as_ref().map(bars).as_deref(),
            Some(expected),
            "{answer}"
        );
    }
    let run = run(&rules("fact(plan([task('dig', 0, 3, 3), task('pour', 3, 2, 5)]))\n"), "plan(P)", 1);
    assert_eq!(bars(&run.picture(0, ViewChoice::default()).unwrap()), "dig/ 0..3, pour/ 3..5");
}

#[test]
fn other_lists_are_drawn_as_tasks_only_on_request() {
    // Whether the menu offers it, and what a comment then gets.
    let cases = [
        ("[dig-0-3, pour-3-2]", true, Some("dig/ 0..3, pour/ 3..5")),
        ("[[dig, 0, 3], [pour, 3, 2]]", true, Some("dig/ 0..3, pour/ 3..5")),
        ("[saw-[0-3, 3-2]]", true, Some("saw/ 0..3, saw/ 3..5")),
        ("[[[a, 0, 3], [b, 3, 2]], [[a, 3, 1]]]", true, Some("1/a 0..3, 1/b 3..5, 2/a 3..4")),
        ("[sum(1, 2, 3), sum(2, 2, 4)]", false, Some("1/ 1..3, 2/ 2..4")),
        ("[0-3, 3-2]", false, Some("1/ 0..3, 2/ 3..5")),
        ("[task(a, 3, -1)]", false, None),
        ("[task(a, 3), task(b, 4)]", false, None),
        ("[task(a, 0, 3), b]", false, None),
        ("[task(_, 3, _, 1, a)]", false, None),
        ("[task(a, 0, 1.0Inf)]", false, None),
        ("[]", false, None),
    ];
    for (answer, is_offered, expected) in cases {
        let run = run(&prolog(&format!("answer({answer}).")), "answer(A)", 1);
        assert!(run.picture(0, ViewChoice::default()).is_none(), "{answer}");
        assert_eq!(run.views(0).contains(&PictureKind::Gantt), is_offered, "{answer}");
        let drawn = draw("% view: gantt\n", answer, ViewChoice::default());
        assert_eq!(drawn.as_ref().map(bars).as_deref(), expected, "{answer}");
    }
}

#[test]
fn a_chart_says_how_it_reads_two_numbers_and_a_comment_can_settle_that() {
    let read = |program| {
        let picture = draw(program, "[task(a, 0, 3), task(b, 3, 4)]", GANTT).unwrap();
        (bars(&picture), picture.chart.unwrap().note.unwrap())
    };
    assert_eq!(read(""), ("a/ 0..3, b/ 3..4".into(), "Read as start and end.".into()));
    assert_eq!(
        read("% view: gantt durations\n"),
        ("a/ 0..3, b/ 3..7".into(), "Read as start and duration.".into())
    );
    let instant = draw("% view: gantt ends\n", "[task(a, 0, 3), task(b, 3, 3)]", GANTT).unwrap();
    assert_eq!(bars(&instant), "a/ 0..3, b/ 3..3");
}

#[test]
fn lanes_and_names_swap() {
    let turned = ViewChoice { transposed: true, ..GANTT };
    let picture = draw("", "[task(a, saw, 0, 3, 3), task(a, drill, 3, 1, 4)]", turned).unwrap();
    assert_eq!(picture.description, "Gantt chart of 2 tasks. a: saw from 0 to 3, a: drill from 3 to 4.");
}

#[test]
fn a_chart_has_a_width_and_exact_times_whatever_they_are() {
    let chart = |answer: &str| draw("", answer, GANTT).unwrap().chart.unwrap();
    let instant = chart("[task(0, 0, 0, 1, a)]");
    assert_eq!((instant.from, instant.to), (0.0, 1.0));
    let late = "100000000000000000000000";
    let far = chart(&format!("[task({late}7, 2, {late}9, 1, a), task({late}1, 1, {late}2, 1, b)]"));
    assert_eq!((far.bars[0].start, far.to, far.note), (6.0, 8.0, Some(format!("Times count from {late}1."))));
    let long = chart(&format!("[task('{}', 0, 3)]", "é".repeat(5000)));
    assert!(long.lanes[0].len() < 200);
}

#[test]
fn many_tasks_are_described_briefly_and_too_many_are_not_drawn() {
    let program =
        prolog("tasks(N, Ts) :- findall(task(S, 1, E, 1, S), ( between(1, N, S), E is S + 1 ), Ts).");
    let picture = |count| run(&program, &format!("tasks({count}, Ts)"), 1).picture(0, GANTT);
    let many = picture(500).unwrap();
    assert_eq!((many.rows, many.marks.len()), (500, 500));
    assert!(many.description.ends_with("and 400 more."));
    assert!(picture(5001).is_none());
}

#[test]
fn a_proof_places_each_task_at_the_step_that_completes_it() {
    let program = "at(a, 0). at(b, 3). plan([m-[task(a, A, 3), task(b, B, 1)]]) :- at(a, A), at(b, B).";
    let picture = first_proof(&prolog(program), "plan(P)").picture(ViewChoice::default()).unwrap();
    assert_eq!(picture.marks.iter().map(|mark| mark.step.unwrap()).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_replay_shows_where_each_task_may_yet_go() {
    let run = run(&example("workshop.pl"), "once(plan([desk, chair], Tasks, End))", 1);
    let finished = run.picture(0, ViewChoice::default()).unwrap();
    let mut replay = run.replay(ViewChoice::default()).unwrap();
    let mut has_been_partial = false;
    loop {
        replay.forward(Stride::Change, 1);
        while !replay.travel() {}
        let moment = replay.moment();
        let picture = moment.picture.unwrap();
        if moment.port == Port::Answer {
            assert_eq!(bars(&picture), bars(&finished));
            break;
        }
        assert!(picture.chart.as_ref().unwrap().to < 100.0);
        has_been_partial |= !picture.marks.is_empty() && bars(&picture).contains('?');
    }
    assert!(has_been_partial);
}
