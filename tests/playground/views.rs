use hornbook::playground::{Fold, Picture, PictureKind, ViewChoice, ViewKind};

use crate::{example, first_proof, prolog, prove, run, squares};

fn draw(program: &str, answer: &str, view: ViewChoice) -> Option<Picture> {
    run(&prolog(&format!("{program}answer({answer}).")), "answer(A)", 1).picture(0, view)
}

fn as_kind(answer: &str, kind: ViewKind) -> Picture {
    draw("", answer, ViewChoice { kind, transposed: false }).unwrap()
}

#[test]
fn the_shape_of_an_answer_picks_its_view() {
    use PictureKind::{Chessboard, Figure, Grid};
    let cases = [
        ("anything(4, [2, 4, 1, 3])", Some((Chessboard, 4, 1))),
        ("once(p([1, 3, 0, 2], done))", Some((Chessboard, 4, 0))),
        ("p([1/2, 2/4, 3/1, 4/3])", Some((Chessboard, 4, 1))),
        ("p([[0,1,0,0], [0,0,0,1], [1,0,0,0], [0,0,1,0]])", Some((Chessboard, 4, 1))),
        ("p([[0,1,1], [1,0,1], [1,1,0]])", Some((Grid, 3, 1))),
        ("p([[2,7,6], [9,5,1], [4,3,8]])", Some((Grid, 3, 1))),
        ("p(6, [0-1, 0-2, 1-0, 1-3, 2-0, 2-3])", Some((Figure, 6, 0))),
        ("sorted([3, 1, 2, 4], [1, 2, 3, 4])", None),
        ("numlist(1, 8, [1, 2, 3, 4, 5, 6, 7, 8])", None),
        ("primes([2, 3, 5, 7, 11])", None),
        ("p([1], [], [a, b, c, d], [a-1, b-2, c-3, d-4])", None),
        ("p([-9223372036854775808, 9223372036854775807, 1, 2])", None),
        ("p([1-9223372036854775807, 2-2, 3-3, 4-4])", None),
    ];
    for (answer, expected) in cases {
        let picture = draw("", answer, ViewChoice::default());
        assert_eq!(picture.map(|it| (it.kind, it.rows, it.origin)), expected, "{answer}");
    }
}

#[test]
fn a_board_says_where_its_queens_are() {
    let turned = draw("", "p([2, 4, 1, 3])", ViewChoice { kind: ViewKind::Auto, transposed: true }).unwrap();
    assert_eq!(squares(&turned), [(2, 1), (4, 2), (1, 3), (3, 4)]);
    assert_eq!(
        as_kind("p([2, 4, 1, 3])", ViewKind::Auto).description,
        "Chessboard, 4 by 4. Queens at row 1 column 2, row 2 column 4, row 3 column 1, row 4 column 3."
    );
}

#[test]
fn a_wrong_board_can_be_asked_for_and_shows_its_attacks() {
    assert_eq!(as_kind("p([1, 2, 4, 1])", ViewKind::Chessboard).attacks, [(0, 1), (0, 3)]);
    assert_eq!(as_kind("p([[1, 1, 0], [0, 0, 0], [0, 0, 0]])", ViewKind::Chessboard).attacks, [(0, 1)]);
}

#[test]
fn a_comment_picks_the_view_unless_the_menu_does() {
    let kind = |program, answer, kind| {
        draw(program, answer, ViewChoice { kind, transposed: false }).map(|it| it.kind)
    };
    assert_eq!(kind("% view: chessboard\n", "p([1, 2, 3])", ViewKind::Auto), Some(PictureKind::Chessboard));
    assert_eq!(kind("% view: none\n", "p([2, 4, 1, 3])", ViewKind::Auto), None);
    assert_eq!(kind("% view: none\n", "p([2, 4, 1, 3])", ViewKind::Grid), Some(PictureKind::Grid));
    assert_eq!(
        kind("% In my view: none.\n", "p([2, 4, 1, 3])", ViewKind::Auto),
        Some(PictureKind::Chessboard)
    );
}

#[test]
fn a_grid_may_hold_any_terms() {
    let grid = as_kind("p([h(red, 'a cat'), h(blue, _)])", ViewKind::Grid);
    let texts: Vec<_> = grid.marks.iter().map(|mark| mark.text.as_deref().unwrap()).collect();
    assert_eq!((grid.rows, grid.columns, texts), (2, 2, vec!["red", "a cat", "blue"]));
}

#[test]
fn a_large_board_is_described_briefly() {
    let columns: Vec<_> = (1..=100).map(|half| 2 * half).chain((1..=100).map(|half| 2 * half - 1)).collect();
    let board = as_kind(&format!("p({columns:?})"), ViewKind::Chessboard);
    assert_eq!((board.rows, board.marks.len()), (200, 200));
    assert!(board.description.contains("and 100 more"));
}

