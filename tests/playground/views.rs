use hornbook::playground::{Picture, PictureKind, ViewChoice, ViewKind};

use crate::{prolog, run, squares};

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