const LISTS: &str = "
    perm([], []).
    perm(Items, [First|Rest]) :- select(First, Items, Others), perm(Others, Rest).
    ordered(Items, Sorted) :- msort(Items, Sorted).
    turned(Items, Turned) :- reverse(Items, Turned).
    safe([]).
    safe([Q|Qs]) :- \\+ (nth1(D, Qs, R), abs(Q - R) =:= D), safe(Qs).
    queens(N, Qs) :- numlist(1, N, Ns), placed(Ns, Qs).
    placed(Ns, Qs) :- perm(Ns, Qs), safe(Qs).
    apart(A, B, C, D) :- queens(4, [A, B, C, D]).
    paired([1/A, 2/B, 3/C, 4/D]) :- apart(A, B, C, D).
    luck([2, 4, 1, 3]). luck([1, 2, 3, 4]). luck([1, 1, 2]).";

/// The kind of each answer's picture, which is also that of its proof's.
fn kinds(goal: &str, kind: ViewKind) -> Vec<Option<PictureKind>> {
    let (mut run, view) = (run(&prolog(LISTS), goal, usize::MAX), ViewChoice { kind, transposed: false });
    let count = run.progress().answers;
    assert!(count > 0, "{goal}");
    let kind = |answer| {
        let drawn = run.picture(answer, view).map(|picture| picture.kind);
        assert_eq!(prove(&mut run, answer).picture(view).map(|picture| picture.kind), drawn, "{goal}");
        drawn
    };
    (0..count).map(kind).collect()
}

#[test]
fn a_list_that_only_happens_to_look_like_a_board_is_not_drawn() {
    let goals = [
        "permutation([1, 2, 3, 4], P)",
        "perm([1, 2, 3, 4], P)",
        "perm([2, 4, 1, 3], P)",
        "msort([3, 1, 4, 2, 5], L)",
        "ordered([3, 1, 4, 2, 5], L)",
        "ordered([3, 1, 4, 2, 5], [1, 2, 3, 4, 5])",
        "L = [3, 1, 4, 2, 5], ordered(L, S)",
        "turned([3, 1, 4, 2], L)",
        "append([2, 4], [1, 3], L)",
        "length([2, 4, 1, 3], N)",
        "keysort([2-1, 1-2, 3-3, 4-1], L)",
    ];
    for goal in goals {
        assert!(kinds(goal, ViewKind::Auto).iter().all(Option::is_none), "{goal}");
    }
}

#[test]
fn all_the_answers_of_a_goal_are_drawn_as_its_first_is() {
    let is_board = |kind: &Option<PictureKind>| *kind == Some(PictureKind::Chessboard);
    let by_themselves = [
        "queens(5, Qs)",
        "queens(4, [2, 4, 1, 3])",
        "queens(5, [1, 3|Rest])",
        "placed([1, 2, 3, 4], Qs)",
        "permutation([1, 2, 3, 4], P), safe(P)",
        "between(4, 5, N), queens(N, Qs)",
        "apart(A, B, C, D)",
        "paired(Qs)",
        "luck(L)",
        "Qs = [2, 4, 1, 3]",
    ];
    for goal in by_themselves {
        assert!(kinds(goal, ViewKind::Auto).iter().all(is_board), "{goal}");
    }
    for goal in ["permutation([1, 2, 3, 4], P)", "between(1, 4, N), queens(N, Qs)"] {
        assert!(run(&prolog(LISTS), goal, 1).views(0).contains(&PictureKind::Chessboard), "{goal}");
        assert!(kinds(goal, ViewKind::Chessboard).iter().all(is_board), "{goal}");
    }
}

#[test]
fn a_repeated_step_places_no_queen_that_it_left_open() {
    let proof = first_proof(&example("binary-queens.pl"), "queens(8, Rows)");
    let marks = proof.picture(ViewChoice::default()).unwrap().marks;
    let placers = marks.iter().map(|mark| proof.detail(mark.step.unwrap() as usize).unwrap().goal);
    assert_eq!(placers.filter(|goal| goal.starts_with("labeling(")).count(), 8);
}

#[test]
fn folding_leaves_no_queen_off_the_last_row() {
    let last_chooses = prolog("q([2, 4, 1, Q]) :- Q is 1 + 2.");
    for (program, goal) in [(example("constraint-queens.pl"), "queens(6, Qs)"), (last_chooses, "q(Qs)")] {
        let mut proof = first_proof(&program, goal);
        proof.tree.set_all_expanded(true);
        proof.tree.set_fold(Fold { arithmetic: true, library: true });
        let last = proof.tree.rows(0, usize::MAX).pop().unwrap();
        let reached = proof.detail_at(last.entry).unwrap().reached;
        let marks = proof.picture(ViewChoice::default()).unwrap().marks;
        assert!(marks.iter().all(|mark| mark.step.unwrap() as usize <= reached), "{goal}");
        assert_eq!(last.goal.starts_with("labeling("), goal.starts_with("queens"));
    }
}

#[test]
fn a_step_is_found_however_it_is_spaced() {
    let proof = first_proof(&example("queens.py"), "queens(4, B)");
    let found =
        ["clear(4, [2], 1)", "clear(4,[2],1)", " Clear (4 , [2], 1)"].map(|text| proof.tree.search(text));
    assert_eq!(found[0].len(), 1);
    assert!(found.iter().all(|steps| *steps == found[0]), "{found:?}");
}
